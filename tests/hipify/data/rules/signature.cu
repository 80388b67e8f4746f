void calls(cudaEvent_t event, cudaGraph_t graph, cudaGraphExec_t run, CUcontext context) {
  cudaFuncSetCacheConfig(stage<8, 16>, cudaFuncCachePreferL1);
  cudaEventCreate(&event, cudaEventDisableTiming);
  cudaGraphInstantiate(&run, graph);
  cuCtxCreate(&context, nullptr, 0, 1);  // expect: changed-result
  cudaGraphAddDependencies(graph, from, to, edges, 1);  // expect: signature
}
// gives: hipFuncSetCacheConfig(reinterpret_cast<const void*>(stage<8, 16>), hipFuncCachePreferL1);
// gives: hipEventCreateWithFlags(&event, hipEventDisableTiming);
// gives: hipGraphInstantiateWithFlags(&run, graph, 0);
// gives: hipify_create_context(&context, 0, 1);
void CUDART_CB callback(cudaArray_t array) {
  cudaMalloc3DArray(&array, &format, extent);
  surf2Dwrite(1.F, surface, x, y, cudaBoundaryModeTrap);
  __ffsll(word);  // expect: changed-result
}
// gives: void callback(
// gives: hipMalloc3DArray(&array, &format, extent, 0);
// gives: surf2Dwrite(1.F, surface, x, y);
// gives: int(__ffsll(static_cast<long long>(word)));
#define VECTORS x, 1, y, 1
void swap() { cublasSswap(handle, n, VECTORS); }
void upload(const float* fixed) {
  cuMemcpyHtoD(to, fixed, 4);
  cublasGemmEx(h, n, n, 1, 1, 1, x, a, t, 1, b, t, 1, y, c, CUDA_R_16F, 1,  CUDA_R_32F, algo);
}
// gives: hipMemcpyHtoD(to, (void*)(fixed), 4);
// gives: HIP_R_16F, 1,  HIPBLAS_COMPUTE_32F, algo);
