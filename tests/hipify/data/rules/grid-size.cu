__global__ void erase();
void run(int blocks) {
  const size_t bytes = size_t{1} << 33;
  const dim3 block(256);
  erase<<<(bytes + 255) / 256, block>>>();  // expect: grid-size
  erase<<<dim3(16777216), 256>>>();  // expect: grid-size
  erase<<<16777215, 256>>>();
  erase<<<blocks, 1024>>>();
}
