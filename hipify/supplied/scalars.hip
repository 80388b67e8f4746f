// Integer, memory and timing intrinsics, and one type.
#include <hip/hip_runtime.h>

// hipify_context_parameters: what CUDA 13 passes to cuCtxCreate. HIP has none to set.
struct hipify_context_parameters {};

// hipify_dp4a: adds the products of four pairs of bytes.
__device__ inline int hipify_dp4a(int a, int b, int sum) {
  for (int shift = 0; shift < 32; shift += 8) {
    sum = static_cast<unsigned>(sum) +
          static_cast<signed char>(a >> shift) * static_cast<signed char>(b >> shift);
  }
  return sum;
}
__device__ inline unsigned hipify_dp4a(unsigned a, unsigned b, unsigned sum) {
  for (int shift = 0; shift < 32; shift += 8) sum += (a >> shift & 255) * (b >> shift & 255);
  return sum;
}
__device__ inline int hipify_dp4a(char4 a, char4 b, int sum) {
  return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
__device__ inline unsigned hipify_dp4a(uchar4 a, uchar4 b, unsigned sum) {
  return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// hipify_dp2a: adds the products of the halves of `a` and two bytes of `b`, from bit `First`.
template <int First>
__device__ inline int hipify_dp2a(int a, int b, int sum) {
  return static_cast<unsigned>(sum) + static_cast<short>(a) * static_cast<signed char>(b >> First) +
         (a >> 16) * static_cast<signed char>(b >> (First + 8));
}
template <int First>
__device__ inline unsigned hipify_dp2a(unsigned a, unsigned b, unsigned sum) {
  return sum + (a & 65535) * (b >> First & 255) + (a >> 16) * (b >> (First + 8) & 255);
}

// hipify_nanosleep: __nanosleep, which may sleep for anything from no time to twice that asked.
__device__ inline void hipify_nanosleep(unsigned nanoseconds) {
#ifdef __HIP_PLATFORM_NVIDIA__
  __nanosleep(nanoseconds);
#else
  for (; nanoseconds >= 64; nanoseconds -= 64) __builtin_amdgcn_s_sleep(1);
#endif
}

// hipify_load: a load that is not served from an earlier one.
template <typename T>
__device__ inline T hipify_load(const T* address) {
  __threadfence_system();
  return *address;
}

// hipify_load_cached: a load whose cache hint has no counterpart.
template <typename T>
__device__ inline T hipify_load_cached(const T* address) {
  return *address;
}

// hipify_atomicInc_system: atomicInc, as seen by the host and other GPUs too.
__device__ inline unsigned hipify_atomicInc_system(unsigned* address, unsigned limit) {
  for (unsigned old = 0;;) {
    const unsigned seen = atomicCAS_system(address, old, old >= limit ? 0 : old + 1);
    if (seen == old) return old;
    old = seen;
  }
}

// hipify_atomicDec_system: atomicDec, as seen by the host and other GPUs too.
__device__ inline unsigned hipify_atomicDec_system(unsigned* address, unsigned limit) {
  for (unsigned old = 0;;) {
    const unsigned seen = atomicCAS_system(address, old, old == 0 || old > limit ? limit : old - 1);
    if (seen == old) return old;
    old = seen;
  }
}

// hipify_store: a store whose cache hint has no counterpart.
template <typename T, typename U>
__device__ inline void hipify_store(T* address, U value) {
  *address = value;
}

// hipify_isShared: whether a pointer is to shared memory.
__device__ inline unsigned hipify_isShared(const void* address) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return __isShared(address);
#else
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void*)address);
#endif
}

// hipify_isLocal: whether a pointer is to a thread's own memory.
__device__ inline unsigned hipify_isLocal(const void* address) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return __isLocal(address);
#else
  return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void*)address);
#endif
}

// hipify_umin: CUDA's umin.
__host__ __device__ inline unsigned hipify_umin(unsigned a, unsigned b) { return b < a ? b : a; }

// hipify_umax: CUDA's umax.
__host__ __device__ inline unsigned hipify_umax(unsigned a, unsigned b) { return a < b ? b : a; }

// hipify_llmin: CUDA's llmin.
__host__ __device__ inline long long hipify_llmin(long long a, long long b) {
  return b < a ? b : a;
}

// hipify_llmax: CUDA's llmax.
__host__ __device__ inline long long hipify_llmax(long long a, long long b) {
  return a < b ? b : a;
}

// hipify_ullmin: CUDA's ullmin.
__host__ __device__ inline unsigned long long hipify_ullmin(unsigned long long a,
                                                            unsigned long long b) {
  return b < a ? b : a;
}

// hipify_ullmax: CUDA's ullmax.
__host__ __device__ inline unsigned long long hipify_ullmax(unsigned long long a,
                                                            unsigned long long b) {
  return a < b ? b : a;
}

// hipify_sad: adds the distance between two integers, which may not fit in an int.
__device__ inline unsigned hipify_sad(int a, int b, unsigned sum) {
  const unsigned difference = static_cast<unsigned>(a) - static_cast<unsigned>(b);
  return a > b ? sum + difference : sum - difference;
}

// hipify_cyl_bessel_i1: the function is odd.
__device__ inline float hipify_cyl_bessel_i1(float x) {
  return copysignf(cyl_bessel_i1f(fabsf(x)), x);
}
__device__ inline double hipify_cyl_bessel_i1(double x) {
  return copysign(cyl_bessel_i1(fabs(x)), x);
}
template <typename Integer>
__device__ inline double hipify_cyl_bessel_i1(Integer x) {
  return hipify_cyl_bessel_i1(static_cast<double>(x));
}

// hipify_cyl_bessel_i1f: the same for a float.
__device__ inline float hipify_cyl_bessel_i1f(float x) { return hipify_cyl_bessel_i1(x); }

// hipify_expf: __expf, whose result may be a denormal.
__device__ inline float hipify_expf(float x) { return exp2f(x * 1.44269504F); }

// hipify_exp10f: __exp10f, whose result may be a denormal.
__device__ inline float hipify_exp10f(float x) { return exp2f(x * 3.32192809F); }

// hipify_log2f: __log2f, whose argument may be a denormal.
__device__ inline float hipify_log2f(float x) { return log2f(x); }

// hipify_powf: __powf, whose argument and result may be denormals.
__device__ inline float hipify_powf(float x, float y) { return exp2f(y * log2f(x)); }

// hipify_ilogb: the exponent, or the least int for a NaN.
__host__ __device__ inline int hipify_ilogb(double x) {
  return __builtin_isnan(x) ? -__INT_MAX__ - 1 : ilogb(x);
}
