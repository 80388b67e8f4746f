#include "backends/runtime/queues/worker.h"

#include <algorithm>
#include <utility>

#include "backends/runtime/settings.h"

namespace hipcpu {

bool Worker::join(Launch& launch) {
  if (std::ranges::count(shares_, &launch, &Share::launch) != 0) return false;
  shares_.push_back({&launch});
  return true;
}

std::unique_ptr<Block> Worker::takeSpare(Executor& executor) {
  const auto spare = std::ranges::find(spares_, &executor, &Spare::executor);
  if (spare == spares_.end()) return executor.newBlock();
  std::unique_ptr<Block> block = std::move(spare->block);
  spares_.erase(spare);
  return block;
}

bool Worker::claim(Share& share) {
  Launch& launch = *share.launch;
  if (share.next < share.end) return true;
  const std::uint64_t count = launch.blocksPerChunk.load(std::memory_order_relaxed);
  share.next = launch.nextBlock.fetch_add(count, std::memory_order_relaxed);
  share.end = std::min(share.next + count, launch.blocks);
  return share.next < share.end;
}

void Worker::run(Launch& launch, Resident& resident, Round& round) {
  position.launch = &launch;
  position.block = resident.index;
  resident.state = resident.block->run();
  position.launch = nullptr;
  round.busy |= resident.state == BlockState::Busy;
  if (resident.state != BlockState::AtGridBarrier) return;
  resident.gridBarriersPassed = launch.gridBarriersPassed;
  launch.arriveAtGridBarrier();
  round.advanced = true;
}

void Worker::resume(Share& share, Round& round) {
  Launch& launch = *share.launch;
  for (Resident& resident : share.parked) {
    if (resident.state == BlockState::AtGridBarrier) {
      if (resident.gridBarriersPassed == launch.gridBarriersPassed) continue;
      round.advanced = true;
    }
    run(launch, resident, round);
    if (resident.state != BlockState::Finished) continue;
    round.advanced = true;
    ++launch.finishedBlocks;
    spares_.push_back({&launch.command.kernel->executor, std::move(resident.block)});
  }
  std::erase_if(share.parked, [](const Resident& resident) { return !resident.block; });
}

void Worker::startBlocks(Share& share, Round& round) {
  Launch& launch = *share.launch;
  Executor& executor = launch.command.kernel->executor;
  // What a parked block waits for is most likely being computed by another worker.
  const bool unhindered = share.parked.empty();
  if (!unhindered && !launch.command.cooperative && launch.unhinderedWorkers != 0) return;
  // Doubling keeps the rounds few, and the blocks that never had to be resident too.
  const std::size_t mostParked = 2 * share.parked.size() + 1;
  // A device starts blocks in order, each as soon as there is room.
  const auto hasRoom = [&] {
    return share.parked.empty() || share.next < launch.finishedBlocks + launch.residentBlocks;
  };
  launch.unhinderedWorkers += unhindered;
  const bool reverses = settings().reverses;
  Resident resident;
  std::uint64_t finished = 0;
  while (share.parked.size() < mostParked && claim(share) && hasRoom()) {
    if (!resident.block) resident.block = takeSpare(executor);
    resident.index = reverses ? launch.blocks - 1 - share.next : share.next;
    ++share.next;
    resident.block->begin(launch, resident.index);
    run(launch, resident, round);
    round.advanced = true;
    if (resident.state == BlockState::Finished) {
      ++finished;
    } else {
      share.parked.push_back(std::exchange(resident, {}));
      launch.blocksPerChunk = 1;
    }
  }
  launch.finishedBlocks += finished;
  launch.unhinderedWorkers -= unhindered;
  if (resident.block) spares_.insert(spares_.begin(), {&executor, std::move(resident.block)});
}

Worker::Round Worker::runRound() {
  Round round;
  for (auto share = shares_.begin(); share != shares_.end();) {
    resume(*share, round);
    startBlocks(*share, round);
    if (share->parked.empty() && share->next >= share->end) {
      round.left.push_back(share->launch);
      share = shares_.erase(share);
    } else {
      ++share;
    }
  }
  return round;
}

void Worker::listWaiters(std::vector<Waiter>& waiters) const {
  for (const Share& share : shares_) {
    for (const Resident& resident : share.parked) {
      for (const WaitingThread& thread : resident.block->waitingThreads())
        waiters.push_back({share.launch, resident.index, thread});
    }
  }
}

}  // namespace hipcpu
