"""The install check, data staging and install.sh: all that runs without PyTorch."""

import functools
import gzip
import http.server
import random
import threading
import unittest
from dataclasses import replace

from harness import ROOT
from labtorch import LabError, idx
from labtorch.doctor import inspect_hardware
from labtorch.faults import Machine, diagnose
from labtorch.stage import stage
from workshop.cluster.fixtures import ClusterCase

AMD = Machine("ROCm", "AMD", 8, 8, targets=("gfx90a",), built_targets=("gfx90a", "gfx942"))
NVIDIA = Machine("CUDA", "NVIDIA", 4, 4)
ROCR, HIP, CUDA = (f"{name}_VISIBLE_DEVICES" for name in ("ROCR", "HIP", "CUDA"))


class Faults(unittest.TestCase):
    def test_each_fault_is_found_and_sound_machines_have_none(self):
        for machine, expected in [
            (AMD, []),
            (Machine("CPU"), []),
            (Machine("CUDA"), []),
            (replace(AMD, env={ROCR: "0,1", CUDA: "0,1"}), []),
            (replace(NVIDIA, env={CUDA: "GPU-1a-2b", ROCR: "0"}), []),
            (Machine(None), ["no-torch"]),
            (replace(AMD, build="CUDA", usable=0), ["wrong-build"]),
            (replace(NVIDIA, build="CPU", usable=0), ["wrong-build"]),
            (replace(AMD, targets=("gfx906",)), ["missing-target"]),
            (replace(AMD, driver_access=False, usable=0), ["no-permission"]),
            (replace(AMD, usable=0, env={ROCR: "3", HIP: "3"}), ["out-of-range"]),
            (replace(NVIDIA, usable=0, env={CUDA: "4"}), ["out-of-range"]),
            (replace(NVIDIA, usable=0, env={CUDA: ""}), ["hidden"]),
            (replace(NVIDIA, env={CUDA: "0 1"}), ["malformed"]),
            (replace(NVIDIA, env={HIP: "1"}), ["ignored"]),
            (replace(AMD, env={HIP: "1", CUDA: "2"}), ["conflict"]),
            (Machine("ROCm", scheduler="Slurm", env={"SLURM_JOB_ID": "1"}), ["not-allocated"]),
            (Machine("ROCm", scheduler="Slurm"), ["login-node"]),
            (replace(NVIDIA, usable=0), ["no-gpu"]),
        ]:
            self.assertEqual([fault.id for fault in diagnose(machine)], expected, machine)
        self.assertEqual(diagnose(Machine("CPU"), require_gpu=True)[0].id, "no-gpu")


class Hardware(ClusterCase):
    def test_reads_the_amd_drivers_topology(self):
        for node, version in enumerate((0, 90010, 90006)):
            path = f"sys/class/kfd/kfd/topology/nodes/{node}/properties"
            self.write(path, f"simd_count 4\ngfx_target_version {version}\n")
        machine = inspect_hardware(self.cwd)
        self.assertEqual((machine.vendor, machine.targets), ("AMD", ("gfx90a", "gfx906")))
        self.assertFalse(machine.driver_access)


class Staging(ClusterCase):
    def setUp(self):
        super().setUp()
        self.data = idx.Split(random.Random(1).randbytes(3 * 784), bytes([0, 9, 4]))
        self.source, self.target = self.cwd / "source", self.cwd / "target"
        for split in idx.FILES:
            idx.write_split(self.source, split, self.data)

    def test_downloads_gzipped_files(self):
        for path in list(self.source.iterdir()):
            path.with_suffix(".gz").write_bytes(gzip.compress(path.read_bytes()))
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=self.source)
        with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever).start()
            address = f"http://127.0.0.1:{server.server_port}"
            try:
                self.assertRaisesRegex(LabError, "404", stage, f"{address}/nope", self.target)
                self.assertEqual(stage(address, self.target), {"train": 3, "test": 3})
            finally:
                server.shutdown()
        self.assertEqual(idx.read_split(self.target, "test"), self.data)

    def test_finds_files_as_unpackers_and_torchvision_leave_them(self):
        for path in self.source.iterdir():
            self.write(
                f"other/FashionMNIST/raw/{path.name.replace('-idx', '.idx')}.gz", path.read_bytes()
            )
        self.assertEqual(idx.read_split(self.cwd / "other", "train"), self.data)

    def test_damaged_data_is_refused_before_anything_is_written(self):
        labels = self.source / idx.FILES["test"][1]
        good = labels.read_bytes()
        for content, words in [
            (good[:-1], "does not hold the 3 bytes"),
            (good[:-1] + b"\x0a", "label 10"),
            (good[:7] + b"\x02\0\0", "3 images, but"),
            (good[:4] + b"\xff" * 4, "limit is 2 GiB"),
            (gzip.compress(good)[:-9], "damaged"),
            (b"<html>Sign in</html>", "not an IDX file"),
            (b"", "damaged"),
        ]:
            labels.write_bytes(content)
            self.assertRaisesRegex(LabError, words, stage, str(self.source), self.target)
        self.assertFalse(self.target.exists())


class Recipes(ClusterCase):
    def install(self, *words, status=0):
        done = self.command(ROOT / "pytorch/install.sh", *words, "--dry-run", status=status)
        return done.stderr if status else done.stdout

    def test_each_recipe_installs_the_right_build(self):
        index = ["--index-url", "file:///wheels"]
        self.assertIn(
            "--index-url file:///wheels torch==2.7",
            self.install("venv", "rocm", "e", *index, "--version", "2.7"),
        )
        self.assertIn("pytorch-gpu", self.install("conda", "cuda", "e"))
        self.assertNotIn("pytorch-", self.install("conda", "rocm", "e", *index))
        self.assertIn("rocm/pytorch", self.install("container", "rocm", "e.sif"))
        self.assertEqual(list(self.cwd.iterdir()), [])

    def test_mistakes_are_refused(self):
        self.assertIn(
            "default PyTorch is a CUDA build", self.install("venv", "rocm", "e", status=2)
        )
        self.assertIn("exists", self.install("venv", "cuda", ".", status=2))
        self.assertIn("must be rocm", self.install("venv", "amd", "e", status=2))
