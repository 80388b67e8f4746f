// What every workshop program shares: options, input, output, timing and error checks.
// Under a checker, arrays are files in the folder that --exchange names. Without one, inputs are
// pseudo-random, and nothing is verified.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <type_traits>
#include <vector>

#include "harness_device.h"
#include "harness_options.h"

namespace harness {

inline double now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// Calls launch() `repeats` times, waiting for the device each time. Gives the best time in seconds.
template <typename Launch>
double fastest(int repeats, Launch launch) {
  double best = HUGE_VAL;
  CHECK(HARNESS_API(DeviceSynchronize)());
  for (int i = 0; i < repeats; ++i) {
    const double start = now();
    launch();
    CHECK(HARNESS_API(DeviceSynchronize)());
    best = std::fmin(best, now() - start);
  }
  return best;
}

class Run : public Options {
 public:
  static constexpr int kNoDeviceExit = 77;

  Run(int argc, char** argv) : Options(argc, argv) {
    const int exchange = find("--exchange");
    if (exchange != 0 && exchange + 1 < argc) exchange_ = argv[exchange + 1];
    if (wantsHelp()) return;
    int count = 0;
    const auto status = HARNESS_API(GetDeviceCount)(&count);
    if (status != HARNESS_API(Success) || count == 0) {
      std::fprintf(stderr, "%s: error: no GPU is available: %s\n", argv[0],
                   HARNESS_API(GetErrorString)(status));
      std::fputs("Ask the scheduler for one, or build with hipcc-cpu.\n", stderr);
      record("%s\n", "no-device");
      std::exit(kNoDeviceExit);
    }
    recordDevice(currentDevice());
  }

  int option(const char* name, int fallback) { return number(name, fallback); }

  // A CPU needs smaller defaults than a GPU.
  int option(const char* name, int onGpu, int onCpu) {
    return number(name, isOnCpu() ? onCpu : onGpu);
  }

  // The option's value; with --sweep, each power of two from 1024 up to it as well.
  std::vector<int> sweep(const char* name, int onGpu, int onCpu) {
    const int largest = option(name, onGpu, onCpu);
    std::vector<int> sizes;
    if (flag("--sweep")) {
      for (int size = 1024; size < largest; size *= 2) sizes.push_back(size);
    }
    sizes.push_back(largest);
    return sizes;
  }

  // An array of `count` values. A struct must consist of members of the type Scalar.
  template <typename T, typename Scalar = T>
  std::vector<T> input(const char* name, size_t count) {
    if (exchange_ == nullptr) finishOptions();
    if (count > kLargest) refuse(name, "would have more than 1073741824 values: choose less");
    std::vector<T> values(count);
    if (exchange_ != nullptr) {
      std::FILE* file = open(name, ".in", "rb");
      close(name, file, std::fread(values.data(), sizeof(T), count, file) == count);
      return values;
    }
    auto* scalars = reinterpret_cast<Scalar*>(values.data());
    const size_t bytes = count * sizeof(T);
    for (size_t i = 0; i < bytes / sizeof(Scalar); ++i) {
      random_ = random_ * 6364136223846793005ULL + 1442695040888963407ULL;
      if constexpr (std::is_integral_v<Scalar>) {
        scalars[i] = static_cast<Scalar>(random_ >> 40);
      } else {
        scalars[i] = static_cast<Scalar>(static_cast<double>(random_ >> 40) / (1 << 24));
      }
    }
    return values;
  }

  template <typename T>
  void output(const char* name, const T* values, size_t count) {
    if (exchange_ == nullptr) return;
    std::FILE* file = open(name, ".out", "wb");
    close(name, file, std::fwrite(values, sizeof(T), count, file) == count);
  }

  template <typename T>
  void output(const char* name, const std::vector<T>& values) {
    output(name, values.data(), values.size());
  }

  // `bytes` counts each value that must be read or written once. `devices` share the work.
  void reportBandwidth(const char* name, double bytes, double seconds, int devices = 1) {
    const Device device = announceDevice();
    report(name, "GB/s", bytes, seconds, device.bandwidth * devices,
           bytes < 3 * device.cacheBytes * devices);
  }

  template <typename Real>
  void reportFlops(const char* name, double flops, double seconds) {
    const Device device = announceDevice();
    report(name, "GFLOP/s", flops, seconds,
           sizeof(Real) == sizeof(float) ? device.floatRate : device.doubleRate, false);
  }

  // For FP64 work on the matrix units, which have a peak of their own.
  void reportMatrixFlops(const char* name, double flops, double seconds) {
    report(name, "GFLOP/s", flops, seconds, announceDevice().doubleMatrixRate, false);
  }

 private:
  std::FILE* open(const char* name, const char* suffix, const char* mode) const {
    char path[4096];
    std::snprintf(path, sizeof path, "%s/%s%s", exchange_, name, suffix);
    std::FILE* file = std::fopen(path, mode);
    if (file != nullptr) return file;
    std::perror(path);
    refuse(name, "cannot be opened: check its name, and that this node sees the checker's folder");
  }

  void close(const char* name, std::FILE* file, bool complete) const {
    if (std::fclose(file) == 0 && complete) return;
    refuse(name, "was cut short: check its type and length, and that the disk has room");
  }

  // Appends a line to the report that the checker reads.
  template <typename... Fields>
  void record(const char* format, Fields... fields) const {
    if (exchange_ == nullptr) return;
    std::FILE* file = open("report", ".tsv", "a");
    close("report", file, std::fprintf(file, format, fields...) > 0);
  }

  void recordDevice(const Device& device) const {
    record("device\t%s\t%s\t%d\t%d\n", device.name, device.architecture, device.wavefront,
           isOnCpu() ? 1 : 0);
  }

  Device announceDevice() {
    const Device device = currentDevice();
    if (!announced_) {
      std::printf("%s, %s, wavefront %d\n", device.name, device.architecture, device.wavefront);
    }
    announced_ = true;
    recordDevice(device);
    return device;
  }

  void report(const char* name, const char* unit, double work, double seconds, double peak,
              bool cached) const {
    const double rate = work / seconds;
    std::printf("%-12s %10.3f ms %10.2f %s", name, 1e3 * seconds, 1e-9 * rate, unit);
    if (peak > 0) std::printf(", %.1f%% of the peak of %.0f", 100 * rate / peak, 1e-9 * peak);
    std::puts(cached ? " (small enough for the cache to help)" : "");
    record("rate\t%s\t%s\t%.9g\t%.9g\t%.9g\t%d\n", name, unit, 1e-9 * rate, 1e-9 * peak, seconds,
           cached ? 1 : 0);
  }

  const char* exchange_ = nullptr;
  unsigned long long random_ = 1;
  bool announced_ = false;
};

}  // namespace harness
