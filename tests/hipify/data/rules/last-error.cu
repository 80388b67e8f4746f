__global__ void step();
#define CHECK() (void)cudaGetLastError()
void finish() { cudaDeviceSynchronize(); cudaPeekAtLastError(); }
void direct(bool flag) {
  if (flag) step<<<1, 1>>>(); else step<<<2, 1>>>();
  printf("launched");
  cudaGetLastError();
  cudaDeviceSynchronize();
  cudaGetLastError();
}
void late() {
  step<<<1, 1>>>();
  cudaDeviceSynchronize();
  cudaGetLastError();  // expect: last-error
  step<<<1, 1>>>();
  CHECK();
  step<<<1, 1>>>();
  finish();  // expect: last-error
}
