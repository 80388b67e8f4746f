// The part of CUDA's language and headers that the rules ask about. It is only ever parsed, never
// compiled. The names of the mapping tables are declared on demand, by ../light_declarations.cpp.

#define __global__ __attribute__((global))
#define __device__ __attribute__((annotate("device")))
#define __host__ __attribute__((annotate("host")))
#define __shared__ __attribute__((annotate("shared")))
#define __constant__
#define __managed__
#define __grid_constant__
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __maxnreg__(...)
#define __align__(n) __attribute__((aligned(n)))
#define CUDART_CB
#define CUDA_CB
#define CUDART_VERSION 12000
#define CUDA_VERSION 12000
#define __CUDACC_VER_MAJOR__ 12
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(symbol) symbol
#define hipThreadIdx_x threadIdx.x
// clang-format off
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...) \
  kernel<<<grid, block, bytes, stream>>>(__VA_ARGS__)
// clang-format on

// Stands for each type that no rule looks into.
struct __opaque {
  __opaque() = default;
  template <typename T>
  constexpr __opaque(T) {}
  template <typename T>
  operator T*() const;
  operator long() const;
};

#define HIPIFY_VECTORS(name, T)  \
  struct name##1 { T x; };       \
  struct name##2 { T x, y; };    \
  struct name##3 { T x, y, z; }; \
  struct name##4 { T x, y, z, w; };
HIPIFY_VECTORS(char, signed char)
HIPIFY_VECTORS(uchar, unsigned char)
HIPIFY_VECTORS(short, short)
HIPIFY_VECTORS(ushort, unsigned short)
HIPIFY_VECTORS(int, int)
HIPIFY_VECTORS(uint, unsigned)
HIPIFY_VECTORS(long, long)
HIPIFY_VECTORS(ulong, unsigned long)
HIPIFY_VECTORS(longlong, long long)
HIPIFY_VECTORS(ulonglong, unsigned long long)
HIPIFY_VECTORS(float, float)
HIPIFY_VECTORS(double, double)
typedef float2 cuComplex, cuFloatComplex, cufftComplex;
typedef double2 cuDoubleComplex, cufftDoubleComplex;

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
};
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

struct CUstream_st;
typedef CUstream_st *cudaStream_t, *CUstream;
int cudaConfigureCall(dim3, dim3, size_t = 0, __opaque = 0);
int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, __opaque = 0);
typedef unsigned long long CUdeviceptr, CUtexObject, CUsurfObject, CUmemGenericAllocationHandle,
    cudaTextureObject_t, cudaSurfaceObject_t;
typedef int cufftHandle, CUdevice;
const char *cudaGetErrorString(...), *cudaGetErrorName(...);

struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
      totalConstMem, memPitch;
  int warpSize, major, minor, regsPerBlock, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3],
      multiProcessorCount, maxThreadsPerMultiProcessor, clockRate, memoryClockRate, memoryBusWidth,
      l2CacheSize, computeMode, canMapHostMemory, cooperativeLaunch, integrated, managedMemory;
};

#define HIPIFY_ARITHMETIC(T, op)     \
  T operator op(const T&, const T&); \
  T& operator op## = (T&, const T&);
#define HIPIFY_COMPARISON(T, op) bool operator op(const T&, const T&);
#define HIPIFY_OPERATORS(T) \
  HIPIFY_ARITHMETIC(T, +)   \
  HIPIFY_ARITHMETIC(T, -)   \
  HIPIFY_ARITHMETIC(T, *)   \
  HIPIFY_ARITHMETIC(T, /)   \
  HIPIFY_COMPARISON(T, ==)  \
  HIPIFY_COMPARISON(T, !=)  \
  HIPIFY_COMPARISON(T, <)   \
  HIPIFY_COMPARISON(T, <=) HIPIFY_COMPARISON(T, >) HIPIFY_COMPARISON(T, >=) T operator-(const T&);
#define HIPIFY_NARROW_FLOAT(T)              \
  struct T##_raw {                          \
    unsigned short x;                       \
  };                                        \
  struct T##2_raw { unsigned short x, y; }; \
  struct T {                                \
    unsigned short bits;                    \
    T() = default;                          \
    T(double);                              \
    T(T##_raw);                             \
    operator float() const;                 \
  };                                        \
  struct T##2 {                             \
    T x, y;                                 \
    T##2() = default;                       \
    T##2(T, T);                             \
    T##2(T##2_raw);                         \
    operator T##2_raw() const;              \
  };                                        \
  HIPIFY_OPERATORS(T) HIPIFY_OPERATORS(T##2)
#ifdef HIPIFY_HALVES
HIPIFY_NARROW_FLOAT(__half)
HIPIFY_NARROW_FLOAT(__nv_bfloat16)
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

// HIP's votes have a bit for each lane of the wavefront.
HIPIFY_BALLOT __ballot_sync(unsigned long long, int), __ballot(int), __activemask();
int __any_sync(unsigned long long, int), __all_sync(unsigned long long, int), __any(int),
    __all(int);
#define HIPIFY_SHUFFLE(name)                                 \
  template <typename T>                                      \
  T name##_sync(unsigned long long, T, int, int = warpSize); \
  template <typename T>                                      \
  T name(T, int, int = warpSize);
HIPIFY_SHUFFLE(__shfl)
HIPIFY_SHUFFLE(__shfl_up)
HIPIFY_SHUFFLE(__shfl_down)
HIPIFY_SHUFFLE(__shfl_xor)
void __syncthreads(), __syncwarp(unsigned long long = 0xffffffff);
unsigned __lane_id();
template <typename T>
T __ldg(const T*);
template <typename T, typename... Rest>
T tex1Dfetch(Rest...);
template <typename T, typename... Rest>
T tex2D(Rest...);

#ifdef HIPIFY_GROUPS
namespace cooperative_groups {
struct thread_group {
  void sync() const;
  unsigned size() const, num_threads() const, thread_rank() const, meta_group_rank() const,
      meta_group_size() const, ballot(int) const;
  int any(int) const, all(int) const;
  dim3 group_index() const, thread_index() const, group_dim() const;
  template <typename T>
  T shfl(T, int) const;
  template <typename T>
  T shfl_up(T, int) const;
  template <typename T>
  T shfl_down(T, int) const;
  template <typename T>
  T shfl_xor(T, int) const;
};
struct thread_block : thread_group {};
struct grid_group : thread_group {};
struct coalesced_group : thread_group {};
template <unsigned Size, typename Parent = void>
struct thread_block_tile : thread_group {};
thread_block this_thread_block();
grid_group this_grid();
coalesced_group coalesced_threads();
template <unsigned Size>
thread_block_tile<Size> tiled_partition(const thread_group&);
coalesced_group tiled_partition(const thread_group&, unsigned);
coalesced_group binary_partition(const thread_group&, bool);
template <typename Label>
coalesced_group labeled_partition(const thread_group&, Label);
void sync(const thread_group&), wait(const thread_group&);
template <typename... Arguments>
void memcpy_async(const thread_group&, Arguments...);
template <typename T>
struct plus {};
template <typename T>
struct less {};
template <typename T>
struct greater {};
template <typename T, typename Combine>
T reduce(const thread_group&, T, Combine);
template <typename T, typename... Combine>
T inclusive_scan(const thread_group&, T, Combine...);
template <typename T, typename... Combine>
T exclusive_scan(const thread_group&, T, Combine...);
}  // namespace cooperative_groups
#endif

#ifdef HIPIFY_LIBCU
namespace cuda {
enum thread_scope {
  thread_scope_system,
  thread_scope_device,
  thread_scope_block,
  thread_scope_thread
};
enum memory_order {
  memory_order_relaxed,
  memory_order_consume,
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
  memory_order_seq_cst
};
enum class pipeline_role { producer, consumer };
template <size_t>
using aligned_size_t = size_t;

// The rule about waiting tells these kinds apart by the names of their structures.
template <typename T, thread_scope = thread_scope_system>
struct atomic {
  atomic() = default;
  atomic(T);
  operator T() const;
  T load(int = 0) const, exchange(T, int = 0) const, fetch_add(T, int = 0) const,
      fetch_sub(T, int = 0) const, fetch_or(T, int = 0) const, fetch_and(T, int = 0) const,
      fetch_min(T, int = 0) const,
      fetch_max(T, int = 0) const, operator++(int) const, operator++() const, operator+=(T) const;
  bool compare_exchange_weak(T&, T, int = 0, int = 0) const,
      compare_exchange_strong(T&, T, int = 0, int = 0) const;
  void store(T, int = 0) const, wait(T, int = 0) const, notify_one() const, notify_all() const;
};
template <typename T, thread_scope Scope = thread_scope_system>
using atomic_ref = atomic<T, Scope>;
struct __semaphore {
  __semaphore() = default;
  __semaphore(long);
  void acquire(), release(long = 1);
  bool try_acquire();
};
struct __meeting {
  using arrival_token = long;
  __meeting() = default;
  __meeting(long);
  long arrive(long = 1);
  bool try_wait() const;
  void wait(long = 0) const, wait_parity(bool) const, arrive_and_wait(long = 1), arrive_and_drop(),
      count_down(long = 1), producer_acquire(), producer_commit(), consumer_wait(),
      consumer_release();
};
struct __own_pipeline {
  void producer_acquire(), producer_commit(), consumer_wait(), consumer_release();
};
template <thread_scope, typename = void>
using barrier = __meeting;
template <thread_scope>
using latch = __meeting;
template <thread_scope, long = 0>
using counting_semaphore = __semaphore;
template <thread_scope>
using binary_semaphore = __semaphore;
template <thread_scope Scope>
using pipeline = ::std::conditional_t<Scope == thread_scope_thread, __own_pipeline, __meeting>;
template <thread_scope, int>
struct pipeline_shared_state {};
__own_pipeline make_pipeline();
template <typename Group, typename... Rest>
__meeting make_pipeline(const Group&, Rest...);
template <typename... Rest>
void init(__meeting*, Rest...);
template <typename... Arguments>
void memcpy_async(Arguments&&...);
template <int>
void pipeline_consumer_wait_prior(__own_pipeline&);
namespace std {
using namespace ::std;
template <typename T, size_t = 0>
using span = ::std::__sequence<T>;
using cuda::atomic, cuda::atomic_ref, cuda::memory_order_acquire, cuda::memory_order_relaxed,
    cuda::memory_order_release;
}  // namespace std
}  // namespace cuda
#endif

#ifdef HIPIFY_CUB
namespace cub {
struct __algorithm {
  struct TempStorage {};
  template <typename... Arguments>
  __algorithm(Arguments&...);
  template <typename T, typename... Rest>
  T Sum(T, Rest...);
  template <typename T, typename... Rest>
  T Reduce(T, Rest...);
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};
enum {
  WARP_LOAD_DIRECT,
  WARP_LOAD_STRIPED,
  WARP_LOAD_VECTORIZE,
  WARP_LOAD_TRANSPOSE,
  WARP_STORE_DIRECT,
  WARP_STORE_STRIPED,
  WARP_STORE_VECTORIZE,
  WARP_STORE_TRANSPOSE
};
#define HIPIFY_ALGORITHM(name)              \
  template <typename T, auto... Parameters> \
  struct name : __algorithm {               \
    using __algorithm::__algorithm;         \
  };
HIPIFY_ALGORITHM(WarpReduce)
HIPIFY_ALGORITHM(WarpScan)
HIPIFY_ALGORITHM(WarpLoad)
HIPIFY_ALGORITHM(WarpStore)
HIPIFY_ALGORITHM(WarpExchange)
HIPIFY_ALGORITHM(WarpMergeSort)
HIPIFY_ALGORITHM(BlockLoad)
HIPIFY_ALGORITHM(BlockStore)
HIPIFY_ALGORITHM(BlockReduce)
HIPIFY_ALGORITHM(BlockScan)
unsigned LaneId(), WarpId(), LaneMaskLt(), LaneMaskLe(), LaneMaskGt(), LaneMaskGe();
}  // namespace cub
namespace hipcub = cub;
#endif
