__global__ void parent(const __grid_constant__ int n) {  // expect: unsupported-feature
  child<<<1, n>>>();                                     // expect: unsupported-feature
}
surface<void, 2> image;  // expect: unsupported-feature
void host(int texture, int cuda) { child<<<1, texture < cuda>>>(); }
// gives: parent(const  int n)
