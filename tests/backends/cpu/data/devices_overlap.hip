// `devices_overlap HOW` launches 64 threads on each of two devices.
#include <hip/hip_runtime.h>

#include <string>
#include <thread>

__global__ void idle() {}

int main(int, char** argv) {
  const std::string how = argv[1];
  hipEvent_t done;
  hipEventCreate(&done);
  const auto launch = [&](int device) {
    hipSetDevice(how == "one-device" ? 0 : device);
    if (how == "stream-waits" && device == 1) hipStreamWaitEvent(nullptr, done);
    idle<<<1, 64>>>();
    if (device == 0) hipEventRecord(done, nullptr);
    if (how == "host-waits" || how == "own-threads") hipDeviceSynchronize();
  };
  if (how == "own-threads") {
    std::thread first(launch, 0);
    launch(1);
    first.join();
  } else {
    launch(0);
    launch(1);
  }
}
