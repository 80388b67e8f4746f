// Runs groups of PTX statements on edge values and random ones, and prints a line for each: a hash
// of its results or, for an approximate instruction, a sample of them. PTX_DUMP names a file for
// all inputs and results.
#include <cuda_runtime.h>
#include <stdint.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

constexpr int kThreads = 1024;
constexpr int kBlock = 128;
constexpr int kSlots = 12;
constexpr int kEdges = 24;  // The first threads have each pair of them.
constexpr int kCellWords = 4;

enum class Pool {
  i16, i32, i64, count, byte, f16, bf16, f16x2, bf16x2, f32, f64, angle,
  neat_h, neat_b, neat_t, neat_f, tiny, end
};

__host__ __device__ inline uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + value;
  return hash ^ hash >> 32;
}

template <typename To, typename From>
__host__ __device__ To pun(From from) {
  To to;
  memcpy(&to, &from, sizeof(To));
  return to;
}

// All NaNs count as one.
__device__ inline uint64_t bits_f16(uint16_t x) { return (x & 0x7fff) > 0x7c00 ? 0x7fff : x; }
__device__ inline uint64_t bits_bf16(uint16_t x) { return (x & 0x7fff) > 0x7f80 ? 0x7fff : x; }
__device__ inline uint64_t bits_f16x2(uint32_t x) { return bits_f16(x >> 16) << 16 | bits_f16(x); }
__device__ inline uint64_t bits_bf16x2(uint32_t x) { return bits_bf16(x >> 16) << 16 | bits_bf16(x); }
__device__ inline uint64_t bits_f32(float x) { return x != x ? 0x7fffffff : pun<uint32_t>(x); }
__device__ inline uint64_t bits_f64(double x) { return x != x ? ~0ULL >> 1 : pun<uint64_t>(x); }

struct Inputs {
  const uint64_t* pools;
  uint64_t* global;   // This thread's cell in global memory,
  uint64_t* generic;  // and in shared memory, with that one's offset in two widths.
  uint32_t shared;
  uint64_t shared64;

  template <typename T>
  __device__ T get(Pool pool, int slot) const {
    return pun<T>(pools[(int(pool) * kSlots + slot) * kThreads]);
  }
};

template <typename Group>
__global__ void runGroup(const uint64_t* pools, uint64_t* cells, uint64_t* results) {
  __shared__ __align__(16) uint64_t tile[kBlock * kCellWords];
  const int local = threadIdx.x + blockDim.x * threadIdx.y;
  const int thread = blockIdx.x * kBlock + local;
  const int place = blockIdx.y * kThreads + thread;
  uint64_t* const mine = tile + local * kCellWords;
  const uint64_t offset = __cvta_generic_to_shared(mine);
  const Inputs in{pools + thread, cells + place * kCellWords, mine, uint32_t(offset), offset};
  const auto cellsHash = [&] {
    uint64_t hash = 0;
    for (int i = 0; i < kCellWords; ++i) hash = mix(mix(hash, in.global[i]), mine[i]);
    return hash;
  };
  for (int i = 0; i < kCellWords; ++i) {
    in.global[i] = in.get<uint64_t>(Pool::i64, 4 + i);
    mine[i] = in.get<uint64_t>(Pool::i64, 8 + i);
  }
  const uint64_t before = cellsHash();
  __syncthreads();
  const uint64_t result = Group::run(blockIdx.y, in);
  __syncthreads();
  results[place] = result + cellsHash() - before;
}

class Harness {
 public:
  Harness() {
    std::vector<uint64_t> pools;
    for (int pool = 0; pool < int(Pool::end); ++pool) {
      for (int slot = 0; slot < kSlots; ++slot) {
        for (int thread = 0; thread < kThreads; ++thread) {
          const int edge = thread >= kEdges * kEdges ? -1
                           : slot == 0               ? thread % kEdges
                           : slot == 1               ? thread / kEdges
                                                     : next() % kEdges;
          pools.push_back(draw(Pool(pool), edge));
        }
      }
    }
    cudaMalloc(&pools_, pools.size() * 8);
    cudaMemcpy(pools_, pools.data(), pools.size() * 8, cudaMemcpyHostToDevice);
    cudaMalloc(&cells_, kMostCases * kThreads * kCellWords * 8);
    cudaMalloc(&results_, kMostCases * kThreads * 8);
    dump(pools);
  }

  ~Harness() {
    for (uint64_t* words : {pools_, cells_, results_}) cudaFree(words);
  }

  // `modes` has a character for each case: ~ if it is approximate.
  template <typename Group>
  void run(const char* modes) {
    runGroup<Group><<<dim3(kThreads / kBlock, strlen(modes)), dim3(kBlock / 2, 2)>>>(pools_, cells_, results_);
    print(modes);
  }

 private:
  static constexpr int kMostCases = 40;

  void print(const char* modes) {
    std::vector<uint64_t> results(strlen(modes) * kThreads);
    if (cudaMemcpy(results.data(), results_, results.size() * 8, cudaMemcpyDeviceToHost)) exit(1);
    dump(results);
    for (const uint64_t* row = results.data(); *modes; row += kThreads) {
      if (*modes++ == '~') {
        for (int n = 0; n < 41; ++n) printf("%llx ", (unsigned long long)row[n * (kEdges + 1)]);
      } else {
        uint64_t hash = 0;
        for (int thread = 0; thread < kThreads; ++thread) hash = mix(hash, row[thread]);
        printf("%08x ", uint32_t(hash));
      }
      printf("\n");
    }
  }

  void dump(const std::vector<uint64_t>& words) {
    if (dump_) fwrite(words.data(), 8, words.size(), dump_);
  }

  uint64_t next() { return mix(mix(mix(++drawn_, 1), 2), 3); }

  uint64_t integer(int bits, int edge) {
    const uint64_t top = 1ULL << (bits - 1);
    const uint64_t edges[kEdges] = {
        0, 1, 2, 3, 7, 127, 128, 255, 256, 0x7fff, 0x8000, 0xffff, 0x800000, 0x1000001,
        0x80000000, 0xffffffff, top - 1, top, top + 1, top / 2, ~0ULL, ~1ULL, ~127ULL, ~128ULL};
    if (edge >= 0) return edges[edge];
    const uint64_t value = next();
    return next() % 2 ? value : int64_t(value) >> (64 - bits + next() % bits);
  }

  uint64_t real(int exponentBits, int fractionBits, int edge) {
    const uint64_t unit = 1ULL << fractionBits, bias = (1 << (exponentBits - 1)) - 1;
    const uint64_t one = bias * unit, infinity = (2 * bias + 1) * unit, sign = infinity + unit;
    const auto power = [&](uint64_t n) { return n > bias ? one + n / 8 * unit : one + n * unit; };
    const uint64_t edges[kEdges] = {
        0, sign, 1, sign + unit - 1, unit, sign + unit + 1, one, sign + one, one + 1, one - 1,
        one - unit, sign + one + unit / 2, one + unit + unit / 4, power(15), power(16) - 1,
        power(31), sign + power(31), power(32), power(63), infinity - 1, sign + infinity - unit,
        infinity, sign + infinity, infinity + unit / 2};
    if (edge >= 0) return edges[edge];
    const uint64_t fraction = next() % unit;
    const uint64_t bits = next() % 2 * sign + (next() % 2 ? fraction : fraction & -(unit >> 6));
    switch (next() % 4) {
      case 0: return bits + next() % (2 * bias + 1) * unit;
      case 1: return bits + one - 2 * unit + next() % 5 * unit;
      case 2: return bits + one - next() % (bias < 150 ? bias + 1 : 150) * unit;
      default: return bits + one + next() % (bias < 66 ? bias : 66) * unit;
    }
  }

  uint64_t pair(int exponentBits, int fractionBits, int edge) {
    const uint64_t low = real(exponentBits, fractionBits, edge);
    return low | real(exponentBits, fractionBits, edge < 0 ? edge : next() % kEdges) << 16;
  }

  // A multiple of 1/2 from -4 to 4, but not 0.
  uint32_t neat() {
    const float size = (1 + next() % 8) * 0.5f;
    return pun<uint32_t>(next() % 2 ? size : -size);
  }
  uint32_t neatHalf() {
    const uint32_t bits = neat();
    return bits >> 31 << 15 | ((bits << 1 >> 14) - (112 << 10));
  }

  uint64_t draw(Pool pool, int edge) {
    const uint32_t counts[kEdges] = {0,  1,  2,  4,  7,  8,  15, 16,  17,  23,  24,  30,
                                     31, 32, 33, 48, 63, 64, 65, 128, 255, 256, 260, ~0U};
    uint64_t low = 0;
    switch (pool) {
      case Pool::i16: return integer(16, edge);
      case Pool::i32: return integer(32, edge);
      case Pool::i64: return integer(64, edge);
      case Pool::count: return edge < 0 ? next() % 40 : counts[edge];
      case Pool::byte: return edge < 0 ? next() % 70 : counts[edge] & 255;
      case Pool::f16: return real(5, 10, edge);
      case Pool::bf16: return real(8, 7, edge);
      case Pool::f16x2: return pair(5, 10, edge);
      case Pool::bf16x2: return pair(8, 7, edge);
      case Pool::f32: return real(8, 23, edge);
      case Pool::f64: return real(11, 52, edge);
      case Pool::angle: return pun<uint32_t>((int(next() % 6001) - 3000) / 1024.0f);
      case Pool::neat_h: low = neatHalf(); return low | neatHalf() << 16;
      case Pool::neat_b: low = neat() >> 16; return low | neat();
      case Pool::neat_t: low = next() % 8192; return low | neat();  // tf32 ignores these bits.
      case Pool::tiny: return pun<uint64_t>((int(next() % 32) - 16 + 0x1p26) * 0x1p-152) | next() << 63;
      default: return neat();
    }
  }

  uint64_t drawn_ = 0;
  uint64_t *pools_, *cells_, *results_;
  FILE* dump_ = getenv("PTX_DUMP") ? fopen(getenv("PTX_DUMP"), "wb") : nullptr;
};
