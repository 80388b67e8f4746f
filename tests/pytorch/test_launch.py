import random
import unittest

from labtorch import LabError
from labtorch.launch import find_place, first_host
from workshop.cluster.fixtures import ClusterCase

BATCH = {"SLURM_JOB_ID": "9", "SLURM_PROCID": "0", "SLURM_NTASKS": "8", "SLURM_LOCALID": "0"}
BATCH["SLURM_JOB_NODELIST"] = "nid[005-006]"
STEP = BATCH | {"SLURM_PROCID": "5", "SLURM_STEP_NUM_TASKS": "8", "SLURM_LOCALID": "1"}
STEP["SLURM_STEP_NODELIST"] = "nid[005-006]"
MPI = {"OMPI_COMM_WORLD_RANK": "6", "OMPI_COMM_WORLD_SIZE": "8", "OMPI_COMM_WORLD_LOCAL_RANK": "2"}
FLUX = {"FLUX_TASK_RANK": "3", "FLUX_JOB_SIZE": "4", "FLUX_TASK_LOCAL_ID": "1"}
PLEXUS = {"PLEXUS_BATCH_RANK": "4", "PLEXUS_WORLD_SIZE": "8", "MASTER_ADDR": "head"}
TORCHRUN = {"RANK": "2", "WORLD_SIZE": "16", "LOCAL_RANK": "2", "MASTER_ADDR": "head"}


class Launchers(unittest.TestCase):
    def test_innermost_launcher_gives_the_place(self):
        for env, expected in [
            ({}, ("none", 0, 1, 0, "127.0.0.1")),
            (BATCH, ("none", 0, 1, 0, "127.0.0.1")),
            (STEP, ("Slurm", 5, 8, 1, "nid005")),
            (STEP | TORCHRUN, ("torchrun", 2, 16, 2, "head")),
            (STEP | MPI | {"SLURM_STEP_NODELIST": "nid006"}, ("Open MPI", 6, 8, 2, "nid005")),
            (MPI | {"OMPI_COMM_WORLD_LOCAL_SIZE": "8"}, ("Open MPI", 6, 8, 2, "127.0.0.1")),
            (STEP | FLUX | {"FLUX_JOB_NNODES": "1"}, ("Flux", 3, 4, 1, "127.0.0.1")),
            (PLEXUS, ("none", 0, 1, 0, "127.0.0.1")),
            (PLEXUS | {"LOCAL_RANK": "3"}, ("Plexus", 7, 8, 3, "head")),
        ]:
            self.assertEqual(tuple(vars(find_place(env)).values())[:5], expected)

    def test_ranks_share_a_port_and_jobs_do_not(self):
        port = find_place(STEP).master_port
        self.assertEqual(find_place(STEP | {"SLURM_PROCID": "0"}).master_port, port)
        self.assertNotEqual(find_place(STEP | {"SLURM_JOB_ID": "10"}).master_port, port)
        self.assertEqual(find_place(STEP | {"MASTER_PORT": "1234"}).master_port, 1234)

    def test_faults_name_the_variable(self):
        for env, words in [
            (MPI, "Set MASTER_ADDR"),
            (TORCHRUN | {"RANK": "-1"}, "RANK is '-1'"),
            (TORCHRUN | {"RANK": "16"}, "WORLD_SIZE is 16"),
            (TORCHRUN | {"MASTER_PORT": "70000"}, "1 to 65535"),
        ]:
            self.assertRaisesRegex(LabError, words, find_place, env)

    def test_first_host_of_random_lists(self):
        draw = random.Random(3)
        for _ in range(200):
            parts = [
                (draw.choice(["della-l", "g", "n-"]), f"{draw.randrange(99):03}") for _ in range(2)
            ]
            tails = ["[{}]", "[{}-999]", "[{},500-501]", "{}"]
            text = "".join(stem + draw.choice(tails).format(number) for stem, number in parts)
            self.assertEqual(first_host(text + ",x[1-2]"), "".join(map("".join, parts)))


class FluxOnManyNodes(ClusterCase):
    def test_asks_flux_for_the_first_host(self):
        self.stand_in("flux", 'test "$*" = "hostlist --nth=0 local" && echo corona171')
        self.env |= FLUX | {"FLUX_JOB_NNODES": "2"}
        show = "import os, labtorch.launch as l; print(l.find_place(os.environ).master_address)"
        self.assertEqual(self.command("python3", "-c", show).stdout, "corona171\n")
