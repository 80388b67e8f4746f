"""The first thing to run on a new cluster: can the ranks reach each other?"""

import random
import socket

import torch
import torch.distributed as dist
from labtorch.group import join

place, device = join()
draw = random.randrange(1 << 40)

# Every rank makes the same call. Rank 0 sends, and the others' tensors are overwritten.
first = torch.tensor([draw], device=device)
dist.broadcast(first, src=0)

sums = torch.tensor([draw, place.rank], device=device)
dist.all_reduce(sums, op=dist.ReduceOp.SUM)

print(
    f"rank {place.rank} of {place.size} ({place.launcher}, {socket.gethostname()}, {device}):"
    f" drew {draw}, broadcast {int(first)}, sum of draws {int(sums[0])},"
    f" sum of ranks {int(sums[1])}\n",
    end="",  # One write a line, so that the ranks' lines do not mix.
)
dist.destroy_process_group()
