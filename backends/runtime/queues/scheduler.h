// Runs the queued tasks on host threads. One task runs at a time, so that the checks and a debugger
// see a fixed order; the next one starts beside it only when it has to wait.
#pragma once

#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>
#include <thread>

#include "backends/runtime/queues/stall.h"
#include "backends/runtime/queues/task_queue.h"
#include "backends/runtime/queues/worker.h"

namespace hipcpu {

class Scheduler {
 public:
  Scheduler();

  /// Past a limit of unfinished tasks, `isFull` asks the caller to wait for some.
  void submit(const TaskRef& task, const Frontier& after);
  [[nodiscard]] bool isFull() const;
  /// A program that would wait here for ever is stopped, and told that it was at `site`.
  void waitFor(const Frontier& tasks, Site site);
  /// Whether the tasks have finished, for a host that asks instead of waiting.
  bool poll(const Frontier& tasks, Site site);
  /// The host reads a flag in memory that a device can write.
  void notePolledFlag(Address flag);
  /// Returns once all queued work has finished, or has to wait for something.
  void catchUp();
  /// Ends the workers' threads, unless work is unfinished. New work starts new ones.
  void stopWorkers();

 private:
  using Lock = std::unique_lock<std::mutex>;
  /// A thread that carries out tasks, and what the others know of it.
  struct Status {
    Worker worker;
    std::thread thread;
    bool active = false, busy = false, hasWork = false;
    bool mustListWaiters = false;
    std::uint64_t lastAdvance = 0;
  };

  void wakeWorkerIfNeeded();
  [[nodiscard]] bool mayStartTask() const { return active_ == 0 && queue_.peek() != nullptr; }
  [[nodiscard]] bool isQuiet() const { return active_ == 0 && !queue_.peek(); }
  void startTask(Lock& lock, Status& self);
  void finish(Task& task);
  void setActive(Status& worker, bool active);
  void ensureWorkers(std::size_t count);
  void work(Status& self);
  void join(Launch& launch, Status& self);
  bool runBlocks(Lock& lock, Status& self);
  void pause(Lock& lock, const Status& self);
  void sleep(Lock& lock, const Status& self);
  [[noreturn]] void runHostCalls();
  void watchForStall(Lock& lock, Site site, HostState host);

  std::mutex mutex_;
  std::condition_variable workPosted_, hostCallPosted_, stateChanged_;
  TaskQueue queue_;
  std::atomic<std::size_t> unfinished_{0};
  std::uint64_t releaseTime_ = 0;  ///< When held tasks start although the host has not waited.
  std::list<Launch> launches_;
  std::deque<Status> workers_;
  Status mainThread_;
  bool mayAddWorkers_ = true;
  bool timerSleeps_ = false, stopping_ = false;
  std::deque<TaskRef> hostCalls_;  ///< The first one is running.
  std::thread hostCallThread_;
  unsigned active_ = 0;                   ///< Threads that are getting on with a task.
  std::vector<const Frontier*> awaited_;  ///< One for each waiting host thread.
  std::uint64_t progress_ = 0;
  StallWatch stallWatch_;
  std::vector<Waiter> waiters_;
};

Scheduler& scheduler();

}  // namespace hipcpu
