"""Applies the step_parts.py of the current folder to the checker's cases, and lists its calls."""

import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from labtorch.group import pick_device
from torch.overrides import TorchFunctionMode


class CallList(TorchFunctionMode):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []

    def __torch_function__(
        self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        self.names.append(function.__name__)
        return function(*args, **(kwargs or {}))


scratch = Path(sys.argv[1])
parts = runpy.run_path("step_parts.py")
device = pick_device()
results = []
for case in torch.load(scratch / "cases.pt", weights_only=True):
    images, scores, labels = (case[name].to(device) for name in ("images", "scores", "labels"))
    arguments = {
        "standardise": [images],
        "mean_loss": [scores.requires_grad_(), labels],
        "count_hits": [scores.detach(), labels],
    }
    values, calls = {}, {}
    for name, given in arguments.items():
        with CallList() as listed:
            value = parts[name](*given)
        values[name], calls[name] = torch.as_tensor(value), listed.names
    values["mean_loss"].backward()
    values["the gradient of mean_loss"] = scores.grad
    values = {name: value.detach().cpu() for name, value in values.items()}
    results.append({"values": values, "calls": calls})
torch.save(results, scratch / "results.pt")
