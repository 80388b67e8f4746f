"""Fits a straight line with PyTorch, on a GPU of either vendor if there is one."""

import torch

device = "cuda" if torch.cuda.is_available() else "cpu"
x = torch.linspace(0, 1, 64, device=device).unsqueeze(1)
line = torch.nn.Linear(1, 1).to(device)
descent = torch.optim.SGD(line.parameters(), lr=0.5)

for _ in range(300):
    descent.zero_grad()
    error = (line(x) - (3 * x + 1)).square().mean()
    error.backward()
    descent.step()
print(f"slope {line.weight.item():.2f}")  # .item() waits for the GPU.

assert abs(line.weight.item() - 3) < 0.01
