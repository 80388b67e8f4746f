#include <cmath>

#include "checkers/kernels/kernels.h"

namespace checkers {
namespace {

constexpr double kTimeStep = 0.01F;
constexpr double kSofteningSquared = 0.01F;
// A body is x, y, z, mass, vx, vy, vz.
constexpr size_t kMembers = 7;
constexpr size_t kMass = 3;
constexpr size_t kVelocity = 4;
// Roundings in one pair's pull, with a reciprocal square root that is 2 ulp off.
constexpr double kPairRoundings = 34;

double positionError(const Bound* body) {
  return body[0].tolerance + body[1].tolerance + body[2].tolerance;
}

// Each value carries a running bound on how far a float program can have drifted from it.
void accelerate(std::vector<Bound>& bodies, size_t i) {
  const size_t n = bodies.size() / kMembers;
  Bound* self = &bodies[i * kMembers];
  double pull[3] = {};
  double magnitude[3] = {};
  double drift = 0;
  for (size_t j = 0; j < n; ++j) {
    if (j == i) continue;
    const Bound* other = &bodies[j * kMembers];
    const double d[3] = {other[0].value - self[0].value, other[1].value - self[1].value,
                         other[2].value - self[2].value};
    const double squared = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + kSofteningSquared;
    const double strength = other[kMass].value / (squared * std::sqrt(squared));
    for (int axis = 0; axis < 3; ++axis) {
      pull[axis] += strength * d[axis];
      magnitude[axis] += strength * std::fabs(d[axis]);
    }
    // The pull's derivative by position is at most twice its strength.
    drift += 2 * strength * (positionError(self) + positionError(other));
  }
  const double error = roundingError(Type::kFloat, static_cast<double>(n) + kPairRoundings);
  for (int axis = 0; axis < 3; ++axis) {
    Bound& velocity = self[kVelocity + axis];
    velocity.tolerance +=
        kTimeStep * drift + error * (std::fabs(velocity.value) + kTimeStep * magnitude[axis]);
    velocity.value += kTimeStep * pull[axis];
  }
}

void move(Bound* body) {
  for (int axis = 0; axis < 3; ++axis) {
    const Bound& velocity = body[kVelocity + axis];
    const double step = kTimeStep * velocity.value;
    body[axis].tolerance +=
        kTimeStep * velocity.tolerance +
        roundingError(Type::kFloat, 2) * (std::fabs(body[axis].value) + std::fabs(step));
    body[axis].value += step;
  }
}

Problem pose(const Arguments& arguments, Random& random) {
  // The bound grows with n, and passes 0.4% of a velocity here.
  const size_t n = arguments.number("-n", 65536);
  const size_t steps = arguments.number("-i", 10);
  std::vector<double> start;
  const double mass = 1.0 / static_cast<double>(n);
  for (size_t i = 0; i < n; ++i) {
    // Slow bodies, so that one step's pull shows in the velocity.
    for (const auto& part : {random.values(Type::kFloat, 3, -1, 1),
                             random.values(Type::kFloat, 1, 0.5 * mass, 1.5 * mass),
                             random.values(Type::kFloat, 3, -0.01, 0.01)}) {
      start.insert(start.end(), part.begin(), part.end());
    }
  }
  std::vector<Bound> bodies(start.size());
  for (size_t i = 0; i < start.size(); ++i) bodies[i].value = start[i];
  for (size_t step = 0; step < steps; ++step) {
    for (size_t i = 0; i < n; ++i) accelerate(bodies, i);
    for (size_t i = 0; i < n; ++i) move(&bodies[i * kMembers]);
  }
  return {.inputs = {{"bodies", Type::kFloat, start}},
          .outputs = {{.name = "bodies",
                       .type = Type::kFloat,
                       .bounds = bodies,
                       .members = {"x", "y", "z", "mass", "vx", "vy", "vz"}}}};
}

}  // namespace

Kernel nbodyKernel() {
  return {.name = "nbody",
          .cases = {"-n 600 -i 1", "-n 1 -i 1", "-n 131 -i 3", "-n 512 -i 1"},
          .largeCase = "-n 16411 -i 2",
          .countedCase = "-n 131 -i 1",
          .pose = pose};
}

}  // namespace checkers
