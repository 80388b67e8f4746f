// Records the work for one frame as a graph, and replays it for each frame.
#include "check.h"

__global__ void draw(int* frame) { frame[threadIdx.x] += threadIdx.x; }
__global__ void expose(const int* frame, int* film) {
  film[threadIdx.x] += frame[threadIdx.x];
}

int main() {
  const size_t size = 256 * sizeof(int);
  int *frame, *film;
  check(hipMalloc(&frame, size));
  check(hipMallocManaged(&film, size));
  for (int p = 0; p < 256; ++p) film[p] = 0;
  hipStream_t camera;
  check(hipStreamCreate(&camera));
  hipGraph_t recipe;
  hipGraphExec_t shot;

  check(hipStreamBeginCapture(camera, hipStreamCaptureModeGlobal));
  check(hipMemsetAsync(frame, 0, size, camera));  // Recorded, and not run.
  draw<<<1, 256, 0, camera>>>(frame);
  expose<<<1, 256, 0, camera>>>(frame, film);
  check(hipStreamEndCapture(camera, &recipe));

  check(hipGraphInstantiateWithFlags(&shot, recipe, 0));  // Slow: do it once.
  for (int take = 0; take < 24; ++take) check(hipGraphLaunch(shot, camera));

  check(hipStreamSynchronize(camera));
  for (int p = 0; p < 256; ++p) assert(film[p] == 24 * p);
  check(hipGraphExecDestroy(shot));
  check(hipGraphDestroy(recipe));
  check(hipStreamDestroy(camera));
  check(hipFree(frame));
  check(hipFree(film));
}
