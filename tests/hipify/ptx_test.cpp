#include <random>

#include "hipify/ptx/translate.h"
#include "tests/hipify/support.h"

namespace hipify {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string inFunction(const std::string& statements) {
  return concat("__device__ void f(int a, int* p) {\n  ", statements, "\n}\n");
}

std::string warningsOf(const std::string& text, const Options& options = {}) {
  std::string messages;
  for (const Finding& finding : translateText(text, options).findings) {
    if (finding.severity == Severity::warning) messages += finding.message + "\n";
  }
  return messages;
}

TEST(Ptx, WhatHasNoTranslationStaysAndSaysWhy) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"frob.u32 %0, %0;", "'frob.u32' has no translation"},
      {"add.u32.odd %0, %0, 1;", "'add.u32.odd' has no translation"},
      {"add.u32 %0, %0;", "cannot take 2 operands"},
      {"add.u32 %0, %0, %7;", "no operand '%7'"},
      {"add.u32 %0, %0, t;", "'t' is no register"},
      {"add.u32 %0 %0, 1;", "expected ';' before '%0, 1;'"},
      {"{ .reg .u32 t;", "braces pair with those of another"},
      {"{ .reg .u32 t<2>; mov.u32 t2, 1; }", "'t2' is no register"},
      {"{ .reg .u32 t; } mov.u32 t, 1;", "'t' is no register"},
      {".shared .u32 t;", "directive '.shared'"},
      {"bra ELSEWHERE;", "label 'ELSEWHERE' is not its own"},
      {"bar.sync 1, 64;", "only some threads"},
      {"mov.u32 %0, %%warpid;", "no register like '%warpid'"},
      {"mov.u32 %%laneid, 1;", "cannot be written"},
      {"ld.local.u32 %0, [%1];", "has no translation"},
      {"exit;", "leaves the thread"},
      {"vadd.u32.u32.u32.sat %0, %0, %0;", "as PTX specifies"},
      {"mma.sp.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 %0;", "matrix instruction"},
      {"mov.f32 %0, 3;", "an integer stands where"},
  };
  for (const auto& [ptx, reason] : cases) {
    const std::string text = inFunction(concat("asm(\"", ptx, "\" : \"+r\"(a) : \"l\"(p));"));
    EXPECT_THAT(warningsOf(text), HasSubstr(reason)) << ptx;
    EXPECT_THAT(translateText(text).text, ::testing::EndsWith(text));
  }
}

TEST(Ptx, ATemplateThatDependsOnTheBuildIsNotGuessed) {
  const std::string use = inFunction(R"(asm("add" TYPE " %0, %0, 1;" : "+r"(a));)");
  EXPECT_EQ(warningsOf("#define TYPE \".u32\"\n" + use), "");
  for (const char* definitions :
       {"", "#ifndef TYPE\n#define TYPE \".u32\"\n#endif\n", "#define TYPE TYPE\n",
        "#ifdef A\n#define TYPE \".u32\"\n#else\n#define TYPE \".s32\"\n#endif\n"}) {
    EXPECT_THAT(warningsOf(definitions + use), HasSubstr("depends on 'TYPE'")) << definitions;
  }
  EXPECT_THAT(warningsOf(R"(#define SHIFT(x, n) asm("shl.b32 %0, %0, " #n ";" : "+r"(x)))"
                         "\n" +
                         inFunction("")),
              HasSubstr("depends on 'n'"));
}

TEST(Ptx, AWaitingLoopAndANativeWarpGetWarnings) {
  EXPECT_THAT(warningsOf(inFunction(R"(asm("{ .reg .pred busy; L: atom.exch.b32 %0, [%1], 1;"
      "setp.ne.u32 busy, %0, 0; @busy bra L; }" : "=r"(a) : "l"(p));)")),
              HasSubstr("may wait in a loop"));
  EXPECT_THAT(
      warningsOf(inFunction(
          R"(do asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(a) : "l"(p)); while (!a);)")),
      HasSubstr("may wait in a loop"));
  Options native;
  native.nativeWarpSize = true;
  for (const char* statement :
       {R"(asm("mov.u32 %0, %%laneid;" : "=r"(a));)", R"(asm("activemask.b32 %0;" : "=r"(a));)",
        "using namespace nvcuda;"}) {
    EXPECT_EQ(warningsOf(inFunction(statement)), "");
    EXPECT_THAT(warningsOf(inFunction(statement), native), HasSubstr("32 lanes"));
  }
}

TEST(Ptx, AnOperandWithAnEffectRunsFirstAndAlways) {
  for (const char* ptx : {"addc.u32 %0, %1, 0;", "slct.u32.s32 %0, %1, 0, %0;"}) {
    const std::string text = inFunction(concat("asm(\"", ptx, R"(" : "+r"(a) : "r"(next()));)"));
    EXPECT_THAT(translateText(text).text, HasSubstr("uint32_t ptx1 = uint32_t(next());")) << ptx;
  }
}

TEST(Ptx, WithoutRepairsItStays) {
  Options options;
  options.repair = false;
  const std::string text = inFunction(R"(asm("not.b32 %0, %0;" : "+r"(a));)");
  EXPECT_THAT(warningsOf(text, options), HasSubstr("cannot be assembled"));
  EXPECT_THAT(translateText(text, options).text, Not(HasSubstr("~")));
}

TEST(Ptx, LineEndingsMakeNoDifference) {
  const std::string text =
      readSourceText(concat(HIPLAB_SOURCE_DIR, "/tests/hipify/data/ptx/statements.cu"));
  EXPECT_EQ(translateText(withLineEnding(text, "\r\n")).text,
            withLineEnding(translateText(text).text, "\r\n"));
}

// Changes, drops, repeats and inserts words of valid statements.
std::string mutated(std::mt19937& random) {
  static const std::vector<std::vector<std::string>> kSeeds{
      {"{",    ".reg", ".pred", "p",  "<",  "2",   ">", ";",  "setp", ".lt", ".and",
       ".s32", "p0",   "|",     "p1", ",",  "%0",  ",", "-1", ",",    "!",   "p1",
       ";",    "L",    ":",     "@",  "p0", "bra", "L", ";",  "}"},
      {"ld", ".shared", ".v2", ".f32", "{", "%2", ",", "_", "}", ",", "[", "%0", "+", "8", "]",
       ";"},
      {"mov", ".b64", "%1", ",", "{", "%0", ",", "0f3F800000", "}", ";"},
      {"cvt", ".rn", ".f16x2", ".f32", "%0", ",", "%2", ",", "1.5e3", ";", "//", "\n", "/*", "*/"},
      {"vadd4", ".u32", ".s32", ".u32", "%0", ".b10", ",", "%0", ",", "%%tid", ".x", ",", "%0",
       ";"},
      {"shfl", ".sync", ".up", ".b32", "%0", ",", "%0", ",", "(", "1<<2", ")", ",", "0", ",", "~0"},
      {"atom", ".acq_rel", ".cas", ".b32", "%0", ",", "[", "%1", "]", ",", "%0", ",", "%0", ";"},
      {".reg", ".v2", ".b32", "v", ";", "ldmatrix", ".sync", ".aligned", ".m8n8", ".x2", ".b16",
       "v", ",", "[", "%1", "]", ";"}};
  std::vector<std::string> words = kSeeds[random() % kSeeds.size()];
  for (unsigned edits = random() % 4; edits > 0; --edits) {
    const std::vector<std::string>& donor = kSeeds[random() % kSeeds.size()];
    const auto place = words.begin() + random() % words.size();
    const std::string word = random() % 8 == 0 ? std::string(1, static_cast<char>(random()))
                                               : donor[random() % donor.size()];
    switch (random() % 3) {
      case 0:
        *place = word;
        break;
      case 1:
        words.erase(place);
        break;
      default:
        words.insert(place, word);
    }
  }
  std::string text;
  for (const std::string& word : words) text += word.starts_with('.') ? word : concat(" ", word);
  return text;
}

TEST(Ptx, AnyTextIsTranslatedOrRefused) {
  std::mt19937 random(16);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  const std::vector<ptx::Argument> arguments{{"+r", ""}, {"+l", "p"}, {"+f", ""}};
  int translated = 0;
  constexpr int kRuns = 20000;
  for (int run = 0; run < kRuns; ++run) {
    const std::string text = mutated(random);
    try {
      std::string code;
      for (const std::string& line : ptx::translate(ptx::parse(text), {arguments}).lines)
        code += line;
      ASSERT_EQ(std::ranges::count(code, ptx::kKeptExpression), 2) << text;
      ASSERT_EQ(std::ranges::count(code, '('), std::ranges::count(code, ')')) << text;
      ++translated;
    } catch (const ptx::Untranslatable& refusal) {
      ASSERT_STRNE(refusal.what(), "") << text;
    }
  }
  EXPECT_GT(translated, kRuns / 5);
  EXPECT_LT(translated, kRuns / 2);
}

}  // namespace
}  // namespace hipify
