"""Against a real Slurm: run it through local-slurm."""

import re

from fixtures import ClusterCase, SchedulerContract
from harness import needs


class Slurm(SchedulerContract, ClusterCase):
    site_name = "mi50-server"

    def test_accepts_each_shipped_profile(self):
        show = 'echo "task on $(hostname) sees $ROCR_VISIBLE_DEVICES"'
        for site, gpus in (("lumi", 2), ("lumi", 8), ("della", 4)):
            options = ["--site", site, "--account", "project_1", "--nodes", 2, "--gpus", gpus]
            output = self.submit(*options, "--", "sh", "-c", show)
            visible = ",".join(map(str, range(gpus)))
            for node in ("node1", "node2"):
                self.assertEqual(output.count(f"task on {node} sees {visible}\n"), gpus, output)

    @needs("hipcc-cpu")
    def test_the_batch_script_exercise_as_it_is_rehearsed(self):
        self.stand_in("module", "true")
        self.stand_in("CC", 'exec hipcc-cpu "$@"')
        self.env["HIP_CPU_DEVICE_COUNT"] = "8"
        self.solve("29-batch-script")
        self.cwd /= "29-batch-script"
        self.command("sbatch", "--wait", "--output=job.out", "job.sbatch")
        rehearsed = self.command("./rehearse", "job.sbatch").stdout
        self.assertEqual(sorted(self.read("job.out").splitlines()), rehearsed.splitlines())
        hold = ["salloc", "--account=project_1", "--partition=small-g", "--gpus=1", "--time=10"]
        self.assertIn("sees 1 GPUs", self.command(*hold, "srun", "./census").stdout)

    def test_rejected_jobs_give_the_reason_and_a_fix(self):
        for options, words in {
            ("--partition", "nope"): r"(?s)invalid partition.*another --partition",
            ("--minutes", 500): r"(?s)time limit is invalid.*fewer --minutes",
            ("--site", "della", "--nodes", 3): r"(?s)[Nn]ode.*fewer --nodes",
        }.items():
            self.assertRegex(self.submit("answer", *options, status=2), words)

    def test_array_that_is_cancelled_before_it_starts(self):
        job = self.submit("answer", "--partition", "closed", "--array", 3, "--no-wait", "--json")
        self.command("scancel", job["ids"][0])
        tasks = self.hiplab("follow", "--json", status=2)["tasks"]
        self.assertEqual([task["status"] for task in tasks], ["cancelled"] * 3)

    def test_failure_before_the_check_is_no_verdict(self):
        self.stand_in("module", "echo 'Lmod: unknown module' >&2; exit 1")
        output = self.submit("answer", "--site", "della", status=2)
        self.assertRegex(output, r"(?s)unknown module.*before the check gave a verdict")

    @needs("hipcc-cpu", "mpicxx")
    def test_affinity_with_mpi_on_two_nodes(self):
        options = ["affinity", "--site", "della", "--nodes", 2, "--gpus", 2]
        self.assertIn("2 of 4 ranks have none of their own", self.submit(*options, status=1))
        self.solve("30-affinity")
        places = re.findall(r"node (\S+) gpu (\S+)", self.submit(*options))
        self.assertEqual([node for node, _ in places], ["node1", "node1", "node2", "node2"])
        self.assertEqual(len(set(places)), 4)


class SlowSlurm(ClusterCase):
    def test_timed_out_job_gives_the_reason(self):
        output = self.hiplab(
            "submit", "--site=mi50-server", "--minutes=1", "--", "sleep", 900, status=2
        )
        self.assertIn("Job: it reached its time limit", output)

    @needs("hipcc-cpu", "hiplab-check", "mpicxx")
    def test_jacobi_over_two_nodes(self):
        self.workspace()
        self.stand_in("module", "true")
        options = ["--site=della", "--backend=cpu", "--nodes=2", "--gpus=1"]
        self.assertIn(
            "Job: PASS", self.hiplab("submit", "jacobi-mpi", *options, "--", "--solution")
        )
