#include "backends/runtime/record/recorder.h"

#include <execinfo.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace hiplab::record {
namespace {

// A change is stored in whole lines.
constexpr std::size_t kLineBytes = 256;
// Reading is about this much cheaper than storing.
constexpr std::uint64_t kReadsPerStore = 64;

CallStack callStack() {
  void* frames[24];
  CallStack stack(frames, frames + backtrace(frames, std::size(frames)));
  return stack;
}

}  // namespace

Recorder* Recorder::open(Device& device) {
  const char* const folder = std::getenv(kFolderVariable);
  if (!folder) return nullptr;
  const std::string path = folder + ('/' + std::to_string(getpid()));
  std::FILE* const file = std::fopen(path.c_str(), "wbxe");
  if (!file) return nullptr;
  const std::uint8_t fill = std::getenv(kZerosVariable) ? 0 : kUsualFill;
  const char* const limit = std::getenv(kLimitVariable);
  const std::uint64_t megabytes = limit ? std::strtoull(limit, nullptr, 10) : kUsualLimitMegabytes;
  return new Recorder(device, Writer(file, path, fill), fill,
                      std::max<std::uint64_t>(megabytes, 1) << 20);
}

Recorder::Recorder(Device& device, Writer writer, std::uint8_t fill, std::uint64_t limit)
    : device_(device),
      writer_(std::move(writer)),
      fill_(fill),
      limit_(limit),
      process_(getpid()),
      filledPiece_(kPieceBytes, static_cast<char>(fill)) {
  writer_.write(Entry::Device, {}, device.name());
}

Recorder::Tracked* Recorder::trackedAt(std::uint64_t address) {
  const auto after = tracked_.upper_bound(address);
  if (after == tracked_.begin()) return nullptr;
  Tracked& before = std::prev(after)->second;
  return address - before.address < before.rows * before.pitch ? &before : nullptr;
}

void Recorder::allocated(const Region& region, std::string_view variable) {
  const std::lock_guard lock(mutex_);
  const std::uint64_t bytes = region.width * region.rows;
  if (bytes == 0 || trackedAt(region.address)) return;
  if (region.memory != Memory::Variable)
    device_.fill(region.address, region.rows * region.pitch, fill_);
  // Strides are powers of two, so that two records share the pieces of the larger one.
  const std::uint64_t room = std::max(limit_ - std::min(limit_, trackedBytes_), limit_ / 64);
  Tracked& tracked = tracked_[region.address];
  tracked = {region, allocations_++, std::bit_ceil((bytes + room - 1) / room),
             region.memory != Memory::Pinned};
  tracked.pieces.resize((bytes + kPieceBytes - 1) / kPieceBytes);
  trackedBytes_ += bytes / tracked.stride;
  writer_.write(Entry::Allocate,
                {static_cast<std::uint64_t>(region.memory), writer_.numberOf(callStack()),
                 region.address, region.width, region.rows, region.pitch, tracked.stride},
                variable);
  writer_.flush();
}

void Recorder::aboutToFree(std::uint64_t address) {
  const std::lock_guard lock(mutex_);
  const auto found = tracked_.find(address);
  if (found == tracked_.end()) return;
  Tracked& tracked = found->second;
  writeChanges(tracked);
  writer_.write(Entry::Free, {tracked.number});
  writer_.flush();
  trackedBytes_ -= tracked.width * tracked.rows / tracked.stride;
  tracked_.erase(found);
}

void Recorder::aboutToFreeAll() {
  const std::lock_guard lock(mutex_);
  while (!tracked_.empty()) aboutToFree(tracked_.begin()->first);
}

void Recorder::hostReads(std::uint64_t address) {
  const std::lock_guard lock(mutex_);
  Tracked* const tracked = trackedAt(address);
  if (!tracked || tracked->isRead) return;
  tracked->isRead = true;
  writer_.write(Entry::HostRead, {tracked->number});
  writer_.flush();
}

Recorder::KnownKernel& Recorder::kernelOf(const LaunchCall& call) {
  const auto [known, isNew] = kernels_.try_emplace({call.hostAddress, std::string(call.name)},
                                                   KnownKernel{kernels_.size()});
  if (isNew) {
    writer_.write(Entry::Kernel,
                  {static_cast<std::uint64_t>(call.step), writer_.numberOf({call.hostAddress})},
                  call.name);
  }
  return known->second;
}

// Past the limit, each further sixteenth of it halves the share of launches that are sampled.
std::uint64_t Recorder::launchStride() const {
  if (cost_ < limit_) return 1;
  return std::uint64_t{2} << std::min<std::uint64_t>((cost_ - limit_) / (limit_ / 16), 40);
}

void Recorder::beginLaunch(const LaunchCall& call) {
  const std::lock_guard lock(mutex_);
  KnownKernel& kernel = kernelOf(call);
  isSampled_ = kernel.launches++ % launchStride() == 0;
  Numbers numbers{kernel.number,
                  writer_.numberOf(call.graphSite ? CallStack{call.graphSite} : callStack()),
                  (isSampled_ ? kSampled : 0) | (call.graphSite ? kInGraph : 0)};
  numbers.insert(numbers.end(), call.extents.begin(), call.extents.end());
  std::string arguments;
  for (const std::string_view argument : call.arguments) {
    numbers.push_back(argument.size());
    arguments += argument;
    std::uint64_t word = 0;
    for (std::size_t at = 0; at + sizeof word <= argument.size(); at += sizeof word) {
      std::memcpy(&word, &argument[at], sizeof word);
      if (Tracked* const tracked = trackedAt(word)) tracked->isWatched = true;
    }
  }
  if (isSampled_) writeAllChanges();
  writer_.write(Entry::Launch, numbers, arguments);
  writer_.flush();
}

void Recorder::operand(std::uint64_t address, std::string_view type) {
  const std::lock_guard lock(mutex_);
  writer_.write(Entry::Operand, {address}, type);
}

void Recorder::endLaunch() {
  const std::lock_guard lock(mutex_);
  if (isSampled_) writeAllChanges();
  writer_.write(Entry::Finish, {});
  writer_.flush();
}

void Recorder::exit() {
  if (getpid() != process_) return;
  const std::lock_guard lock(mutex_);
  aboutToFreeAll();
  writer_.write(Entry::Exit, {});
  writer_.flush();
}

const char* Recorder::readPiece(const Tracked& tracked, std::uint64_t offset, std::size_t bytes) {
  const auto addressAt = [&](std::uint64_t at) {
    return tracked.address + at / tracked.width * tracked.pitch + at % tracked.width;
  };
  const std::uint64_t first = addressAt(offset);
  const std::size_t spanned = addressAt(offset + bytes - 1) + 1 - first;
  buffer_.resize(std::max(buffer_.size(), spanned));
  const char* const padded = device_.read(first, spanned, buffer_.data());
  if (!padded || spanned == bytes) return padded;
  for (std::size_t done = 0, count = 0; done < bytes; done += count) {
    count = std::min(tracked.width - (offset + done) % tracked.width, bytes - done);
    std::memmove(&buffer_[done], padded + (addressAt(offset + done) - first), count);
  }
  return buffer_.data();
}

void Recorder::writeChanges(Tracked& tracked) {
  if (!tracked.isWatched) return;
  for (std::size_t index = 0; index < tracked.pieces.size(); index += tracked.stride) {
    const std::uint64_t offset = index * kPieceBytes;
    const std::size_t bytes = std::min(kPieceBytes, tracked.width * tracked.rows - offset);
    std::unique_ptr<char[]>& kept = tracked.pieces[index];
    const char* const before = kept ? kept.get() : filledPiece_.data();
    const char* const now = readPiece(tracked, offset, bytes);
    cost_ += bytes / kReadsPerStore;
    if (!now || std::memcmp(before, now, bytes) == 0) continue;

    const auto lineDiffers = [&](std::size_t at) {
      return at < bytes &&
             std::memcmp(before + at, now + at, std::min(kLineBytes, bytes - at)) != 0;
    };
    for (std::size_t end = 0; end < bytes; end += kLineBytes) {
      const std::size_t begin = end;
      while (lineDiffers(end)) end += kLineBytes;
      if (end == begin) continue;
      const std::string_view changed(now + begin, std::min(end, bytes) - begin);
      writer_.write(Entry::Change, {tracked.number, offset + begin}, changed);
      cost_ += changed.size();
    }
    if (!kept) kept.reset(new char[bytes]);
    std::memcpy(kept.get(), now, bytes);
  }
}

void Recorder::writeAllChanges() {
  for (auto& [address, tracked] : tracked_) writeChanges(tracked);
}

}  // namespace hiplab::record
