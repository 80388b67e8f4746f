// `overlap HOW` sends two chunks of 100 bytes to the device and back, each in a stream of its own.
#include <hip/hip_runtime.h>

#include <string>

int main(int, char** argv) {
  const std::string how = argv[1];
  char *pinned, *device, pageable[200] = {};
  hipHostMalloc(&pinned, 200);
  hipMalloc(&device, 200);
  memset(pinned, 0, 200);
  hipStream_t streams[2];
  for (hipStream_t& stream : streams) hipStreamCreate(&stream);
  hipEvent_t done;
  hipEventCreate(&done);

  char* host = how == "pageable" ? pageable : pinned;
  for (int i = 0; i < 2; ++i) {
    hipMemcpyAsync(device + 100 * i, host + 100 * i, 100, hipMemcpyHostToDevice, streams[i]);
    hipMemcpyAsync(host + 100 * i, device + 100 * i, 100, hipMemcpyDeviceToHost, streams[i]);
    hipEventRecord(done, streams[i]);
    if (how == "stream-waits") hipStreamWaitEvent(streams[1], done);
    if (how == "host-waits") hipEventSynchronize(done);
    if (how == "default-stream") hipEventRecord(done, nullptr);
  }
  hipFree(device);
  hipHostFree(pinned);
}
