#include <nvml.h>
#define NVML_CHECK(call) (void)(call)
void describe(unsigned* value) {
  NVML_CHECK(nvmlInit());
  nvmlDevice_t nvmlGpu;
  nvmlDeviceGetHandleByIndex(0, &nvmlGpu);
  nvmlDeviceGetMaxClockInfo(nvmlGpu, NVML_CLOCK_MEM, value);
  nvmlDeviceGetClockInfo(nvmlGpu, NVML_CLOCK_MEM, value);  // expect: nvml-calls
  nvmlDeviceGetPowerUsage(nvmlGpu, value);                 // expect: nvml-calls
}
// gives: #define nvmlInit() hipInit(0)
// gives: #include <hip/hip_runtime_api.h>
