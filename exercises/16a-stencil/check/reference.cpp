// The blur, computed serially.
#include "checkers/reference/reference.h"

#include <algorithm>

void reference::listCases(Cases& cases) {
  cases.small = {"-x 70 -y 21 -i 1", "-x 1 -y 1 -i 1", "-x 3 -y 67 -i 2", "-x 64 -y 32 -i 1"};
  cases.counted = "-x 128 -y 64 -i 1";
  cases.large = "-x 2048 -y 2047 -i 10";
}

void reference::compute(Problem& problem) {
  constexpr int kRadius = 2;
  constexpr int kSide = 2 * kRadius + 1;
  const int nx = problem.option("-x");
  const int ny = problem.option("-y");
  const std::vector<Float> image =
      problem.input<Float>("image", static_cast<size_t>(nx) * ny, 0, 1);

  std::vector<Float> blurred;
  for (int y = 0; y < ny; ++y) {
    for (int x = 0; x < nx; ++x) {
      Float sum = 0;
      for (int row = y - kRadius; row <= y + kRadius; ++row) {
        for (int column = x - kRadius; column <= x + kRadius; ++column) {
          sum += image[std::clamp(row, 0, ny - 1) * nx + std::clamp(column, 0, nx - 1)];
        }
      }
      blurred.push_back(sum / (kSide * kSide));
    }
  }
  problem.outputMatrix("blurred", blurred, nx);
}
