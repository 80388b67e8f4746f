// Gives each MPI rank a GPU of its own.
#include "placement.h"

void chooseGpu() {
  // The ranks that can share memory are those of this node.
  MPI_Comm node;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  int localRank = 0;
  MPI_Comm_rank(node, &localRank);
  MPI_Comm_free(&node);

  // The scheduler may already have narrowed this rank to one GPU, which is then device 0.
  int visible = 0;
  CHECK(hipGetDeviceCount(&visible));
  CHECK(hipSetDevice(localRank % visible));
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  chooseGpu();
  printPlacement();
  MPI_Finalize();
}
