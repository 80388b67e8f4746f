#include <random>

#include "hipify/source/failure.h"
#include "hipify/translate/merge.h"
#include "tests/hipify/support.h"

namespace hipify {
namespace {

using ::testing::HasSubstr;

const std::string kMark = concat(kTranslationMark, "\n");

struct Example {
  std::string input;
  std::string expected;
};

void expectTranslations(const std::vector<Example>& examples, const Options& options = {},
                        const std::string& path = "/nowhere/test.cu") {
  for (const auto& [input, expected] : examples) {
    EXPECT_EQ(translateText(input, options, path).text, expected);
    EXPECT_EQ(translateText(expected, options, path).text, expected) << "on a second run";
  }
}

TEST(Includes, RuntimeHeaderStandsOnceBeforeThePrograms) {
  const std::string kernel = "__global__ void k();\n";
  expectTranslations({
      {kernel, kRuntime + kernel},
      {"int plain;\n", "int plain;\n"},
      {"", ""},
      {"#include <cuda.h>\n#include <cuda_runtime.h>\n", kRuntime},
      {"#include <cstdio>\n#include \"cuda_runtime.h\"\n",
       "#include <cstdio>\n#include \"hip/hip_runtime.h\"\n"},
      {"#include \"own.h\"\n#include <cuda.h> // why\n",
       kMark + kRuntime + "#include \"own.h\"\n// why\n"},
      {"#pragma once\n" + kernel, "#pragma once\n" + kRuntime + kernel},
      {"#ifndef G\n#define G\n\n// Doc.\n" + kernel + "#endif\n",
       "#ifndef G\n#define G\n" + kRuntime + "\n// Doc.\n" + kernel + "#endif\n"},
      {"#ifndef N\n#define N 8\n#endif\n" + kernel,
       kRuntime + "#ifndef N\n#define N 8\n#endif\n" + kernel},
      {"#define _GNU_SOURCE\n" + kernel, "#define _GNU_SOURCE\n" + kRuntime + kernel},
      {"/* a */ " + kernel, "/* a */ \n" + kRuntime + kernel},
      {"\xEF\xBB\xBF" + kernel, "\xEF\xBB\xBF" + kRuntime + kernel},
      {"__global__ void k();\r", "#include <hip/hip_runtime.h>\r__global__ void k();\r"},
      {"#include <cublas_v2.h>\n",
       "#define HIPBLAS_V2 1\n#define HIPBLAS_USE_HIP_HALF 1\n#include <hipblas/hipblas.h>\n"},
      {"#include <cub/warp/warp_scan.cuh>\n#include <cub/cub.cuh>\n",
       "#include <hipcub/hipcub.hpp>\n"},
  });
}

TEST(Includes, HeaderThatBuildsWithoutAGpuStillDoes) {
  expectTranslations({{"#ifdef __CUDACC__\n__device__\n#endif\nint f();\n",
                       kMark + "#ifdef __HIPCC__\n__device__\n#endif\nint f();\n"},
                      {"struct float3 { float x; };\n", "struct float3 { float x; };\n"}},
                     {}, "/nowhere/test.h");
}

TEST(Names, OnlyCudasAreRenamed) {
  expectTranslations({
      {kRuntime + "cudaError_t cudaError = cudaFree(p); f(cudaError);",
       kRuntime + "hipError_t cudaError = hipFree(p); f(cudaError);"},
      {kRuntime + "cudaError e;", kRuntime + "hipError_t e;"},
      {kRuntime + "#define F(p) \\\ncudaFree(p)", kRuntime + "#define F(p) \\\nhipFree(p)"},
      {kRuntime + "int n = 1'000; cudaFree(R\"x(\"cudaFree)x\");",
       kRuntime + "int n = 1'000; hipFree(R\"x(\"cudaFree)x\");"},
      {kRuntime + "int umin(int); int n = umin(1);", kRuntime + "int umin(int); int n = umin(1);"},
      {"__nv_fp8_e4m3 x;", "__hip_fp8_e4m3 x;"},
      {"ncclAllReduce(); nvtxRangePushA(n); cudnnCreate(&h);",
       "ncclAllReduce(); roctxRangePushA(n); miopenCreate(&h);"},
  });
}

TEST(Names, RocLibrariesOnRequest) {
  Options options;
  options.roc = true;
  expectTranslations(
      {{"#include <cublas_v2.h>\ncublasHandle_t h; int t = CUSPARSE_ORDER_COL;",
        "#include <rocblas/rocblas.h>\nrocblas_handle h; int t = rocsparse_order_column;"}},
      options);
}

TEST(Launches, BecomeTheMacro) {
  const auto in = [](const std::string& code) { return kRuntime + "void f() { " + code + " }"; };
  expectTranslations(
      {
          {in("k<<<1, 2>>>();"), in("hipLaunchKernelGGL(k, 1, 2, 0, 0);")},
          {in("if (x) ::a::k<T, 3><<<g, dim3{1, 2}, 8>>>(p, f(a, b));"),
           in("if (x) hipLaunchKernelGGL(HIP_KERNEL_NAME(::a::k<T, 3>), g, (dim3{1, 2}), 8, 0, p, "
              "f(a, b));")},
          {in("(*table[i])<<<n >> 1, max<int, int>(a, b), 0, s>>>(p);"),
           in("hipLaunchKernelGGL((*table[i]), n >> 1, (max<int, int>(a, b)), 0, s, p);")},
          {in("k<<<a < b ? a : b, size<T>>>>(p);"),
           in("hipLaunchKernelGGL(k, a < b ? a : b, size<T>, 0, 0, p);")},
          {kRuntime + "#define RUN(k, ...) k##_v2<<<1, 1>>>(__VA_ARGS__)",
           kRuntime + "#define RUN(k, ...) hipLaunchKernelGGL(k##_v2, 1, 1, 0, 0, __VA_ARGS__)"},
          {in("k<<<CONFIG>>>(p);"), in("k<<<CONFIG>>>(p);")},
          {in("return k<<<1, 1>>>(p);"), in("return k<<<1, 1>>>(p);")},
      },
      withLaunchSyntax(LaunchSyntax::hip));
}

TEST(Launches, BecomeChevrons) {
  expectTranslations(
      {{kRuntime + "hipLaunchKernelGGL(HIP_KERNEL_NAME(k<A, B>), dim3(1, 2), b, 0, 0, x, y);",
        kRuntime + "k<A, B><<<dim3(1, 2), b>>>(x, y);"},
       {kRuntime + "hipLaunchKernelGGL(*p, g, b, 0, s);", kRuntime + "(*p)<<<g, b, 0, s>>>();"}},
      withLaunchSyntax(LaunchSyntax::cuda));
}

TEST(BadInput, NamesThePlace) {
  for (const auto& [input, message] : std::vector<Example>{
           {"int a;\n  /* open", "test.cu:2:3: error: unterminated comment"},
           {"\nf(R\"x(open", "test.cu:2:3: error: unterminated raw string"},
           {"void f() {\n k<<<1, 2>(); }", "test.cu:2:3: error: unterminated kernel launch"}}) {
    EXPECT_THAT([&text = input] { translateText(text); },
                ::testing::ThrowsMessage<Failure>(HasSubstr(message)));
  }
  EXPECT_EQ(translateText("// not /* a comment").text, "// not /* a comment");
}

TEST(Findings, CanBeSilenced) {
  const std::string call = "int n = cudaCtxResetPersistingL2Cache();";
  EXPECT_EQ(translateText(call).warnings, 1);
  EXPECT_EQ(translateText(call + " // hipify-ignore").warnings, 0);
  EXPECT_EQ(translateText(call + " // hipify-ignore(warp-size, unsupported-api)").warnings, 0);
  EXPECT_EQ(translateText(call + " // hipify-ignore(warp-size)").warnings, 1);
  EXPECT_EQ(translateText("// hipify-ignore-next-line\n" + call + "\n" + call).warnings, 1);
}

TEST(Findings, HipSourceIsReportedAndNotRewritten) {
  const std::string text =
      kRuntime + "__global__ void k(int* p) { p[threadIdx.x / 32] = __shfl(*p, 0); }";
  const Translation translation = translateText(text);
  EXPECT_EQ(translation.text, text);
  EXPECT_EQ(translation.warnings, 1);
}

// A warning's line, and the rule that gave it.
std::vector<std::string> warningsOf(const std::string& text, const Options& options) {
  std::vector<std::string> warnings;
  for (const Finding& finding : translateText(text, options).findings) {
    if (finding.severity == Severity::warning)
      warnings.push_back(
          concat(std::to_string(Lines(text).position(finding.offset).line), " ", finding.rule));
  }
  return warnings;
}

const std::string kWarpCode = R"(__global__ void k(unsigned* p) {
  p[threadIdx.x / warpSize] = __shfl_sync(~0U, 1, 0);
  p[threadIdx.x % 32] = 0;
  const auto votes = __ballot_sync(~0U, p[0]);
  p[1] = __popcll(__ballot_sync(~0U, p[1])) + (votes >> 40 & 1);
  p[2] = votes;
}
void run(unsigned* p) { k<<<1, dim3(32, 4)>>>(p); }
)";

TEST(WarpSize, StaysAt32ByDefault) {
  EXPECT_THAT(translateText(kWarpCode).text, HasSubstr("p[threadIdx.x / 32] = __shfl(1, 0, 32);"));
  EXPECT_THAT(warningsOf(kWarpCode, {}), ::testing::IsEmpty());
}

TEST(WarpSize, NativeWarnsWherever32IsAssumed) {
  const Options native{.nativeWarpSize = true};
  EXPECT_THAT(translateText(kWarpCode, native).text,
              HasSubstr("p[threadIdx.x / int(warpSize)] = __shfl(1, 0);"));
  EXPECT_THAT(warningsOf(kWarpCode, native),
              ::testing::ElementsAre("3 warp-size", "4 ballot-width", "8 warp-size"));
}

TEST(Analysis, SurvivesAMissingHeaderAndSeesEachBranch) {
  const std::string text = R"(#include "absent.h"
Unknown broken(Missing m) { return m.x; }
#ifdef FAST
int a(cudaDeviceProp p) { return p.major; }
#else
int b(cudaDeviceProp p) { return p.minor; }
#endif
void c(cudaDeviceProp p) { printf("%d", p.major); }
)";
  EXPECT_THAT(warningsOf(text, {}),
              ::testing::ElementsAre("4 device-capability", "6 device-capability"));
  for (const Finding& finding : translateText(text).findings)
    EXPECT_THAT(finding.message, HasSubstr("gfx"));
}

TEST(Analysis, ASiteThatCannotBeJudgedIsAWarning) {
  const std::string text = "int size(cudaDeviceProp p) { return p.warpSize; }";
  EXPECT_EQ(translateText(text).warnings, 0);
  const Translation unparsed = translateText(text, {.analysis = Analysis::never});
  ASSERT_EQ(unparsed.warnings, 1);
  EXPECT_THAT(unparsed.findings[0].message, HasSubstr("cannot tell"));
  EXPECT_THAT(warningsOf("int size() { return unknown()->warpSize; }\ncudaError_t e;", {}),
              ::testing::ElementsAre("1 warp-size-value"));
}

TEST(Analysis, EndlessMacrosEndTheParseAndNotTheRun) {
  std::string text = "#define M0 1 +\n";
  for (int i = 1; i < 40; ++i)
    text += concat("#define M", std::to_string(i), " M", std::to_string(i - 1), " M",
                   std::to_string(i - 1), "\n");
  text += "int size(cudaDeviceProp p) { return M39 p.warpSize + cudaFree(0); }";
  const Translation translation = translateText(text);
  EXPECT_THAT(translation.text, HasSubstr("hipFree(0)"));
  EXPECT_EQ(translation.warnings, 1);
}

TEST(Merge, OrderDoesNotMatterAndAClashIsReported) {
  const Source source("/nowhere/test.cu", "int a = b + c + d;");
  const Options options;
  Headers headers(options.environment.includeFolders);
  Includers includers;
  const File file(source, options, headers, includers);
  const auto proposal = [](Edits edits, std::string_view rule) {
    return Proposal{.kind = Proposal::Kind::edit, .fix = {std::move(edits)}, .rule = rule};
  };
  std::vector proposals{proposal({file.replacing({3, 6}, "sum")}, "wide"),
                        proposal({file.replacing({5, 6}, "x")}, "narrow"),
                        proposal(file.wrapping({7, 8}, "f(", ")"), "inner"),
                        proposal(file.wrapping({3, 8}, "g(", ")"), "outer")};
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  for (int round = 0; round < 20; ++round) {
    std::ranges::shuffle(proposals, random);
    const Translation merged = merge(file, {}, proposals);
    EXPECT_EQ(merged.text, "int a = g(sum + f(d));");
    ASSERT_EQ(merged.findings.size(), 1);
    EXPECT_EQ(merged.findings[0].rule, kClashId);
  }
}

TEST(DoNoHarm, AProgramsOwnSwitchIsNamed) {
  const std::string text =
      "#include <cuda.h>\n#ifdef USE_ROCM\n#define FREE hipFree\n#else\n#define FREE "
      "cudaFree\n#endif\n";
  EXPECT_THAT(warningsOf(text, {}), ::testing::ElementsAre("1 mixed-dialect"));
  EXPECT_THAT(warningsOf(text, {.environment = {.definedValues = {{"USE_ROCM", 1}}}}),
              ::testing::IsEmpty());
}

TEST(DoNoHarm, HipAndPlainCodeStayAsTheyAre) {
  for (const auto& [path, text] : std::vector<Example>{
           {"a.cu",
            kRuntime + "__global__ void k(int* p) { *p = __shfl(*p, warpSize - 1) + max(1, 2); }"},
           {"a.cu", "#include \"own.h\"\nint plain() { return 1; }\n"},
           {"a.cpp", "struct Point { int x; };\nint f(Point blockIdx) { return blockIdx.x; }\n"},
           {"a.h",
            "#ifdef __HIP_PLATFORM_NVIDIA__\ninline hipError_t hipFree(void* p) { return "
            "cudaFree(p); }\n#endif\n"},
           {"a.cpp", "#ifdef USE_HIP\n" + kRuntime +
                         "#define FREE hipFree\n#else\n#include <cuda_runtime.h>\n#define FREE "
                         "cudaFree\n#endif\n"}}) {
    EXPECT_EQ(translateText(text, {}, "/nowhere/" + path).text, text);
  }
}

TEST(Findings, PastesPastTheLimitAreReportedAndLeft) {
  std::string cuda;
  for (int i = 0; i < 1000; ++i) cuda += "#define GPU(call) cuda##call\nGPU(Free)(p);\n";
  const Translation hip = translateText(cuda);
  EXPECT_THAT(hip.text, HasSubstr("hip##call"));
  EXPECT_THAT(hip.text, ::testing::EndsWith("cuda##call\nGPU(Free)(p);\n"));
  EXPECT_THAT(hip.findings.back().message, HasSubstr("too many pastes"));
}

}  // namespace
}  // namespace hipify
