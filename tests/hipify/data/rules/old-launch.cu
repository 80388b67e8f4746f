void run(CUfunction kernel, float* data) {
  cuFuncSetBlockShape(kernel, 64, 1, 1);       // expect: old-launch
  cuParamSetv(kernel, 0, &data, sizeof data);  // expect: old-launch
  cuLaunchGrid(kernel, 8, 1);                  // expect: old-launch
}
// gives: inline hipError_t cuLaunchGrid(
// gives: void run(hipFunction_t kernel
