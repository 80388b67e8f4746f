#include "conformance.h"

#define ATTRIBUTE(name) attribute(#name, cudaDevAttr##name)

void attribute(const char* name, cudaDeviceAttr which) {
  int value = -1;
  cudaDeviceGetAttribute(&value, which, 0);
  std::printf("%s, number %d: %d\n", name, which, value);
}

// Only what an A100 and an H100 have in common.
int main() {
  cudaDeviceProp p;
  CODE(cudaGetDeviceProperties(&p, 0));
  std::printf("%d %d %d %d\n", p.cooperativeLaunch, p.memoryPoolsSupported, p.streamPrioritiesSupported, p.hostRegisterSupported);
  std::printf("%zu %zu %zu %zu\n", p.textureAlignment, p.texturePitchAlignment, p.surfaceAlignment, p.reservedSharedMemPerBlock);
  const int* limits = p.maxTexture2D;
  std::printf("texture and surface limits: %d %d %d", p.maxTexture1D, p.maxTexture1DMipmap, limits[0]);
  for (int number = cudaDevAttrMaxTexture1DWidth; number <= cudaDevAttrMaxTexture2DMipmappedHeight; ++number) {
    int value = -1;
    if ((number > 29 && number < 42) || number == 44 || number == cudaDevAttrPciDomainId) continue;
    cudaDeviceGetAttribute(&value, static_cast<cudaDeviceAttr>(number), 0);
    std::printf(" %d", value);
  }
  std::printf("\n");
  ATTRIBUTE(WarpSize), ATTRIBUTE(MaxBlockDimZ), ATTRIBUTE(CooperativeLaunch), ATTRIBUTE(MemoryPoolsSupported);
  ATTRIBUTE(GlobalL1CacheSupported), ATTRIBUTE(ComputePreemptionSupported), ATTRIBUTE(MaxBlocksPerMultiprocessor);

  int value = -1;
  char bus[20];
  CODE(cudaDeviceGetAttribute(&value, static_cast<cudaDeviceAttr>(0), 0));
  CODE(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0));
  CODE(cudaChooseDevice(&value, &p));
  CODE(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
  CODE(cudaDeviceGetByPCIBusId(&value, bus));
  std::printf("device %d\n", value);
  CODE(cudaDeviceGetByPCIBusId(&value, "0000:00:1f.0"));

  unsigned flags = 0;
  cudaFuncCache cache;
  CODE(cudaGetDeviceFlags(&flags));
  std::printf("flags %u\n", flags);
  CODE(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  CODE(cudaGetDeviceFlags(&flags));
  CODE(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
  CODE(cudaDeviceGetCacheConfig(&cache));
  std::printf("flags %u, cache %d\n", flags, cache);

  std::vector<char> texts;
  for (int code = 0; code < 1100; ++code) {
    for (const char* text : {cudaGetErrorName(cudaError_t(code)), cudaGetErrorString(cudaError_t(code))})
      texts.insert(texts.end(), text, text + std::strlen(text));
  }
  show("names and texts of errors", texts.data(), texts.size());
}
