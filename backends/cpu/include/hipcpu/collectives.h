// What the runtime offers to barriers, shuffles and votes.
#pragma once

namespace hipcpu {

using Lanes = unsigned long long;

/// In place of a mask: the lanes that reach the operation together.
constexpr Lanes kConverged = 0;

struct Votes {
  int yes;
  int all;
};
/// `site` tells one barrier or operation from another: it is the caller's line.
void barrier(int site);
Votes countingBarrier(bool vote, int site);

enum class Shuffle { Index, Up, Down, Xor };
unsigned long long shuffleBits(Shuffle kind, Lanes lanes, unsigned long long bits, int operand,
                               int width, int site);

struct Ballot {
  Lanes yes;
  Lanes active;
};
Ballot ballot(Lanes lanes, bool vote, int site);
/// `yes` holds the lanes that gave the same bits as the caller.
Ballot match(Lanes lanes, unsigned long long bits, int site);

enum class Reduction { Add, Min, Max, And, Or, Xor };
long long reduce(Reduction kind, Lanes lanes, long long value, int site);

/// The mask of a `_sync` intrinsic. AMD hardware has no use for one: lanes run in step.
Lanes namedLanes(Lanes mask);
/// The caller's lanes when a wavefront is cut into tiles. Stops if the tile does not fit.
Lanes tileLanes(unsigned size);
void gridBarrier(int site);
bool isCooperativeLaunch();
unsigned laneId();
long long deviceClock();

/// Tells the checks of an atomic that is built from a loop, which they must not see.
void noteAtomicUpdate(const volatile void* address, decltype(sizeof(0)) bytes, bool isSum);

}  // namespace hipcpu
