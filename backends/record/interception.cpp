#include "backends/record/interception.h"

#include <algorithm>
#include <cstdlib>

namespace hiplab::record {
namespace {

std::recursive_mutex mutex;
int depth = 0;
int captures = 0;
Gpu* firstGpu = nullptr;

Recorder* recorderFor(Gpu& gpu) {
  static Recorder* const instance = Recorder::open(gpu);
  return instance;
}

void finish() {
  const Interception last(*firstGpu);
  if (!last.isActive()) return;
  firstGpu->synchronise();
  recorderFor(*firstGpu)->exit();
}

}  // namespace

Interception::Interception(Gpu& gpu) : gpu_(gpu) {
  mutex.lock();
  if (depth++ == 0 && captures == 0) recorder_ = recorderFor(gpu);
}

Interception::~Interception() {
  // After the vendor's first call, so that this handler runs before the vendor's own.
  if (isActive() && !firstGpu) {
    firstGpu = &gpu_;
    std::atexit(finish);
  }
  --depth;
  mutex.unlock();
}

void Interception::allocated(const Region& region, std::string_view variable) const {
  if (isIdle()) recorder_->allocated(region, variable);
}

void Interception::aboutToFree(std::uint64_t address) const {
  if (address != 0 && isIdle()) recorder_->aboutToFree(address);
}

void Interception::aboutToReset() const {
  if (isIdle()) recorder_->aboutToFreeAll();
}

void Interception::hostReads(std::uint64_t address) const {
  if (isActive()) recorder_->hostReads(address);
}

void Interception::countCaptures(int change) const {
  if (depth == 1) captures = std::max(0, captures + change);
}

}  // namespace hiplab::record
