#include "backends/runtime/queues/scheduler.h"

#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <thread>
#include <utility>

#include "backends/runtime/report/crashes.h"
#include "backends/runtime/report/trace.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/timer.h"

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

// Whether the tasks cannot finish before `task` has. It may miss some that cannot.
bool leadsTo(const Task& task, const Frontier& tasks) {
  return std::ranges::any_of(tasks, [&](const TaskRef& later) {
    return later->device == task.device && later->operation.stream == task.operation.stream &&
           later->arrival >= task.arrival;
  });
}

bool needsWorker(const Launch& launch) {
  return launch.hasUnclaimedBlocks() && launch.workers < settings().workers;
}

bool isMainThread() {
  static thread_local const bool answer = syscall(SYS_gettid) == getpid();
  return answer;
}

// Waiting on the steady clock would need glibc 2.30.
void waitUpTo(std::uint64_t nanoseconds, std::condition_variable& condition,
              std::unique_lock<std::mutex>& lock) {
  condition.wait_until(lock,
                       std::chrono::system_clock::now() + std::chrono::nanoseconds(nanoseconds));
}

// It is not joinable if the system refuses.
std::thread startThread(const std::function<void()>& body) {
  try {
    return std::thread([body] {
      isOwnThread = true;
      prepareThreadForCrashes();
      body();
    });
  } catch (const std::system_error&) {
    return {};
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
  if (std::exchange(timerSleeps_, false)) workPosted_.notify_all();
}

bool Scheduler::isFull() const { return unfinished_ >= kMostUnfinished; }

void Scheduler::ensureWorkers(std::size_t count) {
  while (mayAddWorkers_ && workers_.size() < count) {
    Status& status = workers_.emplace_back();
    // Under a limit on threads, those that exist do the work.
    status.thread = startThread([this, &status] { work(status); });
    mayAddWorkers_ = status.thread.joinable();
    if (!mayAddWorkers_) workers_.pop_back();
  }
  if (workers_.empty()) failForThreads();
}

void Scheduler::setActive(Status& worker, bool active) {
  if (std::exchange(worker.active, active) == active) return;
  active_ += active ? 1 : -1;
  if (isQuiet()) stateChanged_.notify_all();
}

void Scheduler::finish(Task& task) {
  task.endTime = now();
  queue_.finish(task);
  unfinished_ = queue_.unfinished();
  ++progress_;
  if (std::ranges::any_of(awaited_, [](const Frontier* tasks) { return haveFinished(*tasks); }))
    stateChanged_.notify_all();
}

void Scheduler::startTask(Lock& lock, Status& self) {
  const TaskRef task = queue_.take();
  task->startTime = now();
  if (task->command->as<HostCall>()) {
    hostCalls_.push_back(task);
    if (!hostCallThread_.joinable()) hostCallThread_ = startThread([this] { runHostCalls(); });
    if (!hostCallThread_.joinable()) failForThreads();
    hostCallPosted_.notify_all();
    stateChanged_.notify_all();
    return;
  }
  setActive(self, true);
  if (task->command->as<KernelLaunch>()) {
    const Launch& launch = launches_.emplace_back(task);
    const std::size_t helpers = std::min<std::uint64_t>(settings().workers, launch.blocks) - 1;
    ensureWorkers(&self == &mainThread_ ? helpers : helpers + 1);
    for (std::size_t i = 0; i < helpers; ++i) workPosted_.notify_one();
    return;
  }
  lock.unlock();
  runTask(*task);
  lock.lock();
  finish(*task);
  setActive(self, false);
}

void Scheduler::join(Launch& launch, Status& self) {
  if (!needsWorker(launch) || !self.worker.join(launch)) return;
  ++launch.workers;
  setActive(self, true);
}

// True if it got anywhere, and has more to do.
bool Scheduler::runBlocks(Lock& lock, Status& self) {
  Worker::Round round;
  if (self.worker.hasWork()) {
    lock.unlock();
    round = self.worker.runRound();
    lock.lock();
  }
  for (Launch* launch : round.left) {
    if (--launch->workers != 0) continue;
    const TaskRef task = launch->task;
    recordLaunch(*launch);
    launch->values.finish();
    launches_.remove_if([&](const Launch& other) { return &other == launch; });
    finish(*task);
  }
  if (round.advanced) {
    ++progress_;
    self.lastAdvance = now();
  }
  self.busy = round.busy;
  self.hasWork = self.worker.hasWork();
  setActive(self, round.advanced && self.hasWork);
  if (std::exchange(self.mustListWaiters, false)) {
    self.worker.listWaiters(waiters_);
    stateChanged_.notify_all();
  }
  return self.active;
}

// Between two rounds over blocks that all wait.
void Scheduler::pause(Lock& lock, const Status& self) {
  constexpr std::uint64_t kPatience = 20 * kMillisecond;
  if (!self.busy && now() > self.lastAdvance + kPatience)
    return waitUpTo(kMillisecond / 20, workPosted_, lock);
  lock.unlock();
  sched_yield();
  lock.lock();
}

// The first worker is also the timer. It stays alert for a while, so that a launch need not wake
// it.
void Scheduler::sleep(Lock& lock, const Status& self) {
  const bool isTimer = &self == &workers_.front();
  const bool isAlert = isTimer && now() < releaseTime_ + 100 * kMillisecond;
  if (isTimer) timerSleeps_ = !isAlert;
  waitUpTo(isAlert ? 2 * kMillisecond : kLongSleep, workPosted_, lock);
}

void Scheduler::stopWorkers() {
  Lock lock(mutex_);
  if (queue_.unfinished() != 0) return;
  stopping_ = true;
  workPosted_.notify_all();
  lock.unlock();
  for (Status& worker : workers_) worker.thread.join();
  lock.lock();
  workers_.clear();
  stopping_ = false;
}

void Scheduler::work(Status& self) {
  Lock lock(mutex_);
  while (!stopping_) {
    for (Launch& launch : launches_) join(launch, self);
    if (runBlocks(lock, self)) continue;
    if (queue_.holdsAnyBack() && now() >= releaseTime_) queue_.release();
    if (mayStartTask()) {
      startTask(lock, self);
    } else if (self.hasWork) {
      pause(lock, self);
    } else if (std::ranges::none_of(launches_, needsWorker)) {
      sleep(lock, self);
    }
  }
}

void Scheduler::runHostCalls() {
  Lock lock(mutex_);
  for (;;) {
    while (hostCalls_.empty()) waitUpTo(kLongSleep, hostCallPosted_, lock);
    const TaskRef task = hostCalls_.front();
    lock.unlock();
    runTask(*task);
    lock.lock();
    hostCalls_.pop_front();
    finish(*task);
    workPosted_.notify_one();
  }
}

void Scheduler::wakeWorkerIfNeeded() {
  if (mayStartTask()) workPosted_.notify_one();
}

// Waking a thread takes longer than a small kernel, so a waiting host does what it can itself. A
// block cannot move to another thread, so it runs only the kernels that it has to wait for anyway.
void Scheduler::waitFor(const Frontier& tasks, Site site) {
  if (haveFinished(tasks)) return;
  Lock lock(mutex_);
  Status otherThread;
  Status& self = isMainThread() ? mainThread_ : otherThread;
  const auto mayRun = [&](const Task& task) {
    return !task.command->as<KernelLaunch>() || (&self == &mainThread_ && leadsTo(task, tasks));
  };
  awaited_.push_back(&tasks);
  queue_.release();
  for (;;) {
    for (Launch& launch : launches_) {
      if (mayRun(*launch.task)) join(launch, self);
    }
    if (runBlocks(lock, self)) continue;
    if (!self.hasWork && haveFinished(tasks)) break;
    if (mayStartTask() && mayRun(*queue_.peek())) {
      startTask(lock, self);
      continue;
    }
    wakeWorkerIfNeeded();
    if (self.hasWork) {
      pause(lock, self);
    } else {
      waitUpTo(kWatchInterval, stateChanged_, lock);
    }
    if (!haveFinished(tasks)) watchForStall(lock, site, HostState::Waiting);
  }
  std::erase(awaited_, &tasks);
  wakeWorkerIfNeeded();
}

void Scheduler::catchUp() {
  if (unfinished_ == 0 || isOwnThread || position.launch || runningTask) return;
  Lock lock(mutex_);
  queue_.release();
  while (!isQuiet()) {
    wakeWorkerIfNeeded();
    waitUpTo(kWatchInterval, stateChanged_, lock);
  }
}

bool Scheduler::poll(const Frontier& tasks, Site site) {
  if (haveFinished(tasks)) return true;
  Lock lock(mutex_);
  queue_.release();
  wakeWorkerIfNeeded();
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
  queue_.release();
  wakeWorkerIfNeeded();
  watchForStall(lock, nullptr, HostState::Polling);
}

void Scheduler::watchForStall(Lock& lock, Site site, HostState host) {
  // A host function may be sleeping on purpose, unless it is the one that waits.
  if (!isQuiet() || (!hostCalls_.empty() && !isOwnThread)) return stallWatch_.reset();
  const bool busy = mainThread_.busy || std::ranges::any_of(workers_, &Status::busy);
  const std::size_t boundThreads = workers_.size() + (hostCallThread_.joinable() && !isOwnThread) +
                                   awaited_.size() + (host == HostState::Polling);
  const Verdict verdict = stallWatch_.judge(progress_, busy, host, boundThreads);
  if (verdict == Verdict::None) return;
  const std::uint64_t progress = progress_;
  waiters_.clear();
  if (isMainThread()) {
    mainThread_.worker.listWaiters(waiters_);
  } else if (mainThread_.hasWork) {
    mainThread_.mustListWaiters = true;
  }
  for (Status& worker : workers_) worker.mustListWaiters = worker.hasWork;
  while (progress == progress_ &&
         (mainThread_.mustListWaiters || std::ranges::any_of(workers_, &Status::mustListWaiters)))
    waitUpTo(kWatchInterval, stateChanged_, lock);
  if (progress == progress_) reportStall(verdict, waiters_, site);
}

}  // namespace hipcpu
