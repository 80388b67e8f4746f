// Prints where each rank runs: its node, the cores that it may use, and its current GPU.
#pragma once

#include <hip/hip_runtime.h>
#include <mpi.h>
#include <sched.h>
#include <unistd.h>

#include <cstdio>
#include <string>
#include <vector>

#include "harness.h"
#include "pretend_nodes.h"

// Such as "0-3,8".
inline std::string allowedCores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return "unknown";
  std::string text;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (!CPU_ISSET(core, &cores)) continue;
    const int first = core;
    while (CPU_ISSET(core + 1, &cores)) ++core;
    text += (text.empty() ? "" : ",") + std::to_string(first);
    if (core > first) text += "-" + std::to_string(core);
  }
  return text;
}

inline void printPlacement() {
  int rank = 0, ranks = 0, device = 0, visible = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  char node[128] = "";
  gethostname(node, sizeof node - 1);
  // A device's number depends on what the rank may see. Its bus address names the hardware.
  char bus[32] = "";
  CHECK(hipGetDevice(&device));
  CHECK(hipGetDeviceCount(&visible));
  CHECK(hipDeviceGetPCIBusId(bus, sizeof bus, device));

  constexpr int kLength = 1024;
  char line[kLength] = "";
  std::snprintf(line, kLength, "rank %d node %s gpu %s device %d of %d cores %s", rank, node, bus,
                device, visible, allowedCores().c_str());
  std::vector<char> lines(ranks * sizeof line);
  MPI_Gather(line, kLength, MPI_CHAR, lines.data(), kLength, MPI_CHAR, 0, MPI_COMM_WORLD);
  for (int i = 0; rank == 0 && i < ranks; ++i) std::puts(&lines[i * sizeof line]);
}
