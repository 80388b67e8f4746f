// Times a copy with two events.
#include "check.h"

float timeUpload(char* frame, const char* source, size_t size) {
  hipEvent_t before, after;
  check(hipEventCreate(&before));
  check(hipEventCreate(&after));

  check(hipEventRecord(before));
  check(hipMemcpyAsync(frame, source, size, hipMemcpyHostToDevice));
  check(hipEventRecord(after));
  check(hipEventSynchronize(after));

  float elapsed;
  check(hipEventElapsedTime(&elapsed, before, after));
  check(hipEventDestroy(before));
  check(hipEventDestroy(after));
  return elapsed;
}

int main() {
  static char source[1920 * 1080];
  char* frame;
  check(hipMalloc(&frame, sizeof source));
  const float elapsed = timeUpload(frame, source, sizeof source);
  assert(elapsed > 0);
  check(hipFree(frame));
}
