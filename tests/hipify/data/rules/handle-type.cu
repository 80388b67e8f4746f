CUdeviceptr offset(CUdeviceptr base, size_t row, size_t pitch) {
  CUdeviceptr start = base + row * pitch + 4;  // expect: handle-type
  start += pitch;  // expect: handle-type
  const size_t length = start - base;  // expect: handle-type
  const size_t address = start;  // expect: handle-type
  CUdeviceptr none = 0, same = start;
  return same;
}
// gives: start = (hipDeviceptr_t)((size_t)base + row * pitch + 4);
// gives: start = (hipDeviceptr_t)((size_t)start + (pitch));
// gives: length = (size_t)start - (size_t)base;
// gives: address = (size_t)start;
// gives: none = 0, same = start;
