// A host thread's share of the running launches. A block that has to wait is parked, and the
// worker goes on with others, as far as the device would have room for them.
#pragma once

#include <list>

#include "backends/runtime/queues/launch.h"

namespace hipcpu {

/// A thread that waits, for a report.
struct Waiter {
  const Launch* launch;
  std::uint64_t block;
  WaitingThread thread;
};

class Worker {
 public:
  struct Round {
    bool advanced = false;      ///< A block began, finished or passed a grid barrier.
    bool busy = false;          ///< A block may still be computing.
    std::vector<Launch*> left;  ///< The launches that have nothing more for this worker.
  };

  /// False if it works on the launch already.
  bool join(Launch& launch);
  [[nodiscard]] bool hasWork() const { return !shares_.empty(); }
  /// Resumes each parked block, and starts new ones.
  Round runRound();
  void listWaiters(std::vector<Waiter>& waiters) const;

 private:
  struct Resident {
    std::unique_ptr<Block> block;
    std::uint64_t index = 0;
    BlockState state = BlockState::Finished;
    std::uint64_t gridBarriersPassed = 0;
  };
  struct Share {
    Launch* launch = nullptr;
    std::uint64_t next = 0, end = 0;  ///< The blocks that it has claimed and not begun.
    std::vector<Resident> parked;
  };
  struct Spare {
    Executor* executor;
    std::unique_ptr<Block> block;
  };

  static bool claim(Share& share);
  static void run(Launch& launch, Resident& resident, Round& round);
  void resume(Share& share, Round& round);
  void startBlocks(Share& share, Round& round);
  std::unique_ptr<Block> takeSpare(Executor& executor);

  std::list<Share> shares_;
  std::vector<Spare> spares_;
};

}  // namespace hipcpu
