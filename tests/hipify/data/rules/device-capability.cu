struct Version { int major, minor; };
bool hopper(const cudaDeviceProp& gpu, Version own) {
  printf("%d.%d", gpu.major, gpu.minor);
  const int shown = gpu.major * 10 + gpu.minor;
  std::cout << "sm_" << shown;
  int version = 0, printed = 0, major = 0;
  cudaRuntimeGetVersion(&version);  // expect: device-capability
  cudaDriverGetVersion(&printed);
  printf("%d", printed / 1000);
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);  // expect: device-capability
  if (own.major > 1 || version < 11000 || major < 7) return false;
  return gpu.major >= 9;  // expect: device-capability
}
