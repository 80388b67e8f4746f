// The host threads that share a launch with its caller.
#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

#include "backends/cpu/executor/worker.h"
#include "backends/runtime/report/failure.h"

namespace hipcpu {
namespace {

// Chunks of many blocks keep each worker's accesses consecutive; many chunks balance the load.
constexpr std::uint64_t kChunksPerWorker = 16;

class Pool {
 public:
  void run(Launch& launch) {
    const std::uint64_t helpers = std::min<std::uint64_t>(settings().workers, launch.blocks) - 1;
    launch.blocksPerChunk =
        std::max<std::uint64_t>(1, launch.blocks / (helpers + 1) / kChunksPerWorker);
    std::unique_lock lock(mutex_);
    grow(helpers);
    open_ = &launch;
    ++generation_;
    for (std::uint64_t i = 0; i < helpers; ++i) posted_.notify_one();
    work(launch, lock);
    // A helper that has not woken by now has nothing left to do.
    open_ = nullptr;
    finished_.wait(lock, [&] { return busy_ == 0; });
  }

 private:
  void grow(std::uint64_t helpers) {
    try {
      for (; started_ < helpers; ++started_) std::thread([this] { help(); }).detach();
    } catch (const std::system_error&) {
      started_ = settings().workers;  // Under a limit on threads, those that exist do the work.
    }
  }

  void work(Launch& launch, std::unique_lock<std::mutex>& lock) {
    // Its __shared__ variables are thread-local references, so a worker stays with its thread.
    static thread_local std::unique_ptr<Worker> worker;
    ++busy_;
    lock.unlock();
    if (!worker) {
      prepareThreadForCrashes();
      worker = std::make_unique<Worker>();
    }
    worker->run(launch);
    lock.lock();
    if (launch.counts) launch.counts->add(worker->counter->counts);
    if (--busy_ == 0) finished_.notify_one();
  }

  [[noreturn]] void help() {
    std::unique_lock lock(mutex_);
    for (std::uint64_t seen = 0;;) {
      posted_.wait(lock, [&] { return open_ && generation_ != seen; });
      seen = generation_;
      work(*open_, lock);
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_, finished_;
  Launch* open_ = nullptr;
  std::uint64_t generation_ = 0;
  std::uint64_t started_ = 0;
  unsigned busy_ = 0;
};

Pool* pool = nullptr;

}  // namespace

void runOnWorkers(Launch& launch) {
  if (!pool) {
    pool = new Pool;
    // A forked child has none of the threads.
    pthread_atfork(nullptr, nullptr, [] { pool = nullptr; });
  }
  pool->run(launch);
}

}  // namespace hipcpu
