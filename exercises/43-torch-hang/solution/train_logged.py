"""Distributed training that reports the mean loss of all ranks after each epoch."""

import torch
import torch.distributed as dist
from labtorch import task
from labtorch.group import join
from torch.nn.functional import cross_entropy


def mean_over_ranks(value: torch.Tensor) -> float:
    total = value.detach().clone()
    dist.all_reduce(total)
    return float(total) / int(dist.get_world_size())


options = task.parse_options()
place, device = join()
torch.manual_seed(options.seed)
# Equal shares, so that every rank takes the same number of steps.
images, labels = (
    tensor[place.rank :: place.size][: len(tensor) // place.size].to(device)
    for tensor in task.load(options.data, "train").tensors
)
model = task.make_model().to(device)
replica = torch.nn.parallel.DistributedDataParallel(model)
optimizer = torch.optim.Adam(replica.parameters(), lr=2e-3)

for epoch in range(options.epochs):
    for rows in torch.randperm(len(images)).tensor_split(len(images) // options.batch_size):
        optimizer.zero_grad()
        loss = cross_entropy(replica(images[rows]), labels[rows])
        loss.backward()
        optimizer.step()
    # A collective returns once every rank has called it, so only the printing is rank 0's.
    mean = mean_over_ranks(loss)
    if place.rank == 0:
        print(f"epoch {epoch}: loss {mean:.3f}")
    dist.barrier()

task.save(model, options.out, place.rank)
dist.destroy_process_group()
