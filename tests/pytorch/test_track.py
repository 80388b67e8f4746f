"""With a real PyTorch: each launcher, wrong answers, and a Jupyter kernel."""

import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import (
    ROOT,
    needs,
)
from labtorch.stage import data_folder
from workshop.cluster.fixtures import STAND_INS, ClusterCase


def python_with(*modules):
    probe = f"import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, {modules})))"
    found = filter(None, map(shutil.which, ("python3", "/usr/bin/python3")))
    return next((p for p in found if subprocess.run([p, "-c", probe]).returncode == 0), None)


PYTHON = python_with("torch")
ALLREDUCE = ROOT / "exercises/40-torch-ranks/solution/allreduce.py"
needs_torch = unittest.skipUnless(PYTHON and data_folder().is_dir(), "needs PyTorch and data")


@needs_torch
class UnderSlurm(ClusterCase):
    """Run it through local-slurm."""

    def setUp(self):
        super().setUp()
        self.workspace()
        self.stand_in("module", "true")

    def test_eight_ranks_on_two_nodes_sum_to_28(self):
        options = ["--site=della", "--backend=cpu", "--nodes=2", "--gpus=4"]
        output = self.hiplab("submit", *options, "--", PYTHON, ALLREDUCE)
        nodes = re.findall(r"of 8 \(Slurm, (node\d), .*sum of ranks 28\n", output)
        self.assertEqual(sorted(nodes), ["node1"] * 4 + ["node2"] * 4, output)

    def test_distributed_training_is_checked_across_two_nodes(self):
        self.solve("42-torch-ddp")
        output = self.hiplab(
            "submit", "42", "--site=della", "--backend=cpu", "--nodes=2", "--gpus=2"
        )
        self.assertIn("the weights of 4 ranks agree", output)


@needs_torch
class OtherLaunchers(ClusterCase):
    """Run it through local-slurm too, for its private network: rank 0 listens on every address."""

    def assert_sums(self, launcher, done):
        output = done.stdout
        self.assertEqual(
            len(re.findall(rf"of 3 \({launcher}, .*sum of ranks 3\n", output)), 3, output
        )

    @needs("mpirun")
    def test_open_mpi(self):
        self.assert_sums(
            "Open MPI", self.command("mpirun", "--oversubscribe", "-n", 3, PYTHON, ALLREDUCE)
        )

    def test_torchrun(self):
        torchrun = [PYTHON, "-m", "torch.distributed.run", "--nproc_per_node=3"]
        # Debian's PyTorch 1.13 cannot parse torchrun's defaults for these two on Python 3.11.
        self.assert_sums("torchrun", self.command(*torchrun, "--redirects=1", "--tee=1", ALLREDUCE))

    def test_flux_stand_in(self):
        self.env["FLUX_STAND_IN"] = str(self.root)
        self.assert_sums(
            "Flux", self.command(STAND_INS / "flux", "run", "--ntasks=3", PYTHON, ALLREDUCE)
        )

    def test_plexus_script(self):
        self.site("cloud", extends="aac", upload_folder=str(self.cwd / "hiplab-jobs/1"))
        self.hiplab("submit", "--site=sites/cloud.json", "--", PYTHON, ALLREDUCE)
        self.env |= {"PLEXUS_NUM_GPUS": "3", "PLEXUS_BATCH_RANK": "0", "PLEXUS_WORLD_SIZE": "3"}
        self.env |= {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": "29400"}
        self.assert_sums("Plexus", self.command("bash", "hiplab-jobs/1/job.sh"))


@needs_torch
class Mutants(ClusterCase):
    def assert_fails(self, source, check, mutants):
        text = (ROOT / "exercises" / source.replace("/", "/solution/")).read_text()
        for old, new, pattern in mutants:
            self.assertIn(old, text)
            self.write(Path(source).name, text.replace(old, new))
            done = self.command(ROOT / "pytorch/check", check, status=1)
            self.assertIn(f"[{pattern}]", done.stdout + done.stderr, new)

    def test_collectives(self):
        mutants = [
            ("all_reduce(sums,", "reduce(sums, 0,", "no-all-reduce"),
            ("src=0", "src=1", "no-broadcast"),
        ]
        self.assert_fails("40-torch-ranks/allreduce.py", "ranks", mutants)

    def test_training(self):
        mutants = [
            ("scaler.step(optimizer)", "pass", "low-accuracy"),
            ("lr=2e-3", "lr=float('inf')", "not-finite"),
            ("enabled=options.amp", "enabled=False", "no-mixed-precision"),
            ("task.save(model, options.out)", "print('accuracy 99%')", "no-output"),
            ("import torch\n", "raise SystemExit(3)\n", "crash"),
        ]
        self.assert_fails("41-torch-train/train.py", "train", mutants)

    def test_distributed(self):
        mutants = [
            ("(images, seed=options.seed)", "(images, 1, 0)", "not-sharded"),
            ("(images, seed=options.seed)", "(images, 1, 0, seed=place.rank)", "not-sharded"),
            ("cross_entropy(replica(", "cross_entropy(model(", "weights-differ"),
            ("task.save(model,", "task.save(replica,", "wrong-model"),
        ]
        self.assert_fails("42-torch-ddp/train_ddp.py", "ddp", mutants)

    @needs("hipcc-cpu")
    def test_operator(self):
        mutants = [
            ("__shfl(sum, 0, kLanes)", "__shfl(sum, 0)", "odd-rows"),
            ("dy[i] - pull * x[i]", "dy[i]", "all-wrong"),
            ("hipGetLastError", "cudaGetLastError", "not-ported"),
        ]
        self.assert_fails("44-torch-operator/rms_norm.hip", "operator", mutants)


@needs("hipcc")
class RealCompiler(ClusterCase):
    def test_operator_links_for_both_amd_targets(self):
        targets = ["gfx906", "gfx90a"]
        flags = [f"--offload-arch={target}" for target in targets]
        source = ROOT / "exercises/44-torch-operator/solution/rms_norm.hip"
        self.command("hipcc", "-O3", "-fPIC", "-shared", *flags, source, "-o", "op.so")
        for target in targets:
            self.assertIn(f"amdhsa--{target}".encode(), (self.cwd / "op.so").read_bytes())


@unittest.skipUnless(python_with("torch", "ipykernel"), "needs PyTorch and ipykernel")
class Jupyter(ClusterCase):
    def test_installed_kernel_imports_torch_and_labtorch(self):
        python = python_with("torch", "ipykernel")
        self.env |= {"HOME": str(self.root), "PATH": f"{Path(python).parent}:{self.env['PATH']}"}
        del self.env["PYTHONPATH"]
        self.command(
            ROOT / "pytorch/install.sh", "system", "cpu", self.root / "env", "--kernel", "lab"
        )
        client = (
            "import jupyter_client as j; m = j.KernelManager(kernel_name='lab', transport='ipc');"
            "m.start_kernel(); c = m.client(); c.start_channels(); c.wait_for_ready(120);"
            "c.execute_interactive('import labtorch.doctor as d; print(d.try_devices(0))');"
            "m.shutdown_kernel(now=True)"
        )
        self.assertIn("ok: a matrix product on cpu", self.command(python, "-c", client).stdout)
