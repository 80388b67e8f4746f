"""Checks the PyTorch exercise in the current folder. Exits with 0, 1, or 77 for a skip."""

import argparse
import os
import random
import signal
import sys
import tempfile
from pathlib import Path

from labcheck import Failure, Request, Skip, collectives, custom_operator, training, training_step

CHECKS = {
    "ranks": collectives.check,
    "train": training.check_single,
    "ddp": training.check_distributed,
    "hang": training.check_hang,
    "operator": custom_operator.check,
    "profile": training_step.check,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="check", description=__doc__)
    parser.add_argument("name", choices=CHECKS)
    parser.add_argument("--seed", type=int, default=os.environ.get("HIPLAB_SEED"))
    parser.add_argument("--timeout", type=float, default=600, help="seconds for each run")
    options = parser.parse_args()
    seed = random.randrange(10**9) if options.seed is None else options.seed
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # Unwinds, which ends the ranks.
    # Other nodes see this folder, but not this node's temporary one.
    with tempfile.TemporaryDirectory(prefix=".check-", dir=Path.cwd()) as scratch:
        try:
            print(CHECKS[options.name](Request(Path.cwd(), Path(scratch), seed, options.timeout)))
        except Skip as reason:
            print(reason)
            return 77
        except Failure as failure:
            parts = [f"{failure.summary} [{failure.pattern}]", failure.log, failure.advice]
            print("\n".join(part for part in parts if part))
            return 1
    return 0


sys.exit(main())
