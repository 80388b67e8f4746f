// Arrays, and the texture and surface objects that read and write them.
#include "conformance.h"

constexpr int kSamples = 192;

// Prints a hash of what each of 192 threads, whose number is i, reads through `object`.
#define SAMPLE(T, source, ...)                                                       \
  {                                                                                  \
    const auto object = source;                                                      \
    Array<T> out(kSamples);                                                          \
    evaluate<<<2, 96>>>(out.data, [=] __device__(int i) -> T { return __VA_ARGS__; }); \
    show(#__VA_ARGS__, out);                                                         \
  }

// A coordinate from -range to 2 * range, in steps that filtering must round.
__device__ float at(int i, int axis, float range) {
  return (int(scramble(i * 3 + axis) >> 8) % 3072 - 1024) / 1024.0f * range;
}

template <typename T>
std::vector<T> numbers(size_t count) {
  std::vector<T> values(count);
  for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(int(scramble(i) >> 8) % 200 - 100);
  return values;
}

// An array of texels that are made of numbers of type `Part`.
template <typename Texel, typename Part = Texel>
cudaArray_t filled(size_t width, size_t height, size_t depth, unsigned flags = 0) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<Texel>();
  cudaArray_t array = nullptr;
  cudaMalloc3DArray(&array, &format, make_cudaExtent(width, height, depth), flags);
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(width, height ? height : 1, depth ? depth : 1);
  std::vector<Part> values = numbers<Part>(4 * width * copy.extent.height * copy.extent.depth);
  copy.srcPtr = make_cudaPitchedPtr(values.data(), width * sizeof(Texel), width, copy.extent.height);
  copy.dstArray = array;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
  return array;
}

cudaResourceDesc resourceOf(cudaArray_t array) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

cudaTextureDesc sampling(cudaTextureAddressMode mode = cudaAddressModeClamp, bool linear = false, bool normalised = false) {
  cudaTextureDesc description = {};
  for (auto& each : description.addressMode) each = mode;
  description.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
  description.normalizedCoords = normalised;
  return description;
}

cudaTextureObject_t textureOf(cudaResourceDesc resource, cudaTextureDesc description = sampling()) {
  cudaTextureObject_t object = 0;
  cudaCreateTextureObject(&object, &resource, &description, nullptr);
  return object;
}

void modes() {
  const auto line = resourceOf(filled<float>(8, 0, 0));
  const auto plane = resourceOf(filled<float2, float>(8, 4, 0));
  const auto box = resourceOf(filled<float>(4, 8, 2));
  for (const auto mode : {cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder}) {
    for (const int choice : {0, 1, 2, 3}) {
      const cudaTextureDesc how = sampling(mode, choice & 1, choice & 2);
      const float range = how.normalizedCoords ? 1 : 5;
      std::printf("mode %d, filter %d, normalised %d\n", mode, how.filterMode, how.normalizedCoords);
      SAMPLE(float, textureOf(line, how), tex1D<float>(object, at(i, 0, range)));
      SAMPLE(float2, textureOf(plane, how), tex2D<float2>(object, at(i, 0, range), at(i, 1, range)));
      SAMPLE(float, textureOf(box, how), tex3D<float>(object, at(i, 0, range), at(i, 1, range), at(i, 2, range)));
    }
  }
}

void shapes() {
  const cudaTextureDesc smooth = sampling(cudaAddressModeClamp, true, true);
  SAMPLE(float, textureOf(resourceOf(filled<float>(8, 0, 3, cudaArrayLayered)), smooth), tex1DLayered<float>(object, at(i, 0, 1), i % 5));
  SAMPLE(float, textureOf(resourceOf(filled<float>(8, 4, 3, cudaArrayLayered)), smooth), tex2DLayered<float>(object, at(i, 0, 1), at(i, 1, 1), i % 5));
  const cudaTextureDesc sharp = sampling(cudaAddressModeWrap, false, true);
  SAMPLE(float, textureOf(resourceOf(filled<float>(4, 4, 6, cudaArrayCubemap)), sharp), texCubemap<float>(object, at(i, 0, 2) - 1, at(i, 1, 2) - 1, at(i, 2, 2) - 1));
  SAMPLE(float, textureOf(resourceOf(filled<float>(4, 4, 6, cudaArrayCubemap)), sampling(cudaAddressModeWrap, true, true)), texCubemap<float>(object, i % 16 / 8.0f - 0.9375f, -1, i / 16 / 8.0f - 0.9375f));
  SAMPLE(float, textureOf(resourceOf(filled<float>(4, 4, 12, cudaArrayCubemap | cudaArrayLayered)), sharp), texCubemapLayered<float>(object, at(i, 0, 2) - 1, at(i, 1, 2) - 1, at(i, 2, 2) - 1, i % 2));
  SAMPLE(float, textureOf(resourceOf(filled<float>(8, 0, 3, cudaArrayLayered)), sampling(cudaAddressModeBorder, true)), tex1DLayered<float>(object, at(i, 0, 5), i % 5 - 1));
  SAMPLE(float, textureOf(resourceOf(filled<float>(4, 4, 6, cudaArrayCubemap)), smooth), texCubemap<float>(object, i % 16 / 8.0f - 0.9375f, i / 16 / 8.0f - 0.9375f, 1));
  SAMPLE(float, textureOf(resourceOf(filled<float>(4, 4, 6, cudaArrayCubemap)), sampling(cudaAddressModeClamp, false, true)), texCubemap<float>(object, i % 3 - 1, i / 3 % 3 - 1, i / 9 % 2 * 2 - 1));
  SAMPLE(float, textureOf(resourceOf(filled<float>(7, 5, 0)), sampling(cudaAddressModeWrap, true, true)), tex2D<float>(object, at(i, 0, 1), at(i, 1, 1)));
  SAMPLE(float, textureOf(resourceOf(filled<float>(7, 5, 0)), sampling(cudaAddressModeClamp, false, true)), tex2D<float>(object, i % 8 / 7.0f, i / 8 % 6 / 5.0f));
  SAMPLE(int4, textureOf(resourceOf(filled<int4, int>(5, 3, 0, cudaArrayTextureGather))), tex2Dgather<int4>(object, at(i, 0, 4), at(i, 1, 4), i % 4));

  Array<float> memory(4096);
  std::memcpy(memory.data, numbers<float>(4096).data(), 4096 * sizeof(float));
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {memory.data, cudaCreateChannelDesc<float4>(), 100 * sizeof(float4)};
  SAMPLE(float4, textureOf(resource), tex1Dfetch<float4>(object, i - 20));
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {memory.data, cudaCreateChannelDesc<float>(), 5, 3, 512};
  SAMPLE(float, textureOf(resource, sampling(cudaAddressModeClamp, true)), tex2D<float>(object, at(i, 0, 4), at(i, 1, 4)));
  SAMPLE(float, textureOf(resource, sampling(cudaAddressModeWrap, false, true)), tex2D<float>(object, at(i, 0, 1), at(i, 1, 1)));
}

void formats() {
  const auto bytes = resourceOf(filled<uchar4, unsigned char>(16, 0, 0));
  const auto shorts = resourceOf(filled<short>(16, 0, 0));
  SAMPLE(uchar4, textureOf(bytes), tex1D<uchar4>(object, i % 16));
  SAMPLE(int, textureOf(shorts), tex1D<int>(object, i % 16));
  SAMPLE(int4, textureOf(shorts), tex1D<int4>(object, i % 16));
  SAMPLE(float4, textureOf(resourceOf(filled<float2, float>(16, 0, 0))), tex1D<float4>(object, i % 16));
  cudaTextureDesc how = sampling();
  how.readMode = cudaReadModeNormalizedFloat;
  SAMPLE(float4, textureOf(bytes, how), tex1D<float4>(object, i % 16));
  SAMPLE(float, textureOf(shorts, how), tex1D<float>(object, i % 16));
  SAMPLE(float, textureOf(resourceOf(filled<signed char>(16, 0, 0)), how), tex1D<float>(object, i % 16));
  how.filterMode = cudaFilterModeLinear;
  SAMPLE(int, textureOf(bytes, how), int(tex1D<float4>(object, i / 8.0f).y * 255 + 0.4375f));
  how = sampling(cudaAddressModeBorder, true);
  how.borderColor[0] = 7;
  SAMPLE(float, textureOf(resourceOf(filled<float>(4, 0, 0)), how), tex1D<float>(object, at(i, 0, 4)));

  const cudaChannelFormatDesc half = cudaCreateChannelDescHalf();
  cudaArray_t halves;
  cudaMallocArray(&halves, &half, 16);
  cudaMemcpy2DToArray(halves, 0, 0, numbers<unsigned char>(32).data(), 32, 32, 1, cudaMemcpyHostToDevice);
  SAMPLE(float, textureOf(resourceOf(halves)), fminf(tex1D<float>(object, i % 16), 1e9f));
}

void copies() {
  cudaArray_t plane = filled<int>(6, 5, 0), other = filled<int>(7, 7, 0), box = filled<short>(5, 4, 3);
  int host[49] = {};
  CODE(cudaMemcpy2DToArray(plane, 8, 1, numbers<int>(20).data(), 16, 12, 3, cudaMemcpyHostToDevice));
  CODE(cudaMemcpy2DArrayToArray(other, 4, 2, plane, 8, 0, 16, 4));
  CODE(cudaMemcpy2DFromArray(host, 28, other, 0, 0, 28, 7, cudaMemcpyDeviceToHost));
  show("2-D", host, sizeof host);
  CODE(cudaMemcpyToArray(plane, 8, 1, host, 48, cudaMemcpyHostToDevice));
  CODE(cudaMemcpyFromArray(host, plane, 4, 0, 100, cudaMemcpyDeviceToHost));
  show("rows", host, sizeof host);
  cudaMemcpy3DParms copy = {};
  copy.srcArray = box;
  copy.srcPos = make_cudaPos(1, 2, 1);
  copy.dstPtr = make_cudaPitchedPtr(host, 12, 6, 3);
  copy.dstPos = make_cudaPos(2, 1, 0);
  copy.extent = make_cudaExtent(3, 2, 2);
  copy.kind = cudaMemcpyDeviceToHost;
  CODE(cudaMemcpy3D(&copy));
  show("3-D", host, sizeof host);
  cudaMemcpy3DParms back = {};
  back.srcPtr = copy.dstPtr;
  back.srcPos = make_cudaPos(1, 1, 0);
  back.dstArray = box;
  back.dstPos = make_cudaPos(2, 2, 1);
  back.extent = copy.extent;
  back.kind = cudaMemcpyHostToDevice;
  CODE(cudaMemcpy3D(&back));
  SAMPLE(short, textureOf(resourceOf(box)), tex3D<short>(object, i % 5, i / 5 % 4, i / 20));
  copy.srcPos.x = 3;
  CODE(cudaMemcpy3D(&copy));
  CODE(cudaMemcpy2DToArray(plane, 16, 0, host, 12, 12, 1, cudaMemcpyHostToDevice));
  CODE(cudaMemcpy2DToArray(plane, 0, 4, host, 12, 12, 2, cudaMemcpyHostToDevice));

  cudaChannelFormatDesc format;
  cudaExtent extent;
  unsigned flags;
  CODE(cudaArrayGetInfo(&format, &extent, &flags, plane));
  std::printf("%d %d %d, %zu %zu %zu, %u\n", format.x, format.y, format.f, extent.width, extent.height, extent.depth, flags);
  CODE(cudaFreeArray(plane));
  CODE(cudaFreeArray(nullptr));
}

void surfaces() {
  const auto surfaceOf = [](cudaArray_t array) {
    const cudaResourceDesc resource = resourceOf(array);
    cudaSurfaceObject_t object = 0;
    cudaCreateSurfaceObject(&object, &resource);
    return object;
  };
  constexpr unsigned kFlags = cudaArraySurfaceLoadStore;
  const auto line = surfaceOf(filled<short>(100, 0, 0, kFlags));
  const auto plane = surfaceOf(filled<float2, float>(12, 10, 0, kFlags));
  const auto box = surfaceOf(filled<int>(4, 6, 8, kFlags));
  const auto layers = surfaceOf(filled<int>(4, 6, 8, kFlags | cudaArrayLayered));
  SAMPLE(int, line, (surf1Dwrite(short(i), object, i * 4, cudaBoundaryModeZero), 0));
  SAMPLE(short, line, surf1Dread<short>(object, i * 2 - 20, cudaBoundaryModeClamp));
  SAMPLE(int, plane, (surf2Dwrite(make_float2(i, -i), object, i % 16 * 8, i / 16 * 2, cudaBoundaryModeZero), 0));
  SAMPLE(float2, plane, surf2Dread<float2>(object, i % 16 * 8 - 8, i / 16 - 1, cudaBoundaryModeZero));
  SAMPLE(float2, plane, surf2Dread<float2>(object, i % 16 * 8 - 8, i / 16 - 1, cudaBoundaryModeClamp));
  SAMPLE(int, box, (surf3Dwrite(i * i, object, i % 4 * 4, i / 4 % 6, i / 24), 0));
  SAMPLE(int, box, surf3Dread<int>(object, i / 48 * 4, i / 8 % 6, i % 8));
  SAMPLE(int, layers, (surf2DLayeredwrite(i * i, object, i % 4 * 4, i / 4 % 6, i / 24), 0));
  SAMPLE(int, layers, surf2DLayeredread<int>(object, i / 48 * 4, i / 8 % 6, i % 8));
  CODE(cudaDestroySurfaceObject(line));
}

void refusals() {
  const cudaChannelFormatDesc single = cudaCreateChannelDesc<float>();
  const cudaChannelFormatDesc triple = cudaCreateChannelDesc(32, 32, 32, 0, cudaChannelFormatKindFloat);
  const cudaChannelFormatDesc wide = cudaCreateChannelDesc<double>();
  cudaArray_t array;
  CODE(cudaMallocArray(&array, &triple, 4, 4));
  CODE(cudaMallocArray(&array, &wide, 4, 4));
  CODE(cudaMallocArray(&array, &single, 1 << 20, 4));
  CODE(cudaMalloc3DArray(&array, &single, make_cudaExtent(4, 0, 4)));
  CODE(cudaMalloc3DArray(&array, &single, make_cudaExtent(4, 5, 6), cudaArrayCubemap));
  cudaTextureObject_t object;
  cudaResourceDesc integers = resourceOf(filled<int>(4, 4, 0));
  cudaTextureDesc linear = sampling(cudaAddressModeClamp, true), plain = sampling(), scaled = plain;
  scaled.readMode = cudaReadModeNormalizedFloat;
  CODE(cudaCreateTextureObject(&object, &integers, &linear, nullptr));
  CODE(cudaCreateTextureObject(&object, &integers, &scaled, nullptr));
  cudaResourceDesc floats = resourceOf(filled<float>(4, 4, 0));
  CODE(cudaCreateTextureObject(&object, &floats, &scaled, nullptr));
  cudaSurfaceObject_t surface;
  CODE(cudaCreateSurfaceObject(&surface, &integers));
  Array<float> memory(4096);
  cudaResourceDesc misaligned = {}, oddPitch = {};
  misaligned.resType = cudaResourceTypeLinear;
  misaligned.res.linear = {memory.data + 1, single, 64};
  CODE(cudaCreateTextureObject(&object, &misaligned, &plain, nullptr));
  oddPitch.resType = cudaResourceTypePitch2D;
  oddPitch.res.pitch2D = {memory.data, single, 5, 3, 20};
  CODE(cudaCreateTextureObject(&object, &oddPitch, &plain, nullptr));
  CODE(cudaCreateSurfaceObject(&surface, &oddPitch));
  CODE(cudaDestroyTextureObject(0));
  CODE(cudaDestroyTextureObject(textureOf(integers)));
}

int main() {
  modes();
  shapes();
  formats();
  copies();
  surfaces();
  refusals();
}
