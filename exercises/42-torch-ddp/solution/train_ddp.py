"""Trains one classifier on many GPUs: a rank for each, and a share of the images for each rank."""

import torch
import torch.distributed as dist
from labtorch import task
from labtorch.group import join
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader

options = task.parse_options()
place, device = join()
torch.manual_seed(options.seed)

images = task.load(options.data, "train")
sampler = torch.utils.data.DistributedSampler(images, seed=options.seed)
loader = DataLoader(
    images, options.batch_size, sampler=sampler, drop_last=True, num_workers=options.workers
)
model = task.make_model().to(device)
# The wrapper averages the gradients over the ranks during backward().
replica = torch.nn.parallel.DistributedDataParallel(model)
optimizer = torch.optim.Adam(replica.parameters(), lr=2e-3)

for epoch in range(options.epochs):
    sampler.set_epoch(epoch)  # Without it, every epoch has the same order.
    for batch, labels in loader:
        optimizer.zero_grad()
        cross_entropy(replica(batch.to(device)), labels.to(device)).backward()
        optimizer.step()

if place.rank == 0:
    score = task.accuracy(model, task.load(options.data, "test"))
    print(f"{place.size} ranks, {len(loader)} steps an epoch: accuracy {score:.1%}")
# Real jobs save on rank 0 alone. Here every rank does, so that the check can compare them.
task.save(model, options.out, place.rank)
dist.destroy_process_group()
