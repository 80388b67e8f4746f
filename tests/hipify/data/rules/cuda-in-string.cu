void* load(const char* name) { return dlopen(name, RTLD_NOW); }  // expect: cuda-in-string
void open() {
  void* driver = load("libcuda.so.1");
  dlsym(driver, "cuInit");  // expect: cuda-in-string
  dlsym(dlopen("libz.so.1", RTLD_NOW), "zlibVersion");
}
void watch() {
  const char* command = "nvidia-smi -q";
  popen(command, "r");  // expect: cuda-in-string
  system("date");
  std::system("nvidia-smi -L");  // expect: cuda-in-string
}
void compile(nvrtcProgram program, const char* fromFile, CUmodule* module) {
  const char* plain = "__global__ void k(int* p) { p[threadIdx.x] = 1; }";
  nvrtcCreateProgram(&program, plain, "k", 0, 0, 0);
  nvrtcCreateProgram(&program, "__global__ void k() { __syncwarp(); }", "k", 0, 0, 0);  // expect: cuda-in-string
  nvrtcCreateProgram(&program, fromFile, "k", 0, 0, 0);  // expect: cuda-in-string
  const char* portable[] = {"-DN=4"};
  const char* nvidia[] = {"--gpu-architecture=compute_80"};
  nvrtcCompileProgram(program, 1, portable);
  nvrtcCompileProgram(program, 1, nvidia);  // expect: cuda-in-string
  cuModuleLoad(module, "kernel.ptx");  // expect: cuda-in-string
}
void compileMore(nvrtcProgram program) {
  const std::string raw = R"(#include <cuda_fp16.h>
__global__ void k(__nv_half* p) {})";
  nvrtcCreateProgram(&program, raw.c_str(), "k", 0, 0, 0);  // expect: cuda-in-string
  const char* lines = "__global__ void k(int* p) {\n"
                      "  *p = __shfl_xor_sync(0xffffffff, '\"', 1);\n}\n";
  nvrtcCreateProgram(&program, lines, "k", 0, 0, 0);  // expect: cuda-in-string
}
// fixed: raw = R"hip(__global__ void k(__half* p) {})hip";
// fixed: "  *p = __shfl_xor('\"', 1, 32);
// fixed: "__global__ void k() { hipify_syncwarp(); }", "k"
// fixed: hipify_compile_program(program, 1,
// gives: "__global__ void k() { __syncwarp(); }", "k"
