// Two floats, x and y, on which arithmetic works side by side. An MI250X does both halves in one
// packed instruction, and reaches its FP32 peak in no other way.
#pragma once

#include "harness_device.h"

#ifdef __AMDGCN__
using FloatPair = float __attribute__((ext_vector_type(2)));
#else
struct FloatPair {
  float x, y;

  __device__ FloatPair operator+(FloatPair b) const { return {x + b.x, y + b.y}; }
  __device__ FloatPair operator-(FloatPair b) const { return {x - b.x, y - b.y}; }
  __device__ FloatPair operator*(FloatPair b) const { return {x * b.x, y * b.y}; }
  __device__ void operator+=(FloatPair b) { *this = *this + b; }
};
#endif

__device__ inline FloatPair both(float value) { return FloatPair{value, value}; }
