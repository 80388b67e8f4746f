CUdeviceptr offset(CUdeviceptr base, size_t row, size_t pitch) {
  CUdeviceptr start = base + row * pitch + 4;  // expect: handle-type
  start += pitch;  // expect: handle-type
  const size_t length = start - base;  // expect: handle-type
  const size_t address = start;  // expect: handle-type
  CUdeviceptr none = 0, same = start;
  return same;
}
cudaTextureObject_t joined(unsigned low, unsigned high) {
  return (cudaTextureObject_t)low | (cudaTextureObject_t)high << 32;  // expect: handle-type
}
size_t asNumber(CUdeviceptr pointer) { return pointer; }  // expect: handle-type
// gives: return (hipTextureObject_t)((size_t)(hipTextureObject_t)low | (size_t)(hipTextureObject_t)high << 32);
// gives: { return (size_t)pointer; }
// gives: start = (hipDeviceptr_t)((size_t)base + row * pitch + 4);
// gives: start = (hipDeviceptr_t)((size_t)start + (pitch));
// gives: length = (size_t)start - (size_t)base;
// gives: address = (size_t)start;
// gives: none = 0, same = start;
