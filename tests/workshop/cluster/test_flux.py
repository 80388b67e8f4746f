"""Against stand-ins/flux, not a real Flux."""

from fixtures import STAND_INS, ClusterCase, SchedulerContract


class Flux(SchedulerContract, ClusterCase):
    site_name = "corona"

    def setUp(self):
        super().setUp()
        self.env["FLUX_STAND_IN"] = str(self.root)
        self.env["PATH"] = f"{STAND_INS}:{self.env['PATH']}"

    def test_starts_a_rank_for_each_gpu(self):
        show = 'echo "rank $FLUX_TASK_RANK of $FLUX_JOB_SIZE"'
        output = self.submit("--nodes", 2, "--gpus", 4, "--", "sh", "-c", show)
        self.assertIn("module load rocm", output)
        for rank in range(8):
            self.assertIn(f"rank {rank} of 8", output)

    def test_rejected_job_gives_the_reason(self):
        output = self.submit("answer", "--partition", "nope", status=2)
        self.assertIn("Invalid queue 'nope'", output)
        self.assertIn("Choose another --partition", output)

    def test_timed_out_job_gives_the_reason(self):
        (self.root / "timeout").touch()
        self.assertIn("reached its time limit", self.submit("--", "sleep", 600, status=2))
