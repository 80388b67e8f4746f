// Lets a check deal the MPI ranks of one machine out to several nodes. Where HIPLAB_NODE holds a
// number, the calls that tell nodes apart answer for that node.
#pragma once

#include <mpi.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace harness {

inline const char* pretendedNode() { return std::getenv("HIPLAB_NODE"); }

inline int hostName(char* name, size_t size) {
  if (pretendedNode() == nullptr) return gethostname(name, size);
  std::snprintf(name, size, "node%s", pretendedNode());
  return 0;
}

inline int processorName(char* name, int* length) {
  if (pretendedNode() == nullptr) return MPI_Get_processor_name(name, length);
  *length = std::snprintf(name, MPI_MAX_PROCESSOR_NAME, "node%s", pretendedNode());
  return MPI_SUCCESS;
}

inline int splitByType(MPI_Comm ranks, int type, int key, MPI_Info info, MPI_Comm* part) {
  if (pretendedNode() == nullptr || type == MPI_UNDEFINED)
    return MPI_Comm_split_type(ranks, type, key, info, part);
  return MPI_Comm_split(ranks, static_cast<int>(std::strtol(pretendedNode(), nullptr, 10)), key,
                        part);
}

}  // namespace harness

// Macros, so that the MPI library itself still sees the real machine.
#define gethostname harness::hostName
#define MPI_Get_processor_name harness::processorName
#define MPI_Comm_split_type harness::splitByType
