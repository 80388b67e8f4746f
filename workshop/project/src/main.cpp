#include <cstdio>

#include "axpy.h"

int main() {
  for (const double value : axpy(2, {1, 2, 3}, {10, 20, 30})) std::printf("%g\n", value);
}
