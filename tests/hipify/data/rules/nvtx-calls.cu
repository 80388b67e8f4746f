#include <nvtx3/nvToolsExt.h>
void step(cudaStream_t stream) {
  NVTX3_FUNC_RANGE();
  nvtxEventAttributes_t event = {0};
  nvtxRangePushEx(&event);             // expect: nvtx-calls
  nvtxNameCudaStreamA(stream, "main");  // expect: nvtx-calls
  nvtx3::scoped_range inner{"inner"};
  nvtx3::rgb colour{1, 2, 3};  // expect: nvtx-calls
  nvtxRangePushW(L"wide");     // expect: unsupported-api
  nvtxRangePop();
}
// gives: #define nvtxRangePushEx(event) roctxRangePushA(
// gives: struct scoped_range
// gives: roctxRangePop();\n}
