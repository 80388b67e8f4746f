"""Trains a linear classifier on made-up images, with the functions of step_parts.py."""

import argparse
import time
from pathlib import Path

import step_parts
import torch
from labtorch import monitor
from labtorch.group import pick_device
from torch.profiler import record_function

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--steps", type=int, default=20)
parser.add_argument("--batch-size", type=int, default=64)
parser.add_argument("--profile", action="store_true", help="write run/trace.json, of one more step")
parser.add_argument("--anomaly", action="store_true", help="stop at the first NaN of a gradient")
options = parser.parse_args()

torch.manual_seed(0)
torch.autograd.set_detect_anomaly(options.anomaly)
device = pick_device()
patterns = torch.randn(10, 784, device=device)
model = torch.nn.Linear(784, 10).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=2.0)


def step() -> tuple[torch.Tensor, torch.Tensor]:
    labels = torch.randint(10, (options.batch_size,), device=device)
    images = patterns[labels] + torch.randn(options.batch_size, 784, device=device)
    # The names appear in the profiler's table, and as ranges on its timeline.
    with record_function("standardise"):
        images = step_parts.standardise(images)
    with record_function("learn"):
        scores = model(images)
        loss = step_parts.mean_loss(scores, labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    with record_function("count_hits"):
        return loss, step_parts.count_hits(scores, labels)


loss, hits = step()  # The first step loads the kernels, and would spoil the time.
start = time.perf_counter()
for _ in range(options.steps):
    loss, hits = step()
result = f"loss {loss.item():.3f}, {hits.item()} of {options.batch_size} right"  # This waits.
print(f"{result}, {1e3 * (time.perf_counter() - start) / options.steps:.2f} ms a step on {device}")

if options.profile:
    with monitor.profile(Path("run"), enabled=True):
        step()
