#include "backends/sim/executor/hostcall.h"

#include <cstdio>
#include <map>
#include <mutex>
#include <new>
#include <vector>

#include "backends/runtime/format.h"
#include "backends/runtime/report/device_output.h"
#include "backends/runtime/report/failure.h"
#include "backends/sim/executor/print_message.h"
#include "backends/sim/executor/private_memory.h"
#include "backends/sim/isa/wavefront.h"

namespace hipsim {
namespace {

// A packet for each wavefront that a device can hold.
constexpr u64 kPackets = 8192;
constexpr std::size_t kHeapStateBytes = 128 << 10;
constexpr u32 kPrintService = 2;
constexpr u32 kMemoryService = 3;

// The layouts are those of the device libraries.
struct Header {
  u64 next, lanes;
  u32 service, isPending;
};
using Slot = u64[8];
struct Signal {
  u64 kind, value;
  u64* mailbox;  ///< Without one, the device would ring but not interrupt.
  u32 event;
};
struct Buffer {
  Header* headers;
  Slot (*payloads)[kLanes];
  Signal* doorbell;
  u64 freeStack, readyStack;
  u64 indexMask;
};

struct Memory {
  Buffer buffer;
  Signal doorbell;
  u64 mailbox;
  Header headers[kPackets];
  Slot payloads[kPackets][kLanes];
};

u64 allocateOrThrow(std::size_t bytes) {
  const u64 address = allocatePrivateMemory(bytes);
  if (address == 0) throw std::bad_alloc();
  return address;
}

class Services {
 public:
  Services()
      : memory_(*reinterpret_cast<Memory*>(hipcpu::pointerTo(allocateOrThrow(sizeof(Memory))))) {
    // A stack's pointer is an index under a tag, and zero ends the stack.
    for (u64 i = 0; i + 1 < kPackets; ++i) memory_.headers[i].next = i + 1;
    memory_.doorbell = {.kind = 1, .mailbox = &memory_.mailbox, .event = 1};
    memory_.buffer = {memory_.headers, memory_.payloads, &memory_.doorbell, kPackets, 0,
                      kPackets - 1};
  }

  [[nodiscard]] u64 buffer() const { return hipcpu::addressOf(&memory_.buffer); }

  void serve() {
    const std::lock_guard lock(mutex_);
    for (u64 next = __atomic_exchange_n(&memory_.buffer.readyStack, 0, __ATOMIC_ACQUIRE);
         next != 0;) {
      const u64 index = next % kPackets;
      Header& header = memory_.headers[index];
      next = header.next;
      forEachLane(header.lanes,
                  [&](unsigned lane) { answer(header.service, memory_.payloads[index][lane]); });
      __atomic_store_n(&header.isPending, 0, __ATOMIC_RELEASE);
    }
  }

  std::string assertion() {
    const std::lock_guard lock(mutex_);
    return assertion_;
  }

 private:
  void answer(u32 service, Slot& slot) {
    if (service == kPrintService) {
      continueMessage(slot);
    } else if (service != kMemoryService) {
      hipcpu::fail(
          {hipcpu::Check::Unsupported,
           hipcpu::format("the kernel calls service %u of the host, which hipsim lacks", service),
           "build without sanitizers and calls to host functions"});
    } else if (slot[0] == 0) {
      slot[0] = allocatePrivateMemory(slot[1]);
    } else if (!releasePrivateMemory(slot[0]) && hipcpu::isActive(hipcpu::Check::InvalidFree)) {
      hipcpu::fail({hipcpu::Check::InvalidFree,
                    "the kernel frees memory that did not come from a kernel's malloc",
                    "free each block once, and on the side that allocated it"});
    }
  }

  // A message comes in pieces of up to seven words, each after a word that describes it.
  void continueMessage(Slot& slot) {
    const u64 descriptor = slot[0];
    const u64 id = field(descriptor, 0) ? ++lastMessage_ : descriptor >> 8;
    std::vector<u64>& words = messages_[id];
    words.insert(words.end(), slot + 1, slot + 1 + field(descriptor, 5, 3));
    slot[0] = id << 8 | (descriptor & 0xfe);
    if (!field(descriptor, 1)) return;
    if (!words.empty())
      slot[0] = print(field(words[0], 0), formatMessage(std::span(words).subspan(1)));
    messages_.erase(id);
  }

  std::size_t print(bool toStandardError, const std::string& text) {
    if (!toStandardError) {
      hipcpu::addDeviceOutput(text);
    } else if (text.find("Device-side assertion") == std::string::npos) {
      std::fwrite(text.data(), 1, text.size(), stderr);
    } else if (assertion_.empty()) {
      assertion_ = text;
    }
    return text.size();
  }

  std::mutex mutex_;
  Memory& memory_;
  std::map<u64, std::vector<u64>> messages_;
  u64 lastMessage_ = 0;
  std::string assertion_;
};

Services& services() {
  static auto* const instance = new Services;
  return *instance;
}

}  // namespace

u64 hostcallBuffer() { return services().buffer(); }

// All zeros is a heap that has no slabs yet, and asks the host for them.
u64 deviceHeap() {
  static const u64 state = allocateOrThrow(kHeapStateBytes);
  return state;
}

void serveHostcalls() { services().serve(); }

std::string assertionMessage() { return services().assertion(); }

}  // namespace hipsim
