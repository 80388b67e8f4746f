#include "checkers/compare.h"

#include <gtest/gtest.h>

#include <cmath>

#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

using Values = std::vector<double>;

Values rightValues(const Output& output) {
  Values values;
  for (const Bound& bound : output.bounds) {
    values.push_back(output.type == Type::kFloat ? static_cast<float>(bound.value) : bound.value);
  }
  return values;
}

Problem pose(const Kernel& kernel, const std::string& arguments, uint64_t seed = 1) {
  Random random(seed);
  return kernel.pose(Arguments(arguments), random);
}

void expectTightBounds(const Problem& problem, Random& random) {
  for (const Output& output : problem.outputs) {
    SCOPED_TRACE(output.name);
    const Values right = rightValues(output);
    EXPECT_FALSE(compare(problem, output, right));

    double magnitudes = 0;
    double tolerances = 0;
    for (const Bound& bound : output.bounds) {
      magnitudes += std::fabs(bound.value);
      tolerances += bound.tolerance;
    }
    EXPECT_LT(tolerances, magnitudes * (output.type == Type::kFloat ? 1e-5 : 1e-11));

    const size_t index = random.next() % right.size();
    for (const double bad : {right[index] + 1e-3, right[index] - 1e-3, std::nan(""), HUGE_VAL}) {
      Values values = right;
      values[index] = bad;
      const std::optional<Failure> failure = compare(problem, output, values);
      ASSERT_TRUE(failure) << bad;
      EXPECT_EQ(failure->mismatch->first, index);
      EXPECT_EQ(failure->mismatch->wrong, 1U);
    }
  }
}

TEST(Bounds, HoldTheReferenceAndCatchAnyOneWrongValue) {
  Random random(7);
  for (const Kernel& kernel : allKernels()) {
    for (const std::string& arguments : kernel.cases) {
      for (uint64_t seed = 0; seed < 5; ++seed) {
        SCOPED_TRACE(testing::Message() << kernel.name << ' ' << arguments << " seed " << seed);
        expectTightBounds(pose(kernel, arguments, seed), random);
      }
    }
  }
}

TEST(Bounds, CatchOneLostValueInTheLargestSum) {
  const Problem problem = pose(reductionKernel(), "-n 33554432 -i 1");
  const Output& sum = problem.outputs[0];
  EXPECT_TRUE(compare(problem, sum, {sum.bounds[0].value - 0.5}));
}

TEST(References, AgreeWithCasesWorkedByHand) {
  const Problem jacobi = pose(jacobiKernel(), "-x 3 -y 3 -i 2");
  const Values& u = jacobi.inputs[0].values;
  const double average = (u[1] + u[3] + u[5] + u[7]) / 4;
  EXPECT_DOUBLE_EQ(jacobi.outputs[0].bounds[4].value, average);
  EXPECT_NEAR(jacobi.outputs[1].bounds[0].value, std::fabs(average - u[4]), 1e-15);
  EXPECT_EQ(jacobi.outputs[1].bounds[1].value, 0);

  const Problem dgemm = pose(dgemmKernel(), "-m 1 -n 2 -k 2");
  const Values& a = dgemm.inputs[0].values;
  const Values& b = dgemm.inputs[1].values;
  EXPECT_NEAR(dgemm.outputs[0].bounds[1].value, a[0] * b[1] + a[1] * b[3], 1e-15);

  const Problem transpose = pose(transposeKernel(), "-m 2 -n 3");
  const Values& t = transpose.inputs[0].values;
  EXPECT_EQ(rightValues(transpose.outputs[0]), (Values{t[0], t[3], t[1], t[4], t[2], t[5]}));

  const Problem histogram = pose(histogramKernel(), "-n 1");
  Values counts(256);
  counts.at(static_cast<size_t>(histogram.inputs[0].values[0])) = 1;
  EXPECT_EQ(rightValues(histogram.outputs[0]), counts);
}

TEST(References, ConserveMomentum) {
  const Problem problem = pose(nbodyKernel(), "-n 50 -i 3");
  const Values& before = problem.inputs[0].values;
  const Values after = rightValues(problem.outputs[0]);
  double change = 0;
  double motion = 0;
  for (size_t i = 0; i < before.size(); i += 7) {
    change += before[i + 3] * (after[i + 4] - before[i + 4]);
    motion += before[i + 3] * std::fabs(after[i + 4] - before[i + 4]);
  }
  EXPECT_LT(std::fabs(change), 1e-6 * motion);
}

TEST(Compare, NamesThePattern) {
  const Problem problem = pose(streamKernel(), "-n 1000");
  const Output& b = problem.outputs[0];
  const Values& before = problem.inputs[2].values;
  const std::pair<const char*, std::function<double(size_t, double)>> mistakes[] = {
      {"tail-unchanged", [&](size_t i, double right) { return i < 768 ? right : before[i]; }},
      {"tail-unchanged", [](size_t i, double right) { return i < 999 ? right : 0; }},
      {"all-unchanged", [&](size_t i, double) { return before[i]; }},
      {"all-unchanged", [](size_t, double) { return 0.0; }},
      {"not-finite", [](size_t i, double right) { return i == 5 ? std::nan("") : right; }},
      {"low-precision", [](size_t, double right) { return static_cast<float>(right); }},
      {"scaled", [](size_t, double right) { return 2 * right; }},
      {"strided", [](size_t i, double right) { return i % 64 == 3 ? right + 1 : right; }},
      {"tail-wrong", [](size_t i, double right) { return i < 963 ? right : right + 1; }},
      {"head-wrong", [](size_t i, double right) { return i < 256 ? right + 1 : right; }},
      {"all-wrong", [](size_t, double right) { return right + 1; }},
      {"all-wrong", [](size_t i, double right) { return i == 0 ? right : right + 1; }},
      {"scattered", [](size_t i, double right) { return i % 97 < 2 ? right + 1 : right; }}};
  for (const auto& [pattern, mistake] : mistakes) {
    Values values = rightValues(b);
    for (size_t i = 0; i < values.size(); ++i) values[i] = mistake(i, values[i]);
    EXPECT_EQ(compare(problem, b, values).value_or(Failure{}).pattern, pattern);
  }
}

TEST(Compare, SaysWhatIsWrongAndWhere) {
  const Problem problem{.outputs = {{"y", Type::kFloat, {{1, 0.25}, {2, 0.25}, {3, 0.25}}}}};
  const std::optional<Failure> failure = compare(problem, problem.outputs[0], {1.25, 0, 0});
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->summary,
            "2 of 3 values of y are wrong: y[1] to y[2].\ny[1] is 0; expected 2 within 0.25.");
  EXPECT_TRUE(failure->advice.starts_with("Only the last 2 elements are wrong"));
}

}  // namespace
}  // namespace checkers
