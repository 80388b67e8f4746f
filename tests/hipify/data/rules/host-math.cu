float scale(float x) { return rsqrtf(x); }  // expect: host-math
double quantile(double p) { return normcdfinv(p); }  // expect: host-math
__device__ float onDevice(float x) { return rsqrtf(x); }
// gives: return hipify_rsqrt<float>(x);
// gives: onDevice(float x) { return rsqrtf(x); }
