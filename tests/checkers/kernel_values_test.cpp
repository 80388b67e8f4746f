#include "checkers/kernel_values.h"

#include <gtest/gtest.h>

#include "support/values_log.h"

namespace checkers {
namespace {

using hiplab::values_log::Record;
using Kind = Record::Kind;
using Values = std::vector<double>;

std::string record(Kind kind, const Values& values) {
  const Record head{kind, 0, 0, values.size() * sizeof(double)};
  return std::string(reinterpret_cast<const char*>(&head), sizeof head) +
         std::string(reinterpret_cast<const char*>(values.data()), head.bytes);
}

std::string launch(const Values& given, const Values& stored) {
  return record(Kind::Launch, {}) + record(Kind::Given, given) + record(Kind::Stored, stored);
}

std::string logOf(const std::string& launches) { return hiplab::values_log::kSignature + launches; }

TEST(KernelValues, AValueIsAKernelsIfOneStoredItBeforeAnyWasGivenIt) {
  const KernelValues values(
      {logOf(launch({1, 2}, {2, 3, 4}) + launch({3}, {3}) + record(Kind::Fetched, {1, 2, 3}))});
  EXPECT_EQ(values.originsOf(Type::kDouble, {1, 2, 3, 4}),
            (std::vector{Origin::kHost, Origin::kSupplied, Origin::kKernel, Origin::kUnfetched}));
}

TEST(KernelValues, AHaloIsTheWorkOfTheRankThatSentIt) {
  const KernelValues values(
      {logOf(launch({5}, {5})), logOf(launch({1}, {5}) + record(Kind::Fetched, {5}))});
  EXPECT_EQ(values.originsOf(Type::kDouble, {5})[0], Origin::kKernel);
}

TEST(KernelValues, TheHostMayAddAFewPartialSumsOfAllRanks) {
  const Output root{
      .name = "r", .type = Type::kDouble, .bounds = {{5, 1e-12}}, .terms = 16, .isRootOfSum = true};
  const auto faultOf = [&](const Values& first, const Values& second) {
    return originFault({}, root, {5},
                       KernelValues({logOf(launch({}, first)), logOf(launch({}, second))}));
  };
  EXPECT_FALSE(faultOf({10, 6, 0, 0}, {9}));
  EXPECT_TRUE(faultOf({10, 6}, {8}));
  EXPECT_TRUE(faultOf({4, 4, 4, 4}, {3, 3, 2, 1}));
}

TEST(KernelValues, ADamagedLogNeverShowsMoreThanItsSize) {
  const std::string whole =
      logOf(launch({1, 2}, {2, 3}) + launch({3}, {4}) + record(Kind::Cut, {}));
  EXPECT_FALSE(KernelValues({whole}).isComplete());
  Random random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string log = whole.substr(0, 1 + random.next() % whole.size());
    for (int i = 0; i < 3; ++i) log[random.next() % log.size()] = static_cast<char>(random.next());
    const KernelValues values({log});
    EXPECT_LE(values.stored(Type::kFloat).size(), log.size() / sizeof(float));
    EXPECT_LE(values.totals(Type::kDouble, 4).size(), log.size() / sizeof(Record));
    EXPECT_EQ(values.originsOf(Type::kDouble, {0.123456789})[0], Origin::kHost);
  }
}

}  // namespace
}  // namespace checkers
