#include "backends/cpu/driver/rewrite.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "backends/cpu/driver/parameters.h"
#include "backends/cpu/driver/system.h"

namespace hipcc_cpu {
namespace {

// "&" for a reference, the name or "-", and "..." for a pack.
std::string summaryOf(const std::string& list) {
  const hipify::Tokens tokens(list);
  std::string summary;
  for (const Parameter& parameter : parametersIn(tokens, {1, tokens.size() - 1})) {
    summary += parameter.isReference ? " &" : " ";
    summary += parameter.name == kNoToken ? "-" : tokens[parameter.name];
    if (parameter.isPack) summary += "...";
  }
  return summary;
}

TEST(Parameters, NamesAreToldFromTypes) {
  EXPECT_EQ(summaryOf("(void)"), "");
  EXPECT_EQ(summaryOf("(const T, unsigned long, ns::T, struct S, T<a, b>)"), " - - - - -");
  EXPECT_EQ(summaryOf("(unsigned n, T* const __restrict__ p, typename T::U<A<b>> u = f(1, 2))"),
            " n p u");
  EXPECT_EQ(summaryOf("(int (*f)(int& x), int (&r)[2], int a[n], T*& p, Ts&&... all)"),
            " f &r a &p &all...");
  EXPECT_EQ(summaryOf("(decltype(x) y, int (S::*m)(int), ::T t, int (*)(int z))"), " y m t -");
  EXPECT_EQ(
      summaryOf("<class T, typename = X, typename T::U n, template <class> class H, class... Ts>"),
      " T - n H Ts...");
}

TEST(Fuzz, RewritingEndsAndKeepsEveryLine) {
  const Words words = splitWords(
      "__global__ __device__ __shared__ void k k int T template typename < > >> <<< >>> ( ) ( ) { "
      "} { } [ ] "
      ", ; = & * ... :: while for goto do if else printf std operator new 1 __shfl static using");
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a repeatable test.
  const auto noise = [&] {
    std::string text = " ";
    for (auto count = random() % 5; count > 0; --count)
      text += words[random() % words.size()] + (random() % 8 == 0 ? '\n' : ' ');
    return text;
  };
  int rewritten = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    std::string source;
    for (const char* part : {"template <", "> __global__ void k(", ") { while (", ") {} for (",
                             ";;) {} } void f() { k<<<1, 1>>>(", "); }"})
      source += part + (random() % 2 == 0 ? noise() : " ");
    try {
      const std::string output = rewrite(Unit(source), {.forDebugger = trial % 2 == 0});
      ASSERT_EQ(std::ranges::count(output, '\n'), std::ranges::count(source, '\n')) << source;
      ++rewritten;
    } catch (const Error& error) {
      ASSERT_NE(std::string(error.what()).find(": error: "), std::string::npos);
    }
  }
  EXPECT_GT(rewritten, 5000);
}

}  // namespace
}  // namespace hipcc_cpu
