#include "backends/runtime/queues/scheduler.h"

#include <pthread.h>

#include <algorithm>
#include <system_error>
#include <thread>
#include <utility>

#include "backends/runtime/report/crashes.h"
#include "backends/runtime/report/trace.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

constexpr std::uint64_t kMillisecond = 1'000'000;
constexpr std::uint64_t kLongSleep = 60'000 * kMillisecond;
constexpr std::uint64_t kWatchInterval = 100 * kMillisecond;
constexpr std::size_t kMostUnfinished = 4096;

// Whether the scheduler made the calling thread.
constinit thread_local bool isOwnThread = false;

Scheduler* instance = nullptr;

bool haveFinished(const Frontier& tasks) {
  return std::ranges::all_of(tasks, [](const TaskRef& task) { return task->finished.load(); });
}

bool startThread(const std::function<void()>& body) {
  try {
    std::thread([body] {
      isOwnThread = true;
      prepareThreadForCrashes();
      body();
    }).detach();
    return true;
  } catch (const std::system_error&) {
    return false;
  }
}

[[noreturn]] void failForThreads() {
  fail({Check::Crash, "no thread can be started to act as the device",
        "raise the limit on processes or on memory"});
}

}  // namespace

Scheduler& scheduler() {
  [[maybe_unused]] static const bool made = [] {
    instance = new Scheduler;
    // A forked child has none of the threads.
    pthread_atfork([] { instance->catchUp(); }, nullptr, [] { instance = new Scheduler; });
    return true;
  }();
  return *instance;
}

Scheduler::Scheduler() : queue_(settings().seed) {}

void Scheduler::submit(const TaskRef& task, const Frontier& after) {
  const Lock lock(mutex_);
  const bool isFirstHeld = !queue_.holdsAnyBack();
  queue_.add(task, after);
  unfinished_ = queue_.unfinished();
  if (!isFirstHeld) return;
  releaseTime_ = now() + (settings().seed == 0 ? 2 : 200) * kMillisecond;
  ensureWorkers(1);
  workPosted_.notify(1);
}

bool Scheduler::isFull() const { return unfinished_ >= kMostUnfinished; }

void Scheduler::ensureWorkers(std::size_t count) {
  while (mayAddWorkers_ && workers_.size() < count) {
    Status& status = workers_.emplace_back();
    // Under a limit on threads, those that exist do the work.
    mayAddWorkers_ = startThread([this, &status] { work(status); });
    if (!mayAddWorkers_) workers_.pop_back();
  }
  if (workers_.empty()) failForThreads();
}

void Scheduler::setActive(Status& worker, bool active) {
  if (std::exchange(worker.active, active) == active) return;
  active_ += active ? 1 : -1;
  if (isQuiet()) stateChanged_.notifyAll();
}

void Scheduler::finish(Task& task) {
  task.endTime = now();
  queue_.finish(task);
  unfinished_ = queue_.unfinished();
  ++progress_;
  if (std::ranges::any_of(awaited_, [](const Frontier* tasks) { return haveFinished(*tasks); }))
    stateChanged_.notifyAll();
}

void Scheduler::startTask(Lock& lock, Status& self) {
  const TaskRef task = queue_.take();
  task->startTime = now();
  if (task->command->as<HostCall>()) {
    hostCalls_.push_back(task);
    if (!std::exchange(hasHostCallThread_, true) && !startThread([this] { runHostCalls(); }))
      failForThreads();
    hostCallPosted_.notifyAll();
    stateChanged_.notifyAll();
    return;
  }
  setActive(self, true);
  if (task->command->as<KernelLaunch>()) {
    const Launch& launch = launches_.emplace_back(task);
    const std::size_t useful = std::min<std::uint64_t>(settings().workers, launch.blocks);
    ensureWorkers(useful);
    if (useful > 1) workPosted_.notify(useful - 1);
    return;
  }
  lock.unlock();
  runTask(*task);
  lock.lock();
  finish(*task);
  setActive(self, false);
}

// True if it got anywhere.
bool Scheduler::runRound(Lock& lock, Worker& worker, Status& self) {
  lock.unlock();
  const Worker::Round round = worker.runRound();
  lock.lock();
  for (Launch* launch : round.left) {
    if (--launch->workers != 0) continue;
    const TaskRef task = launch->task;
    recordLaunch(*launch);
    launches_.remove_if([&](const Launch& other) { return &other == launch; });
    finish(*task);
  }
  progress_ += round.advanced;
  self.busy = round.busy;
  self.hasWork = worker.hasWork();
  setActive(self, round.advanced && worker.hasWork());
  return round.advanced;
}

void Scheduler::work(Status& self) {
  constexpr std::uint64_t kPatience = 20 * kMillisecond;
  Worker worker;
  Lock lock(mutex_);
  std::uint64_t lastAdvance = 0;
  for (;;) {
    for (Launch& launch : launches_) {
      if (!launch.hasUnclaimedBlocks() || !worker.join(launch)) continue;
      ++launch.workers;
      setActive(self, true);
    }
    if (worker.hasWork() && runRound(lock, worker, self)) {
      lastAdvance = now();
      if (worker.hasWork()) continue;
    }
    if (std::exchange(self.mustListWaiters, false)) {
      worker.listWaiters(waiters_);
      stateChanged_.notifyAll();
    }
    if (!worker.hasWork()) setActive(self, false);
    if (queue_.holdsAnyBack() && now() >= releaseTime_) queue_.release();
    if (mayStartTask()) {
      startTask(lock, self);
    } else if (worker.hasWork() && (self.busy || now() < lastAdvance + kPatience)) {
      lock.unlock();
      sched_yield();
      lock.lock();
    } else if (worker.hasWork()) {
      workPosted_.waitFor(lock, kMillisecond / 20);
    } else if (std::ranges::none_of(launches_, &Launch::hasUnclaimedBlocks)) {
      workPosted_.waitFor(lock, queue_.holdsAnyBack() ? 2 * kMillisecond : kLongSleep);
    }
  }
}

void Scheduler::runHostCalls() {
  Lock lock(mutex_);
  for (;;) {
    while (hostCalls_.empty()) hostCallPosted_.waitFor(lock, kLongSleep);
    const TaskRef task = hostCalls_.front();
    lock.unlock();
    runTask(*task);
    lock.lock();
    hostCalls_.pop_front();
    finish(*task);
    workPosted_.notify(1);
  }
}

void Scheduler::releaseToWorkers() {
  queue_.release();
  if (mayStartTask()) workPosted_.notify(1);
}

// A waiting host does copies itself. Kernels are left to the workers, as a block may stay behind.
template <typename Done>
void Scheduler::help(Lock& lock, Done done, const std::function<void()>& whileWaiting) {
  Status self;
  queue_.release();
  while (!done()) {
    if (mayStartTask() && !queue_.peek()->command->as<KernelLaunch>()) {
      startTask(lock, self);
      continue;
    }
    releaseToWorkers();
    stateChanged_.waitFor(lock, kWatchInterval);
    if (!done()) whileWaiting();
  }
  if (mayStartTask()) workPosted_.notify(1);
}

void Scheduler::waitFor(const Frontier& tasks, Site site) {
  if (haveFinished(tasks)) return;
  Lock lock(mutex_);
  awaited_.push_back(&tasks);
  help(
      lock, [&] { return haveFinished(tasks); },
      [&] { watchForStall(lock, site, HostState::Waiting); });
  std::erase(awaited_, &tasks);
}

void Scheduler::catchUp() {
  if (unfinished_ == 0 || isOwnThread) return;
  Lock lock(mutex_);
  help(lock, [&] { return isQuiet(); }, [] {});
}

bool Scheduler::poll(const Frontier& tasks, Site site) {
  if (haveFinished(tasks)) return true;
  Lock lock(mutex_);
  releaseToWorkers();
  watchForStall(lock, site, HostState::Polling);
  return false;
}

void Scheduler::notePolledFlag(Address flag) {
  // A loop that does anything else between its reads may end by itself.
  constexpr unsigned kReads = 1 << 14;
  constexpr std::uint64_t kTightLoop = 20 * kMillisecond;
  static thread_local struct {
    Address flag;
    unsigned reads;
    std::uint64_t time;
  } last;
  if (std::exchange(last.flag, flag) != flag) last.reads = 0;
  if (++last.reads % kReads != 0) return;
  const std::uint64_t time = now();
  if (time - std::exchange(last.time, time) > kTightLoop) return;
  Lock lock(mutex_);
  releaseToWorkers();
  watchForStall(lock, nullptr, HostState::Polling);
}

void Scheduler::watchForStall(Lock& lock, Site site, HostState host) {
  // A host function may be sleeping on purpose, unless it is the one that waits.
  if (!isQuiet() || (!hostCalls_.empty() && !isOwnThread)) return stallWatch_.reset();
  const bool busy = std::ranges::any_of(workers_, &Status::busy);
  const std::size_t boundThreads = workers_.size() + (hasHostCallThread_ && !isOwnThread) +
                                   awaited_.size() + (host == HostState::Polling);
  const Verdict verdict = stallWatch_.judge(progress_, busy, host, boundThreads);
  if (verdict == Verdict::None) return;
  const std::uint64_t progress = progress_;
  waiters_.clear();
  for (Status& worker : workers_) worker.mustListWaiters = worker.hasWork;
  while (progress == progress_ && std::ranges::any_of(workers_, &Status::mustListWaiters))
    stateChanged_.waitFor(lock, kWatchInterval);
  if (progress == progress_) reportStall(verdict, waiters_, site);
}

}  // namespace hipcpu
