"""Checks three parts of a training step: their values, their operations, and their waits."""

from pathlib import Path

import torch

from labcheck import Failure, Request, ranks

_ROWS = (5, 67)
# Each of these needs a tensor's values on the host.
_WAITS = {"item", "tolist", "numpy", "cpu", "nonzero", "__bool__", "__int__", "__float__"}


def check(request: Request) -> str:
    draw = torch.Generator().manual_seed(request.seed)
    cases = [
        {
            "images": 3 + 2 * torch.randn(rows, 50, generator=draw),
            # So far apart that some probabilities round to zero.
            "scores": 200 * torch.randn(rows, 3, generator=draw),
            "labels": torch.randint(3, (rows,), generator=draw),
        }
        for rows in _ROWS
    ]
    torch.save(cases, request.scratch / "cases.pt")
    ranks.run(request, [str(Path(__file__).with_name("run_step_parts.py")), str(request.scratch)])
    results = torch.load(request.scratch / "results.pt", weights_only=True)
    for case, result in reversed(list(zip(cases, results, strict=True))):
        for name, expected in _expected(**case).items():
            _compare(name, result["values"][name], expected)

    few, many = (result["calls"] for result in results)
    for name, calls in many.items():
        if len(calls) > len(few[name]):
            summary = (
                f"{name} makes {len(few[name])} calls of PyTorch for {_ROWS[0]} rows,"
                f" and {len(calls)} for {_ROWS[1]}."
            )
            raise Failure("many-launches", summary, "Work on all the rows at once.")
    for name, calls in many.items():
        if waits := sorted(_WAITS.intersection(calls)):
            summary = f"{name} calls {waits[0]}, which makes the host wait for the GPU."
            raise Failure("host-waits", summary, "Leave the result in a tensor on the device.")
    return "The three parts are right, stay on the device, and do not loop over the rows."


def _expected(
    images: torch.Tensor, scores: torch.Tensor, labels: torch.Tensor
) -> dict[str, torch.Tensor]:
    exact = scores.double().requires_grad_()
    loss = torch.nn.functional.cross_entropy(exact, labels)
    loss.backward()
    deviation, mean = torch.std_mean(images.double(), dim=1, keepdim=True)
    return {
        "standardise": (images - mean) / deviation,
        "mean_loss": loss.detach(),
        "the gradient of mean_loss": exact.grad,
        "count_hits": (scores.argmax(1) == labels).sum(),
    }


def _compare(name: str, actual: torch.Tensor, expected: torch.Tensor) -> None:
    if not actual.isfinite().all():
        advice = "Find the operation: python3 run_steps.py --anomaly"
        raise Failure("not-finite", f"The result of {name} is infinite or NaN.", advice)
    same_shape = actual.shape == expected.shape
    if not same_shape or not torch.allclose(actual.double(), expected.double(), 1e-4, 1e-4):
        raise Failure("wrong-values", f"The result of {name} is not what its description says.")
