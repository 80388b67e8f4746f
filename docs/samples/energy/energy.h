#pragma once

// Adds the squares of `count` samples to `*total`. Both pointers are to device memory.
void addEnergy(const int* samples, int count, int* total);
