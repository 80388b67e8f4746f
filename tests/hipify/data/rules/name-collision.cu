__device__ float atomicMax(float* address, float value) { return 0; }  // expect: name-collision
__device__ short atomicMin(short* address, short value) { return 0; }
const int MASK1 = 1;  // expect: name-collision
__global__ void k(float* f, int* i) { atomicMax(f, 1.F), atomicMax(i, 1), atomicMin(i, 1); }
void check(cudaError_t status, int line) {}
void check(CUresult result, int line) {}  // expect: name-collision
void check(CUresult result) {}
// gives: #undef MASK1
// gives: __device__ float own_atomicMax(float* address
// gives: own_atomicMax(f, 1.F), own_atomicMax(i, 1), atomicMin(i, 1);
// gives:   return atomicMax(address, value);
