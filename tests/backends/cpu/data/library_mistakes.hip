// `library_mistakes NAME` makes one mistake with BLAS or a texture, at the line that is marked
// "expect NAME: ID". With another name, it makes none.
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>

#include <string>

__global__ void sample(float* out, hipTextureObject_t texture) {
  *out = tex2D<float>(texture, 1, 1);  // expect unwrittenArray: uninitialised-device-memory; freedArray: use-after-free; destroyedTexture noTexture sampledLinear: invalid-texture
}
__global__ void fetch(float* out, hipTextureObject_t texture) {
  *out = tex1Dfetch<float>(texture, 20);  // expect longTexture: out-of-bounds
}
__global__ void store(hipSurfaceObject_t surface) {
  surf2Dwrite(1.0f, surface, threadIdx.x, 0);  // expect surfaceIndex: misaligned-access
}

#define MISTAKE(name) if (std::string(argv[1]) == #name)

int main(int, char** argv) {
  float host[16] = {}, *a, *fresh, *managed;
  const float one = 1, zero = 0;
  hipMalloc(&a, sizeof host);
  hipMalloc(&fresh, sizeof host);
  hipMallocManaged(&managed, sizeof host);
  hipMemset(a, 0, sizeof host);
  hipStream_t stream;
  hipStreamCreateWithFlags(&stream, hipStreamNonBlocking);
  hipblasHandle_t handle;
  hipblasCreate(&handle);
  hipDeviceSynchronize();
  const hipblasOperation_t plain = HIPBLAS_OP_N;

  MISTAKE(hostVector) hipblasSaxpy(handle, 16, &one, host, 1, a, 1);  // expect hostVector: host-memory-in-kernel
  MISTAKE(nullVector) hipblasSaxpy(handle, 16, &one, nullptr, 1, a, 1);  // expect nullVector: null-pointer
  MISTAKE(longStep) hipblasSscal(handle, 16, &one, a, 2);  // expect longStep: out-of-bounds
  MISTAKE(longColumns) hipblasSgemm(handle, plain, plain, 4, 4, 4, &one, a, 5, a, 4, &zero, fresh, 4);  // expect longColumns: out-of-bounds
  MISTAKE(longBatch) hipblasSgemmStridedBatched(handle, plain, plain, 2, 2, 2, &one, a, 2, 0, a, 2, 0, &zero, fresh, 2, 4, 5);  // expect longBatch: out-of-bounds
  MISTAKE(addedToUnwritten) hipblasSgemm(handle, plain, plain, 4, 4, 4, &one, a, 4, a, 4, &one, fresh, 4);  // expect addedToUnwritten: uninitialised-device-memory
  MISTAKE(hostList) hipblasSgemmBatched(handle, plain, plain, 4, 4, 4, &one, &a, 4, &a, 4, &zero, &fresh, 4, 1);  // expect hostList: host-memory-in-kernel
  MISTAKE(deviceAlpha) hipblasSscal(handle, 16, a, a, 1);  // expect deviceAlpha: device-memory-on-host
  MISTAKE(longVectorCopy) hipblasSetVector(16, sizeof(float), host, 1, a, 2);  // expect longVectorCopy: copy-size
  MISTAKE(hostResult) {
    hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE);
    hipblasSnrm2(handle, 16, a, 1, host);  // expect hostResult: host-memory-in-kernel
  }
  MISTAKE(earlyResult) {
    hipblasScopy(handle, 16, a, 1, managed, 1);
    return managed[3];  // expect earlyResult: missing-synchronisation
  }
  MISTAKE(otherStream) {
    hipMemsetAsync(fresh, 0, sizeof host, stream);
    hipblasSaxpy(handle, 16, &one, fresh, 1, a, 1);  // expect otherStream: missing-synchronisation
  }

  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  hipResourceDesc resource = {}, linear = {};
  hipMallocArray(&resource.res.array.array, &format, 4, 4, hipArraySurfaceLoadStore);
  const hipArray_t array = resource.res.array.array;
  linear.resType = hipResourceTypeLinear;
  linear.res.linear = {a, format, 2 * sizeof host};
  const hipTextureDesc sampling = {};
  hipTextureObject_t texture, line;
  hipSurfaceObject_t surface;
  hipCreateTextureObject(&texture, &resource, &sampling, nullptr);
  hipCreateTextureObject(&line, &linear, &sampling, nullptr);
  hipCreateSurfaceObject(&surface, &resource);

  MISTAKE(unwrittenArray) sample<<<1, 1>>>(a, texture);
  MISTAKE(noTexture) sample<<<1, 1>>>(a, nullptr);
  MISTAKE(sampledLinear) sample<<<1, 1>>>(a, line);
  MISTAKE(longTexture) fetch<<<1, 1>>>(a, line);
  MISTAKE(surfaceIndex) store<<<1, 4>>>(surface);
  MISTAKE(wideCopy) hipMemcpy2DToArray(array, 4, 0, host, 16, 16, 1, hipMemcpyHostToDevice);  // expect wideCopy: copy-size
  hipDeviceSynchronize();
  hipFreeArray(array);
  MISTAKE(freedArray) sample<<<1, 1>>>(a, texture);
  MISTAKE(freedTwice) hipFreeArray(array);  // expect freedTwice: invalid-free
  hipDestroyTextureObject(texture);
  MISTAKE(destroyedTexture) sample<<<1, 1>>>(a, texture);
  hipblasDestroy(handle);
  for (float* memory : {a, fresh, managed}) hipFree(memory);
}
