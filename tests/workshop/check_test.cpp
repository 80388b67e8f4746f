#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "workshop/check/check.h"
#include "workshop/check/measures.h"
#include "workshop/check/results.h"
#include "workshop/check/source_rules.h"
#include "workshop/course/readme.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

using testing::HasSubstr;

std::string failureOf(Exercise exercise, const std::string& source) {
  exercise.edit = {"a.hip"};
  return checkSources(exercise, {{"a.hip", source}}).value_or(Failure{}).id;
}

TEST(SourceRules, APortFailsWhileCudaRemains) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"cudaMalloc(&p, 4);", "cuda-remains"},
      {"#include <cuda_runtime.h>\n", "cuda-remains"},
      {"#include <cublas_v2.h>\n", "cuda-remains"},
      {"x = CUBLAS_OP_N;", "cuda-remains"},
      {"#ifdef __CUDA_ARCH__\n#endif\n", "cuda-remains"},
      {"#define cudaFree hipFree\ncudaFree(p);", "cuda-remains"},
      {"auto cudaFree(void* p) { return hipFree(p); }", "cuda-remains"},
      {"asm(\"bar.sync 0;\");", "ptx-remains"},
      {"// was cudaMalloc\nputs(\"cudaFree\"); /* asm */", ""},
      {"#include \"cuda_utils.h\"\nint barracuda, cuda, cube;", ""},
      {"#define CUDA_CHECK(x) x\nCUDA_CHECK(hipFree(p));", ""},
      {"void cudaCheck(hipError_t e) {}\nvoid f() { cudaCheck(hipFree(p)); }", ""}};
  for (const auto& [source, id] : cases)
    EXPECT_EQ(failureOf({.ported = true}, source), id) << source;
}

TEST(SourceRules, NamesTheLinesOfWhatRemains) {
  const Exercise exercise{.edit = {"a.hip"}, .ported = true};
  EXPECT_THAT(checkSources(exercise, {{"a.hip", "\n\ncudaFree(p);"}})->message,
              HasSubstr("a.hip:3: cudaFree"));
  EXPECT_EQ(checkSources(exercise, {})->id, "missing-file");
}

TEST(SourceRules, APortMayKeepWhatNoBuildForAmdCompiles) {
  const std::string ptx = "asm(\"bar.sync 0;\"); cudaFree(p);\n";
  for (const char* guard :
       {"#if 0", "#ifdef __NVCC__", "#if defined(__HIP_PLATFORM_NVIDIA__) && FAST",
        "#ifdef USE_PTX", "#ifndef __HIP_PLATFORM_AMD__", "#ifdef __HIPCC__\n#else",
        "#if __gfx90a__", "#if __NVCC__\n#define NV 1\n#endif\n#if NV",
        "#ifndef __CUDA_ARCH__\n#else"}) {
    EXPECT_EQ(failureOf({.ported = true}, concat(guard, '\n', ptx, "#endif\n")), "") << guard;
  }
  for (const char* guard :
       {"#if 1", "#ifdef __HIPCC__", "#ifdef __NVCC__\n#else", "#ifndef OWN_H\n#define OWN_H"}) {
    EXPECT_EQ(failureOf({.ported = true}, concat(guard, '\n', ptx, "#endif\n")), "cuda-remains")
        << guard;
  }
  EXPECT_EQ(failureOf({.ported = true}, R"(asm volatile("" ::: "memory");)"), "");
}

TEST(Attempt, TakesTheHeadersThatItIncludesAndWasNotGiven) {
  const TemporaryFolder course;
  const TemporaryFolder workspace;
  writeFiles(course.path(), {{"given.h", ""}});
  writeFiles(workspace.path(),
             {{"outside.h", ""},
              {"x/a.hip",
               "\xef\xbb\xbf#include \"lib/b.h\"\r\n#include \"given.h\"\r\n"
               "#include \"../outside.h\"\r\n// #include \"unused.h\"\r\n"},
              {"x/lib/b.h", "#include \"../c.h\"\n#include \"b.h\"\n#include \"absent.h\"\n"},
              {"x/c.h", ""},
              {"x/given.h", "changed"},
              {"x/unused.h", ""}});
  const Exercise exercise{.folder = course.path(), .edit = {"a.hip"}};
  EXPECT_THAT(
      exercise.attemptIn(workspace / "x"),
      testing::ElementsAre(testing::Key("a.hip"), testing::Key("c.h"), testing::Key("lib/b.h")));
}

TEST(CompilerOutput, AnErrorInAHeadersTemplateIsPlacedAtItsUse) {
  const char* gcc =
      "/h/w.h: In instantiation of 'f':\na.hip:18:26:   required from here\n"
      "/h/w.h:43:27: error: too narrow\n";
  const char* clang =
      "/h/w.h:43:27: error: too narrow\n/h/w.h:9:1: note: 'f' requested here\n"
      "a.hip:18:26: note: in instantiation of 'g' requested here\n";
  for (const char* output : {gcc, clang})
    EXPECT_EQ(fromFirstError(output), "a.hip:18:26: error: too narrow");
  EXPECT_EQ(trim(fromFirstError("errors.hip:1:1: warning: w\nerrors.hip:2:1: error: e\n")),
            "errors.hip:2:1: error: e");
}

TEST(SourceRules, AManifestsRuleIgnoresComments) {
  const Exercise exercise{
      .rules = {{"no-tile", "a.hip", {"__shared__"}, {"volatile"}, "use a tile"}}};
  EXPECT_EQ(failureOf(exercise, "__shared__ int t;  // volatile"), "");
  EXPECT_EQ(failureOf(exercise, "// __shared__"), "no-tile");
  EXPECT_EQ(failureOf(exercise, "volatile __shared__ int t;"), "no-tile");
}

TEST(Output, ForgivesOnlySpacingAndRounding) {
  EXPECT_FALSE(compareText("sum  1.0000001\r\n\n", "sum 1.0"));
  for (const char* wrong : {"sum 1.001", "sum nan", "sum", "sum 1.0\nmore", ""}) {
    EXPECT_TRUE(compareText(wrong, "sum 1.0")) << wrong;
  }
  EXPECT_TRUE(compareText("1000001", "1000000"));
}

TEST(Output, TheFailureIdEndsALine) {
  EXPECT_EQ(failureIdIn("y[3]\nf:1: error: bad [out-of-bounds]\n[later]", "other"),
            "out-of-bounds");
  EXPECT_EQ(failureIdIn("[<b>]\n[]\n[x] y", "other"), "other");
}

TEST(Measures, OnlyTheOverlapOfCopiesNeedsTheStreamModel) {
  const auto count = [](const char* measure, const char* more) {
    const std::string report =
        concat(R"({"totals": {"bytes_to_device": 20, "bytes_to_host": 20})", more, '}');
    return findMeasure(measure).count({.reports = {JsonObject::parse(report, "report")}});
  };
  EXPECT_EQ(count("exposed-copy-bytes", R"(, "stream_model": {"exposed_copy_bytes": 30})"), 30);
  EXPECT_EQ(count("copied-bytes", ""), 40);
  EXPECT_THROW(count("exposed-copy-bytes", ""), Error);
}

TEST(Credit, AFailuresOwnCreditComesBeforeItsStages) {
  const Exercise exercise{.points = 10, .partialCredit = {{"result", 3}, {"out-of-bounds", 5}}};
  EXPECT_EQ(pointsFor(exercise, {.status = "pass"}), 10);
  EXPECT_EQ(pointsFor(exercise, {.status = "fail", .stage = "result", .failure = "out-of-bounds"}),
            5);
  EXPECT_EQ(pointsFor(exercise, {.status = "fail", .stage = "result", .failure = "crash"}), 3);
  EXPECT_EQ(pointsFor(exercise, {.status = "fail", .stage = "build", .failure = "compile-error"}),
            0);
}

TEST(Manifest, AMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {R"("edit": ["a.hip"], "checker": "saxpy", "hint": [])", "did you mean 'hints'?"},
      {R"("edit": ["../a.hip"], "checker": "saxpy")", "outside the exercise"},
      {R"("edit": "a.hip", "checker": "saxpy")", "must be a list"},
      {R"("edit": ["a.txt"], "checker": "saxpy")", "needs a program"},
      {R"("edit": ["a.hip"], "checker": "saxpy", "command": ["true"])", "not both"},
      {R"("edit": ["a.hip"], "checker": "saxpy", "goals": [{"id": "i", "advice": "", "measure": "m"}])",
       "working-threads"},
      {R"("edit": ["a.hip"], "checker": "saxpy", "goals": [{"id": "i", "advice": "", "measure": "atomics"}])",
       "at_most"},
      {R"("edit": ["a.hip"], "command": ["true"], "goals": [{"case": "-n 1"}])", "cannot be used"},
      {R"("edit": ["a.hip"], "checker": "saxpy", "partial_credit": {"build": 9})", "less than 5"}};
  const TemporaryFolder folder;
  for (const auto& [fields, part] : cases) {
    writeFile(folder / "20-x/exercise.json",
              concat(R"({"format": 1, "title": "t", "points": 5, "starter_fails_with": "x",)", '\n',
                     fields, '}'));
    EXPECT_THAT([&] { Exercise::load(folder / "20-x"); },
                testing::ThrowsMessage<Error>(
                    testing::AllOf(HasSubstr("exercise.json:2: "), HasSubstr(part))));
  }
}

TEST(Readme, MarksBelongToTheNextShellBlock) {
  const auto blocks = commandBlocks(
      "<!-- fails -->\r\n<!-- needs: a b "
      "-->\r\n```sh\r\none\r\n```\r\n```text\r\nno\r\n```\r\n```sh\r\ntwo\r\n```");
  ASSERT_EQ(blocks.size(), 2);
  EXPECT_EQ(blocks[0].script + blocks[1].script, "one\ntwo\n");
  EXPECT_EQ(blocks[0].needs, (Strings{"a", "b"}));
  EXPECT_TRUE(blocks[0].fails && !blocks[1].fails);
}

}  // namespace
}  // namespace hiplab
