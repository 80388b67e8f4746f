#include <llvm/ADT/StringExtras.h>

#include "hipify/translate/scan.h"
#include "tests/hipify/support.h"

namespace hipify {
namespace {

using ::testing::HasSubstr;

// Each file in data/rules marks its findings with `expect:`, and parts of its translation with
// `gives:` or, under --fix, `fixed:`. A first line `// offload-arch: GPU` names the GPU to port to.
class RuleTest : public ::testing::TestWithParam<const Rule*> {
 protected:
  static std::string read(std::string_view folder, std::string_view extension) {
    return readSourceText(concat(HIPLAB_SOURCE_DIR, folder, GetParam()->id, extension));
  }

  static Options usualOptions() {
    Options options;
    const std::string text = read("/tests/hipify/data/rules/", ".cu");
    llvm::StringRef first = llvm::StringRef(text).split('\n').first;
    if (first.consume_front("// offload-arch: ")) options.targets = {first.str()};
    return options;
  }

  static std::string withoutExpectations(const std::string& text) {
    std::string kept;
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
      if (!line.starts_with("// gives: ") && !line.starts_with("// fixed: "))
        kept += line.split("  // expect:").first.rtrim().str() + "\n";
    }
    return kept;
  }

  static std::string example(const std::string& page, std::string_view heading) {
    return llvm::StringRef(page)
        .split(concat(heading, "\n\n```cpp\n"))
        .second.split("```")
        .first.str();
  }

  static bool isReported(const std::string& code) {
    return std::ranges::count(translateText(code, usualOptions()).findings, GetParam()->id,
                              &Finding::rule) != 0;
  }

  // Some rules edit without a word, so this asks the rule itself.
  static bool proposesEdit(const std::string& code) {
    const Source source("/nowhere/test.cu", code);
    const Options options;
    Headers headers(options.environment.includeFolders);
    Includers includers;
    const File file(source, options, headers, includers);
    const auto number = std::ranges::find(allRules(), GetParam()) - allRules().begin();
    const std::vector<Index> sites = scan(file).sites[number];
    return GetParam()->check && !sites.empty() && !GetParam()->check(file, sites).all.empty() &&
           translateText(code).text != code;
  }
};

TEST_P(RuleTest, FindsWhatIsMarkedAndNothingElse) {
  const std::string text = read("/tests/hipify/data/rules/", ".cu");
  const Lines lines(text);
  std::set<std::pair<std::uint32_t, std::string>> expected;
  std::set<std::pair<std::uint32_t, std::string>> found;
  for (std::uint32_t line = 1; line <= lines.count(); ++line) {
    const llvm::StringRef ids = llvm::StringRef(lines[line]).split("// expect: ").second;
    for (const llvm::StringRef id : llvm::split(ids, ", ")) {
      if (!id.empty()) expected.emplace(line, id);
    }
  }
  for (const Finding& finding : translateText(text, usualOptions()).findings)
    found.emplace(lines.position(finding.offset).line, finding.rule);
  EXPECT_EQ(found, expected);
}

TEST_P(RuleTest, GivesTheMarkedText) {
  const std::string text = read("/tests/hipify/data/rules/", ".cu");
  Options fixing;
  fixing.fix = true;
  for (const auto& [marker, options] :
       {std::pair("// gives: ", Options()), {"// fixed: ", fixing}}) {
    const std::string hip = translateText(withoutExpectations(text), options).text;
    EXPECT_EQ(translateText(hip, options).text, hip) << "on a second run";
    for (llvm::StringRef line : llvm::split(text, '\n')) {
      if (!line.consume_front(marker)) continue;
      EXPECT_THAT(hip, HasSubstr(llvm::join(llvm::split(line, "\\n"), "\n")));
    }
  }
}

TEST_P(RuleTest, ItsPageIsTrue) {
  const std::string page = read("/docs/rules/", ".md");
  const std::string wrong = example(page, "## Wrong");
  const std::string right = example(page, "## Right");
  EXPECT_TRUE(isReported(wrong) || (translateText(wrong).findings.empty() && proposesEdit(wrong)));
  EXPECT_NE(right, "");
  EXPECT_FALSE(isReported(right));
}

INSTANTIATE_TEST_SUITE_P(All, RuleTest, ::testing::ValuesIn(allRules().begin(), allRules().end()),
                         [](const auto& info) {
                           return llvm::join(llvm::split(info.param->id, '-'), "_");
                         });

}  // namespace
}  // namespace hipify
