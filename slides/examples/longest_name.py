"""Each rank knows one name, and all learn the longest. Start it with torchrun."""

import torch.distributed as dist

dist.init_process_group("gloo")  # On GPUs: "nccl".
mine = ["Io", "Ganymede", "Europa"][dist.get_rank()]

names = [""] * dist.get_world_size()
dist.all_gather_object(names, mine)  # Every rank must make this call.
if dist.get_rank() == 0:
    print(max(names, key=len))

assert "Ganymede" in names
dist.destroy_process_group()
