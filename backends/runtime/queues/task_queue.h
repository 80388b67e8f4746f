// Which task comes next. It only keeps the accounts, and knows nothing of threads.
#pragma once

#include "backends/runtime/queues/task.h"

namespace hipcpu {

/// New tasks are held back until `release`, so that the same program and seed give the same order
/// however fast the host is. Seed 0 keeps to the order of arrival.
class TaskQueue {
 public:
  explicit TaskQueue(std::uint64_t seed) : seed_(seed) {}

  void add(const TaskRef& task, const Frontier& after);
  void release();
  /// The released task to start next, of those that wait for no other; null if there is none.
  [[nodiscard]] const Task* peek() const;
  TaskRef take();
  void finish(Task& task);

  [[nodiscard]] bool holdsAnyBack() const { return held_; }
  [[nodiscard]] std::size_t unfinished() const { return unfinished_; }

 private:
  void makeReady(const TaskRef& task);
  [[nodiscard]] bool comesAfter(const TaskRef& a, const TaskRef& b) const;

  std::uint64_t seed_;
  std::uint64_t arrivals_ = 0, batch_ = 0;
  std::size_t unfinished_ = 0;
  bool held_ = false;
  std::vector<TaskRef> ready_;  ///< A heap.
};

}  // namespace hipcpu
