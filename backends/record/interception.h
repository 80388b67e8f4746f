// What the hooks of both vendors share.
#pragma once

#include "backends/runtime/record/recorder.h"

namespace hiplab::record {

class Gpu : public Device {
 public:
  /// False once a kernel has crashed.
  virtual bool synchronise() = 0;

 protected:
  ~Gpu() = default;
};

/// Lasts for one hooked call, and keeps other threads' calls out.
class Interception {
 public:
  explicit Interception(Gpu& gpu);
  ~Interception();
  Interception(const Interception&) = delete;
  Interception& operator=(const Interception&) = delete;

  /// Whether to record the call. One that the vendor's library or the recorder makes is not, nor is
  /// one during a stream's capture, when nothing runs and nothing may be waited for.
  [[nodiscard]] bool isActive() const { return recorder_ != nullptr; }

  void allocated(const Region& region, std::string_view variable = {}) const;
  void aboutToFree(std::uint64_t address) const;
  void aboutToReset() const;
  void hostReads(std::uint64_t address) const;
  /// Counts the streams that are being captured.
  void countCaptures(int change) const;

  /// `start` makes the launch, and returns its status.
  template <typename Start>
  int launch(const LaunchCall& call, Start start) const {
    if (!isIdle()) return start();
    recorder_->beginLaunch(call);
    const int status = start();
    if (isIdle()) recorder_->endLaunch();
    return status;
  }

 private:
  [[nodiscard]] bool isIdle() const { return isActive() && gpu_.synchronise(); }

  Gpu& gpu_;
  Recorder* recorder_ = nullptr;
};

inline constexpr const char* kGraphName = "a graph";

}  // namespace hiplab::record
