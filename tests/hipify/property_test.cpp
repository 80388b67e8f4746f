#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

#include <random>

#include "hipify/build_files/build_files.h"
#include "hipify/mappings/user_mappings.h"
#include "hipify/report/diff.h"
#include "hipify/report/statistics.h"
#include "hipify/source/failure.h"
#include "hipify/tokens/launch.h"
#include "support/text.h"
#include "tests/hipify/support.h"

namespace hipify {
namespace {

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  std::string soup(std::initializer_list<const char*> choices) {
    std::string text;
    for (unsigned count = random_() % 40; count > 0; --count) text += pick(choices);
    return text;
  }

  std::string launch() {
    const auto value = [&] {
      return pick(
          {"n", "dim3(a, b)", "(n + 1) / 2", "n >> 1", "a < b ? a : b", "f<A, B>(x)", "v[i]"});
    };
    std::string text =
        concat(pick({"k", "a::b::k", "k<T, 3>", "k<P<A, B>, (1 > 2)>", "table[i]", "(*f)"}), "<<<",
               value(), ", ", value());
    text += pick({"", ", bytes", ", 0, stream"});
    return concat(text, ">>>(", pick({"", "p", "p, f(a, b)", "\"a,>>>\", ','"}), ");");
  }

  // Each text that must survive is added to `untouched`.
  std::string program(std::vector<std::string>& untouched) {
    std::string text = pick({"", "\xEF\xBB\xBF", "#pragma once\n", "// Licence\n\n"});
    for (unsigned count = random_() % 12; count > 0; --count) {
      untouched.push_back(
          pick({"// cudaMalloc \xE9\xB5", "/* k<<<1, 1>>>() */", "f(\"cudaFree\\\"\");",
                "f(R\"(cudaFree\")\");", "\t int  cudaOwn ;"}));
      text += untouched.back() + "\n";
      text += pick(
          {"#include <cuda_runtime.h>", "#include \"own.h\"", "#include <cublas_v2.h>",
           "#include <cuda.h>", "#define N 32",
           "#ifdef A\n#include <cuda_runtime.h>\ncudaEvent_t e;\n#endif",
           "#if __CUDA_ARCH__ >= 600\nint a;\n#else\nint b;\n#endif",
           "#if CUDART_VERSION > 9000\n#endif", "#define F(p) \\\n  cudaFree(p)",
           "void g() { k << <1, 2 >> > (); }",
           "__device__ int a(int v) { return __shfl_sync(~0U, v, 1) + warpSize; }",
           "__device__ int b(int v) { __syncwarp(); return __popc(__ballot(v)); }",
           "__global__ void __launch_bounds__(64, 2) c() { assert(1); }",
           "float2 operator-(float2 a) { return make_float2(-a.x, -a.y); }",
           "void d() { cudaFuncGetAttributes(&a, k<1, 2>); cudaCtxResetPersistingL2Cache(); }"});
      text += count > 1 ? "\n" : pick({"\n", ""});
    }
    return text;
  }

 private:
  std::mt19937 random_;
};

std::string rebuiltFromDiff(const Lines& before, const Lines& after,
                            const std::vector<Hunk>& hunks) {
  std::string text;
  std::uint32_t next = 1;
  for (const Hunk& hunk : hunks) {
    const auto first =
        std::ranges::find_if(hunk, [](const DiffRow& row) { return row.before != 0; });
    while (first != hunk.end() && next < first->before) text += before.withEnding(next++);
    for (const DiffRow& row : hunk) {
      text += row.changed ? after.withEnding(row.after) : before.withEnding(row.before);
      next = std::max(next, row.before + 1);
    }
  }
  while (next <= before.count()) text += before.withEnding(next++);
  return text;
}

TEST(Properties, FindTextAgreesWithTheStandardLibrary) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  const auto textOf = [&](std::size_t size) {
    std::string text(size, ' ');
    for (char& c : text) c = static_cast<char>('a' + random() % 3);
    return text;
  };
  for (int round = 0; round < 20'000; ++round) {
    const std::string text = textOf(random() % 80);
    const std::string part = textOf(random() % 6);
    const std::size_t from = random() % 90;
    ASSERT_EQ(findText(text, part, from), text.find(part, from))
        << text << ' ' << part << ' ' << from;
  }
}

TEST(Properties, TokensAreThoseOfClangAlone) {
  clang::LangOptions language;
  language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = language.CPlusPlus17 = true;
  language.LineComment = language.RawStringLiterals = language.DollarIdents = language.CUDA = true;
  std::vector<std::string> words{"\xEF\xBB\xBF",
                                 "\xC3\xA9",
                                 "\xE9",
                                 "\\\n",
                                 "\\\r\n",
                                 "\\u00e9",
                                 "\n#",
                                 "                   ",
                                 "a_name_of_more_than_16_bytes"};
  const std::string_view shortPieces =
      "a|Zz_|R|u8|L|1|0x|e|.|$|@|`|\"|'|(|)|[|]|{|}|,|;|<|>|:|+|#|//|/*|*/| | |\t|\n|\r|\f";
  for (const llvm::StringRef piece : llvm::split(shortPieces, '|')) words.push_back(piece.str());

  for (unsigned seed = 0; seed < 20000; ++seed) {
    std::mt19937 random(seed);
    std::string text;
    for (unsigned count = random() % 40; count > 0; --count) text += words[random() % words.size()];
    SCOPED_TRACE(text);
    const Tokens tokens(text);
    clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
    bool inDirective = false;
    for (Index i = 0; i <= tokens.size(); ++i) {
      clang::Token token;
      lexer.LexFromRawLexer(token);
      ASSERT_EQ(tokens.kind(i), token.getKind());
      if (token.is(tok::eof)) break;
      if (token.isAtStartOfLine()) inDirective = token.is(tok::hash);
      ASSERT_EQ(tokens.inDirective(i), inDirective);
      ASSERT_EQ(tokens.endOffset(i), lexer.getBufferLocation() - text.data());
      if (!token.needsCleaning()) {
        ASSERT_EQ(tokens[i].size(), token.getLength());
      }
    }
  }
}

TEST(Properties, OfWholePrograms) {
  for (unsigned seed = 0; seed < 3000 && !HasFailure(); ++seed) {
    std::vector<std::string> untouched;
    const std::string cuda = Generator(seed).program(untouched);
    SCOPED_TRACE(concat("seed ", std::to_string(seed), ":\n", cuda));
    Options options;
    options.fix = seed % 2 == 0;
    const std::string path = seed % 3 == 0 ? "/nowhere/a.h" : "/nowhere/a.cu";
    const Translation hip = translateText(cuda, options, path);

    EXPECT_EQ(translateText(hip.text, options, path).text, hip.text) << "a second run changes it";
    if (contains(cuda, "\n")) {
      EXPECT_EQ(translateText(withLineEnding(cuda, "\r\n"), options, path).text,
                withLineEnding(hip.text, "\r\n"));
    }
    std::size_t at = 0;
    for (const std::string& text : untouched)
      ASSERT_NE(at = hip.text.find(text, at), std::string::npos) << text;

    const Lines before(cuda);
    const Lines after(hip.text);
    EXPECT_EQ(rebuiltFromDiff(before, after, hunksOf(before, after, hip.edits)),
              hip.text.substr(after.start(1)));
    EXPECT_LE(statisticsOf(path, cuda, before, hip).changedLines, before.count());
  }
}

TEST(Properties, LaunchesSurviveBothConversions) {
  const auto withoutBrackets = [](std::string text) {
    std::erase_if(text, [](char c) { return c == '(' || c == ')'; });
    return text;
  };
  for (unsigned seed = 0; seed < 2000 && !HasFailure(); ++seed) {
    const std::string cuda = concat(kRuntime, "void f() { if (x) ", Generator(seed).launch(), " }");
    const std::string macro = translateText(cuda, withLaunchSyntax(LaunchSyntax::hip)).text;
    EXPECT_THAT(macro, ::testing::HasSubstr("if (x) hipLaunchKernelGGL("));
    EXPECT_EQ(withoutBrackets(translateText(macro, withLaunchSyntax(LaunchSyntax::cuda)).text),
              withoutBrackets(cuda));
  }
}

// Any outcome but a translation or a Failure fails this: a crash, a hang, another exception.
TEST(Fuzz, LaunchParserAndRules) {
  int launches = 0;
  for (unsigned seed = 0; seed < 30000; ++seed) {
    const std::string text = Generator(seed).soup({"k",
                                                   "<<<",
                                                   ">>>",
                                                   "<",
                                                   ">",
                                                   "<<",
                                                   ">>",
                                                   "(",
                                                   ")",
                                                   "(",
                                                   ")",
                                                   "[",
                                                   "]",
                                                   "{",
                                                   "}",
                                                   ",",
                                                   ",",
                                                   ";",
                                                   "::",
                                                   " ",
                                                   " ",
                                                   "\n",
                                                   "1",
                                                   "32",
                                                   "=",
                                                   "/",
                                                   "##",
                                                   "\n#define M(a) ",
                                                   "\n#if ",
                                                   "\n#else\n",
                                                   "\n#endif\n",
                                                   "\\\n",
                                                   "\"",
                                                   " hipLaunchKernelGGL(",
                                                   " __shfl_sync(",
                                                   " __ballot(",
                                                   " asm(",
                                                   "\"bfe.u32 %0;\"",
                                                   ":",
                                                   " __device__ f(){",
                                                   " for(",
                                                   " if(",
                                                   " __shared__ ",
                                                   " operator*(",
                                                   "float2 a",
                                                   " __CUDA_ARCH__ ",
                                                   " warpSize ",
                                                   " cuda",
                                                   " switch(",
                                                   " case ",
                                                   " cuCtxCreate(",
                                                   " __launch_bounds__(",
                                                   " cub::WarpReduce<",
                                                   "\n#include <",
                                                   " threadIdx.x"});
    SCOPED_TRACE(text);
    const Tokens tokens(text);
    for (Index i = 0; i < tokens.size(); ++i) {
      const std::optional<Launch> launch = launchAt(tokens, i);
      if (!launch || launch->close.empty()) continue;
      ++launches;
      ASSERT_TRUE(launch->kernel.end == i && launch->open.end <= launch->close.begin &&
                  launch->close.end <= tokens.size());
    }
    try {
      const Translation translation =
          translateText(text, withLaunchSyntax(static_cast<LaunchSyntax>(seed % 3)));
      for (const Edit& edit : translation.edits)
        ASSERT_LE(std::uint64_t{edit.offset} + edit.length, text.size());
    } catch (const Failure& failure) {
      ASSERT_THAT(failure.what(), ::testing::HasSubstr("unterminated"));
    }
  }
  EXPECT_GT(launches, 100);
}

// Files of these names, which may include each other, from the pieces between the bars.
void fuzzBuildFiles(const std::vector<std::string>& names, const std::string& pieces) {
  const hiplab::Strings parts = hiplab::split(
      pieces +
          "| | | |\n|\n|\r|\\|\t|\"|'|(|)|#|=|,|;|$|nvcc|-arch|=sm_80|-Xcompiler|-t|-lcublas|"
          "--use_fast_math|-dlink|-rdc|/usr/local/cuda|/lib64|/targets/|a.cu|a.o",
      '|');
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    std::map<std::string, std::string> texts;
    Tree tree{.read = [&](const std::string& path) { return texts.at(path); }};
    for (const std::string& name : names) {
      const std::string path = concat("/project/", name);
      tree.buildFiles[path] = name;
      std::string& text = texts[path];
      for (unsigned count = random() % 80; count > 0; --count)
        text += parts[random() % parts.size()];
    }
    for (const auto& [path, file] : translateBuild(tree, {}).files) {
      for (const Edit& edit : file.translation.edits)
        ASSERT_LE(std::uint64_t{edit.offset} + edit.length, file.original.size()) << file.original;
      for (const Finding& finding : file.translation.findings)
        ASSERT_LE(std::uint64_t{finding.offset} + finding.length, file.original.size())
            << file.original;
    }
  }
}

TEST(Fuzz, Makefiles) {
  fuzzBuildFiles(
      {"Makefile", "a.mk"},
      "\nA = |\nB += |$(A)|${B}|$(|$(A:|$(if |$(subst |$(eval |$(shell |$(addprefix |$(call "
      "|$$(|`|@|@A@|:|\na: |\na:\n\tnvcc |\n\tg++ |$^|$<|%|\nifeq (|\nelse |\nendif|\ndefine "
      "A\n|\nendef|\ninclude a.mk\n|\ninclude $(B)/Makefile\n|&&|-o |-c ");
}

TEST(Fuzz, CMakeFiles) {
  fuzzBuildFiles(
      {"CMakeLists.txt", "a.cmake"},
      "#[[|[=[|]=]|]]|${|}|$<|>|:|)\nproject(|CUDA|)\nfind_package(|CUDA_ARCHITECTURES|"
      "CUDA::cufft|)\nset(|)\nset(CMAKE_CUDA_FLAGS |)\nset_property(|)\nlist(GET |)\nmacro(|"
      ")\ncuda_add_library(| OPTIONS |)\nadd_custom_command(COMMAND |${CUDA_|_LIBRARY}|"
      "$<COMPILE_LANGUAGE:|SHELL:|)\nlink_libraries(|)\ncuda_add_cufft_to_target(");
}

TEST(Fuzz, SetupAndConfigureScripts) {
  fuzzBuildFiles({"setup.py", "configure.ac"},
                 "[|]|{|}|:|\"\"\"|f\"|\"nvcc\":|flags|.append(|\"-gencode\"|\"--use_fast_math\"|"
                 "\"-Xcompiler\"|libraries=[|\"cublas\"|CUDAExtension|CUDA_HOME|cuda|dnl |`|arch=|"
                 "\nAC_CHECK_LIB(|cudart|cudaMalloc|\nAC_PATH_PROG(|--version");
}

TEST(Fuzz, UserMappingsAreReadOrRefusedAtTheirLine) {
  int read = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    const std::string text =
        Generator(seed).soup({"a b\n", "c.h d/e.h\r\n", "f - g h\n", "format ", "1", "\n", "\n",
                              "\n", "#", "# i\n", "\t", ",", "\"", "::", "-", "\xff", "cudaFree"});
    std::vector<UserMapping> rows;
    try {
      parseUserMappings("map", text, rows);
      read += !rows.empty();
      for (const UserMapping& row : rows)
        ASSERT_TRUE(!row.cuda.empty() && row.hip.empty() != row.advice.empty()) << text;
    } catch (const Failure& failure) {
      ASSERT_THAT(failure.what(), ::testing::ContainsRegex("^map:[0-9]+:[0-9]+: error: ")) << text;
    }
  }
  EXPECT_GT(read, 10);
}

}  // namespace
}  // namespace hipify
