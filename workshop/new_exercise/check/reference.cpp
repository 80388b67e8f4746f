// The right results, computed serially. Attendees are not given this folder.
// Float and Double work like float and double, and keep track of the tolerance.
#include "checkers/reference/reference.h"

void reference::listCases(Cases& cases) {
  // A size that no block divides, a single element, a prime, and whole blocks.
  cases.small = {"-n 1000", "-n 1", "-n 10007", "-n 4096"};
  cases.counted = "-n 4099";
  cases.large = "-n 4194301";
}

void reference::compute(Problem& problem) {
  const int n = problem.option("-n");
  const std::vector<Float> x = problem.input<Float>("x", n, -1, 1);
  const std::vector<Float> y = problem.input<Float>("y", n, -1, 1);

  std::vector<Float> squared(n);
  std::vector<Float> radius(n);
  for (int i = 0; i < n; ++i) {
    squared[i] = x[i] * x[i] + y[i] * y[i];
    radius[i] = sqrt(squared[i]);
  }

  problem.output("radius", radius);
  problem.mistake("radius", squared, "no-root", "These are the squares. Take the root with sqrtf.");
}
