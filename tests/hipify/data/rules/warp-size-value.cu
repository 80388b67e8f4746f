__global__ void rows(int* out) { out[threadIdx.x] = blockDim.x * warpSize; }  // expect: warp-size-value
// gives: blockDim.x * 32;
int threads(const cudaDeviceProp& p) { return 4 * p.warpSize; }  // expect: warp-size-value
// gives: return 4 * 32;
cudaDeviceProp* next();
int later() { return next()->warpSize; }  // expect: warp-size-value
// gives: return (void(next()->warpSize), 32);
struct Shape { int warpSize; };
int own(Shape shape, int warpSize) { return shape.warpSize + warpSize; }
// gives: shape.warpSize + warpSize;
void ask(int* size, cudaDeviceAttr which) {
  cudaDeviceGetAttribute(size, cudaDevAttrWarpSize, 0);  // expect: warp-size-value
  cudaDeviceGetAttribute(size, which, 0);
  cudaDeviceGetAttribute(size, cudaDevAttrMaxPitch, 0);
}
// gives: hipify_device_attribute(size, hipDeviceAttributeWarpSize, 0);
// gives: hipify_device_attribute(size, which, 0);
// gives: hipDeviceGetAttribute(size, hipDeviceAttributeMaxPitch, 0);
