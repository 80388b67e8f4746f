"""Trains an image classifier on one GPU, or on the CPU where there is none."""

import torch
from labtorch import monitor, task
from labtorch.group import pick_device
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader

options = task.parse_options()
device = pick_device()
# TODO: make two runs with the same options.seed give the same weights.

images = task.load(options.data, "train")
loader = DataLoader(
    images,
    batch_size=options.batch_size,
    shuffle=True,
    drop_last=True,
    num_workers=options.workers,
    pin_memory=device.type == "cuda",
)
model = task.make_model().to(device)
optimizer = torch.optim.Adam(model.parameters(), lr=2e-3)
scaler = task.make_scaler(options.amp)


def step(batch: torch.Tensor, labels: torch.Tensor) -> None:
    # backward() adds to the gradients, so each step starts by clearing them.
    optimizer.zero_grad()
    # TODO: with options.amp, compute the loss in mixed precision.
    loss = cross_entropy(model(batch), labels)
    scaler.scale(loss).backward()
    scaler.step(optimizer)
    scaler.update()


for epoch in range(options.epochs):
    profiling = options.profile and epoch == options.epochs - 1
    with monitor.profile(options.out, profiling), monitor.measure(device, len(images)):
        for batch, labels in loader:
            step(batch.to(device, non_blocking=True), labels.to(device, non_blocking=True))

print(f"seed {options.seed}: accuracy {task.accuracy(model, task.load(options.data, 'test')):.1%}")
task.save(model, options.out)
