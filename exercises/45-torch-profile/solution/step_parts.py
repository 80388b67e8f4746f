"""Three parts of a training step."""

import torch


def standardise(images: torch.Tensor) -> torch.Tensor:
    """Gives each row a mean of 0 and a standard deviation of 1."""
    return (images - images.mean(dim=1, keepdim=True)) / images.std(dim=1, keepdim=True)


def mean_loss(scores: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The cross entropy: minus the logarithm of the right class's probability, on average."""
    logarithms = scores.log_softmax(dim=1)  # It never forms a probability, which could round to 0.
    return -logarithms.gather(1, labels[:, None]).mean()


def count_hits(scores: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The number of rows whose highest score is that of the right class."""
    return (scores.argmax(1) == labels).sum()  # It stays on the GPU, so the host need not wait.
