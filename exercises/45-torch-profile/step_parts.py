"""Three parts of a training step."""

# TODO: one of them makes NaNs, and two keep the GPU waiting. Let the tools show you which.

import torch


def standardise(images: torch.Tensor) -> torch.Tensor:
    """Gives each row a mean of 0 and a standard deviation of 1."""
    return torch.stack([(image - image.mean()) / image.std() for image in images])


def mean_loss(scores: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The cross entropy: minus the logarithm of the right class's probability, on average."""
    logarithms = scores.softmax(dim=1).log()
    return -logarithms.gather(1, labels[:, None]).mean()


def count_hits(scores: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The number of rows whose highest score is that of the right class."""
    hits = sum(bool(guess == label) for guess, label in zip(scores.argmax(1), labels, strict=True))
    return torch.tensor(hits, device=scores.device)
