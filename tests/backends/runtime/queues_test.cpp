#include <gtest/gtest.h>

#include <random>
#include <set>

#include "backends/runtime/queues/graph.h"
#include "backends/runtime/queues/task_queue.h"
#include "backends/runtime/queues/worker.h"
#include "tests/backends/runtime/fake_launch.h"

namespace hipcpu {
namespace {

struct RandomTasks {
  explicit RandomTasks(unsigned seed) {
    checksEnabled = true;
    std::mt19937 random(seed);
    for (std::size_t i = 0; i < 30; ++i) {
      Frontier& after = dependencies.emplace_back();
      std::set<std::size_t>& before = ancestors.emplace_back();
      for (std::size_t earlier = 0; earlier < i; ++earlier) {
        if (random() % 10 != 0) continue;
        after.push_back(tasks[earlier]);
        before.insert(earlier);
        before.insert(ancestors[earlier].begin(), ancestors[earlier].end());
      }
      tasks.push_back(makeTask(makeCommand(Marker{}, nullptr), 0, 0, after));
    }
  }

  std::vector<std::uint64_t> orderWith(std::uint64_t seed) {
    TaskQueue queue(seed);
    for (std::size_t i = 0; i < tasks.size(); ++i) queue.add(tasks[i], dependencies[i]);
    EXPECT_EQ(queue.peek(), nullptr);
    queue.release();
    std::vector<std::uint64_t> order;
    while (queue.peek()) {
      const TaskRef task = queue.take();
      for (const TaskRef& earlier : dependencies[task->arrival]) EXPECT_TRUE(earlier->finished);
      order.push_back(task->arrival);
      queue.finish(*task);
    }
    EXPECT_EQ(queue.unfinished(), 0);
    return order;
  }

  std::vector<TaskRef> tasks;
  std::vector<Frontier> dependencies;
  std::vector<std::set<std::size_t>> ancestors;
};

TEST(TaskQueue, ASeedPicksOneOfTheOrdersThatDependenciesAllow) {
  for (unsigned shape = 0; shape < 20; ++shape) {
    EXPECT_TRUE(std::ranges::is_sorted(RandomTasks(shape).orderWith(0)));
    EXPECT_EQ(RandomTasks(shape).orderWith(5), RandomTasks(shape).orderWith(5));
    EXPECT_NE(RandomTasks(shape).orderWith(5), RandomTasks(shape).orderWith(6));
  }
}

TEST(History, AClockCoversExactlyWhatATaskWaitsFor) {
  for (unsigned shape = 0; shape < 20; ++shape) {
    const RandomTasks all(shape);
    for (std::size_t later = 0; later < all.tasks.size(); ++later) {
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        EXPECT_EQ(all.tasks[earlier]->operation.isCoveredBy(all.tasks[later]->clock),
                  all.ancestors[later].contains(earlier));
      }
    }
    hostWaitedForEverything();
  }
}

TEST(Graph, ACopyKeepsItsShapeAndACycleHasNoOrder) {
  Graph graph;
  GraphNode& second = graph.add({}, {});
  GraphNode& first = graph.add({}, {});
  second.dependencies = {&first};
  const Graph copy(graph);
  EXPECT_EQ(copy.inOrder(), std::vector({copy.find(first.id), copy.find(second.id)}));
  first.dependencies = {&second};
  EXPECT_FALSE(graph.inOrder());
  EXPECT_TRUE(copy.inOrder());
}

// Each block spins until `needed` blocks have begun.
class WaitingBlocks final : public FakeExecutor {
 public:
  explicit WaitingBlocks(std::uint64_t needed) : needed_(needed) {}
  std::unique_ptr<Block> newBlock() override { return std::make_unique<Waiting>(*this); }

  std::uint64_t begun = 0;

 private:
  struct Waiting final : Block {
    explicit Waiting(WaitingBlocks& owner) : owner(owner) {}
    void begin(Launch& /*launch*/, std::uint64_t index) override {
      EXPECT_EQ(index, owner.begun++);
    }
    BlockState run() override {
      return owner.begun >= owner.needed_ ? BlockState::Finished : BlockState::Spinning;
    }
    [[nodiscard]] std::vector<WaitingThread> waitingThreads() const override { return {{}}; }
    WaitingBlocks& owner;
  };

  std::uint64_t needed_;
};

TEST(Worker, KeepsAsManyBlocksResidentAsTheDeviceWould) {
  const std::uint64_t room = 2 * profile().properties.computeUnits;
  for (const std::uint64_t needed : {room, room + 1}) {
    WaitingBlocks executor(needed);
    FakeKernel kernel(executor);
    Launch launch(launchTask(kernel, 1000, 1024));
    Worker worker;
    worker.join(launch);
    while (worker.hasWork() && worker.runRound().advanced) {
    }
    std::vector<Waiter> waiters;
    worker.listWaiters(waiters);
    EXPECT_EQ(launch.finishedBlocks, needed == room ? 1000 : 0);
    EXPECT_EQ(waiters.size(), needed == room ? 0 : room);
  }
}

}  // namespace
}  // namespace hipcpu
