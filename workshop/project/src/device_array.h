#pragma once

#include <vector>

#include "check.h"

// An array in the device's memory, which is freed when it goes out of scope.
template <typename T>
class DeviceArray {
 public:
  explicit DeviceArray(const std::vector<T>& host) : size_(host.size()) {
    CHECK(hipMalloc(&data_, size_ * sizeof(T)));
    CHECK(hipMemcpy(data_, host.data(), size_ * sizeof(T), hipMemcpyHostToDevice));
  }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { CHECK(hipFree(data_)); }

  T* data() const { return data_; }

  // Waits for the kernels that were launched before.
  std::vector<T> toHost() const {
    std::vector<T> host(size_);
    CHECK(hipMemcpy(host.data(), data_, size_ * sizeof(T), hipMemcpyDeviceToHost));
    return host;
  }

 private:
  size_t size_;
  T* data_ = nullptr;
};
