// The C++ forms of the runtime API. Part of api.h.
#pragma once

#if defined(__HIP_CPU_CHECKS__) && HIPCPU_HAS_BUILTIN(__builtin_dynamic_object_size)
HIPCPU_WRAPPER HIPCPU_NAME(Memcpy)(void* to, const void* from, size_t bytes, HIPCPU_KIND kind) {
  return hipcpu_copy(to, from, bytes, kind, __builtin_dynamic_object_size(to, 0),
                     __builtin_dynamic_object_size(from, 0));
}
#else
HIPCPU_CALL(Memcpy, void* to, const void* from, size_t bytes, HIPCPU_KIND kind);
#endif

template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(Malloc)(T** pointer, size_t bytes) {
  return HIPCPU_NAME(Malloc)((void**)pointer, bytes);
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(MallocManaged)(T** pointer, size_t bytes, unsigned flags = 1) {
  return HIPCPU_NAME(MallocManaged)((void**)pointer, bytes, flags);
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(MallocHost)(T** pointer, size_t bytes, unsigned flags = 0) {
  return HIPCPU_NAME(MallocHost)((void**)pointer, bytes, flags);
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(HostAlloc)(T** pointer, size_t bytes, unsigned flags = 0) {
  return HIPCPU_NAME(HostAlloc)((void**)pointer, bytes, flags);
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(MallocPitch)(T** pointer, size_t* pitch, size_t width, size_t height) {
  return HIPCPU_NAME(MallocPitch)((void**)pointer, pitch, width, height);
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(HostGetDevicePointer)(T** device, void* host, unsigned flags) {
  return HIPCPU_NAME(HostGetDevicePointer)((void**)device, host, flags);
}
#ifdef __HIP_CPU_CUDA__
HIPCPU_WRAPPER cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}
#else
template <typename T>
HIPCPU_WRAPPER hipHostMalloc(T** pointer, size_t bytes, unsigned flags = 0) {
  return hipHostMalloc((void**)pointer, bytes, flags);
}
#endif

namespace hipcpu {

template <typename T, Size kBytes = sizeof(T)>  // NOLINT(bugprone-sizeof-expression)
constexpr Size sizeIfKnown(int) {
  return kBytes;
}
template <typename T>
constexpr Size sizeIfKnown(long) {
  return 0;
}

template <typename T>
const void* symbolAddress(const T& symbol) {
  return noteSymbol((const void*)__builtin_addressof(symbol), sizeIfKnown<T>(0));
}

}  // namespace hipcpu

template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(GetSymbolAddress)(void** pointer, const T& symbol) {
  return HIPCPU_NAME(GetSymbolAddress)(pointer, hipcpu::symbolAddress(symbol));
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(GetSymbolSize)(size_t* bytes, const T& symbol) {
  return HIPCPU_NAME(GetSymbolSize)(bytes, hipcpu::symbolAddress(symbol));
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(MemcpyToSymbol)(const T& symbol, const void* from, size_t bytes,
                                           size_t offset = 0,
                                           HIPCPU_KIND kind = HIPCPU_NAME(MemcpyHostToDevice)) {
  return HIPCPU_NAME(MemcpyToSymbol)(hipcpu::symbolAddress(symbol), from, bytes, offset, kind);
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(MemcpyFromSymbol)(void* to, const T& symbol, size_t bytes,
                                             size_t offset = 0,
                                             HIPCPU_KIND kind = HIPCPU_NAME(MemcpyDeviceToHost)) {
  return HIPCPU_NAME(MemcpyFromSymbol)(to, hipcpu::symbolAddress(symbol), bytes, offset, kind);
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(MemcpyToSymbolAsync)(const T& symbol, const void* from, size_t bytes,
                                                size_t offset = 0,
                                                HIPCPU_KIND kind = HIPCPU_NAME(MemcpyHostToDevice),
                                                HIPCPU_STREAM) {
  return HIPCPU_NAME(MemcpyToSymbolAsync)(hipcpu::symbolAddress(symbol), from, bytes, offset, kind,
                                          stream);
}
template <typename T>
HIPCPU_WRAPPER HIPCPU_NAME(MemcpyFromSymbolAsync)(
    void* to, const T& symbol, size_t bytes, size_t offset = 0,
    HIPCPU_KIND kind = HIPCPU_NAME(MemcpyDeviceToHost), HIPCPU_STREAM) {
  return HIPCPU_NAME(MemcpyFromSymbolAsync)(to, hipcpu::symbolAddress(symbol), bytes, offset, kind,
                                            stream);
}
