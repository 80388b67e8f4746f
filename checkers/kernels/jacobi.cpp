#include <algorithm>
#include <cmath>

#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

struct Grid {
  size_t nx, ny, sweeps;
  size_t ranksX = 1, ranksY = 1;
};

// A stale value spreads by one cell a sweep, and a program may cut the grid one cell from our cut.
bool nearSeam(size_t position, size_t size, size_t ranks, size_t sweeps) {
  for (size_t rank = 1; rank < ranks; ++rank) {
    const size_t seam = 1 + (size - 2) * rank / ranks;
    if (position + sweeps + 1 >= seam && position <= seam + sweeps) return true;
  }
  return false;
}

std::optional<Diagnosis> explain(const Grid& grid, const std::vector<size_t>& wrong) {
  const auto onBoundary = [&](size_t i) {
    const size_t x = i % grid.nx;
    const size_t y = i / grid.nx;
    return x == 0 || y == 0 || x == grid.nx - 1 || y == grid.ny - 1;
  };
  const auto besideHalo = [&](size_t i) {
    return nearSeam(i % grid.nx, grid.nx, grid.ranksX, grid.sweeps) ||
           nearSeam(i / grid.nx, grid.ny, grid.ranksY, grid.sweeps);
  };
  if (std::any_of(wrong.begin(), wrong.end(), onBoundary)) {
    return Diagnosis{"boundary-changed",
                     "The outer ring changed, but it is the boundary condition.\nDoes the kernel "
                     "skip it? Do both of the grids that you swap hold it?"};
  }
  if (std::all_of(wrong.begin(), wrong.end(), besideHalo)) {
    return Diagnosis{"stale-halo",
                     "Only cells near another rank's part are wrong.\nAre all four halos exchanged "
                     "before every sweep, from the grid that the sweep reads?"};
  }
  return std::nullopt;
}

Problem solve(const Grid& grid, Random& random) {
  const std::vector<double> start = random.values(Type::kDouble, grid.nx * grid.ny, 0, 1);
  std::vector<long double> u(start.begin(), start.end());
  std::vector<long double> next = u;
  const auto cells = static_cast<double>(u.size());
  std::vector<Bound> residuals;
  double error = 0;
  for (size_t sweep = 0; sweep < grid.sweeps; ++sweep) {
    long double squares = 0;
    for (size_t y = 1; y + 1 < grid.ny; ++y) {
      for (size_t i = y * grid.nx + 1; i + 1 < (y + 1) * grid.nx; ++i) {
        next[i] = (u[i - 1] + u[i + 1] + u[i - grid.nx] + u[i + grid.nx]) / 4;
        squares += (next[i] - u[i]) * (next[i] - u[i]);
      }
    }
    u.swap(next);
    // Values stay under 1, and averaging never enlarges an earlier error.
    error += roundingError(Type::kDouble, 5);
    const long double norm = std::sqrt(squares);
    residuals.push_back(Bound::around(
        norm, 2 * error * std::sqrt(cells) + roundingError(Type::kDouble, cells + 3) * norm));
  }
  std::vector<Bound> bounds(u.size());
  for (size_t i = 0; i < u.size(); ++i) bounds[i] = Bound::around(u[i], error);
  return {
      .inputs = {{"u", Type::kDouble, start}},
      .outputs = {{.name = "u",
                   .type = Type::kDouble,
                   .bounds = bounds,
                   .columns = grid.nx,
                   .explain =
                       [grid](const Output&, const std::vector<double>&,
                              const std::vector<size_t>& wrong) { return explain(grid, wrong); }},
                  {.name = "residual",
                   .type = Type::kDouble,
                   .bounds = residuals,
                   .terms = u.size(),
                   .isRootOfSum = true}},
      .ranks = grid.ranksX * grid.ranksY};
}

Grid gridOf(const Arguments& arguments) {
  const Grid grid{arguments.number("-x", kMostValues), arguments.number("-y", kMostValues),
                  arguments.number("-i", kMostRepeats)};
  arguments.limit("x times y", static_cast<double>(grid.nx * grid.ny), kMostValues);
  return grid;
}

Problem pose(const Arguments& arguments, Random& random) {
  return solve(gridOf(arguments), random);
}

Problem poseOverRanks(const Arguments& arguments, Random& random) {
  Grid grid = gridOf(arguments);
  grid.ranksX = arguments.number("-g", 1024, 0);
  grid.ranksY = arguments.number("-g", 1024, 1);
  Problem problem = solve(grid, random);
  problem.usesMpi = true;
  return problem;
}

}  // namespace

// A grid of 3 by 3 has one cell to update.
Kernel jacobiKernel() {
  return {
      .name = "jacobi",
      .cases = {"-x 100 -y 38 -i 5", "-x 3 -y 3 -i 2", "-x 521 -y 19 -i 2", "-x 256 -y 64 -i 1"},
      .largeCase = "-x 4096 -y 4099 -i 6",
      .countedCase = "-x 101 -y 67 -i 1",
      .pose = pose};
}

Kernel jacobiMpiKernel() {
  return {.name = "jacobi-mpi",
          .cases = {"-g 2 2 -x 100 -y 39 -i 4", "-g 1 1 -x 3 -y 3 -i 2", "-g 3 1 -x 211 -y 13 -i 3",
                    "-g 1 2 -x 66 -y 34 -i 2"},
          .largeCase = "-g 2 1 -x 4096 -y 4099 -i 6",
          .countedCase = "-g 2 1 -x 131 -y 67 -i 1",
          .pose = poseOverRanks};
}

}  // namespace checkers
