#include "backends/runtime/queues/task_queue.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace hipcpu {

bool TaskQueue::comesAfter(const TaskRef& a, const TaskRef& b) const {
  const auto rank = [this](const Task& task) {
    if (seed_ == 0) return task.arrival;
    const std::uint64_t words[] = {seed_, task.arrival};
    return fingerprintOf({addressOf(words), sizeof words});
  };
  return a->batch != b->batch ? a->batch > b->batch : rank(*a) > rank(*b);
}

void TaskQueue::makeReady(const TaskRef& task) {
  ready_.push_back(task);
  std::ranges::push_heap(ready_, std::bind_front(&TaskQueue::comesAfter, this));
}

void TaskQueue::add(const TaskRef& task, const Frontier& after) {
  task->arrival = arrivals_++;
  task->batch = batch_;
  held_ = true;
  ++unfinished_;
  for (const TaskRef& earlier : after) {
    if (earlier->finished) continue;
    earlier->dependents.push_back(task);
    ++task->unfinishedDependencies;
  }
  if (task->unfinishedDependencies == 0) makeReady(task);
}

void TaskQueue::release() {
  if (std::exchange(held_, false)) ++batch_;
}

const Task* TaskQueue::peek() const {
  return !ready_.empty() && ready_.front()->batch < batch_ ? ready_.front().get() : nullptr;
}

TaskRef TaskQueue::take() {
  std::ranges::pop_heap(ready_, std::bind_front(&TaskQueue::comesAfter, this));
  TaskRef task = std::move(ready_.back());
  ready_.pop_back();
  return task;
}

void TaskQueue::finish(Task& task) {
  --unfinished_;
  for (const TaskRef& later : std::exchange(task.dependents, {})) {
    if (--later->unfinishedDependencies == 0) makeReady(later);
  }
  task.command = nullptr;
  task.finished = true;
}

}  // namespace hipcpu
