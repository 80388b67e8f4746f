"""Profiles, job scripts, and the sites that need no scheduler."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

from fixtures import ClusterCase, SchedulerContract
from harness import HIPLAB, NO_NAMESPACES, needs


class Local(SchedulerContract, ClusterCase):
    site_name = "local"

    def test_any_argument_arrives_unchanged(self):
        draw = random.Random(7)
        alphabet = "a '\"\\$`*?~#!;&|<>(){}=%\n\té"
        words = ["".join(draw.choices(alphabet, k=draw.randrange(9))) for _ in range(200)]
        self.submit("--", "sh", "-c", 'printf "%s\\0" "$@" > seen', "sh", *words)
        self.assertEqual((self.cwd / "seen").read_text().split("\0")[:-1], words)


class SlowLocal(ClusterCase):
    def test_timed_out_job_gives_the_reason(self):
        output = self.hiplab("submit", "--site=local", "--minutes=1", "--", "sleep", 900, status=2)
        self.assertIn("Job: it reached its time limit", output)


class Profiles(ClusterCase):
    def setUp(self):
        super().setUp()
        self.workspace()

    def script(self, *options):
        return self.command(HIPLAB, "submit", "answer", "--dry-run", *options).stdout

    @needs("shellcheck")
    def test_each_shipped_site_gives_a_sound_script_and_writes_nothing(self):
        names = [site["name"] for site in self.hiplab("sites", "--json")["sites"]]
        self.assertEqual(names, ["aac", "corona", "della", "local", "lumi", "mi50-server"])
        scripts = [
            self.write(n, self.script("--site", n, "--account=a", "--gpus=2")) for n in names
        ]
        self.command("shellcheck", "--exclude=SC1091,SC2016", *scripts)
        self.assertFalse((self.cwd / ".hiplab/jobs").exists())

    def test_lumi_binds_only_on_whole_nodes(self):
        lumi = ["--site=lumi", "--account=project_1"]
        shared, whole = self.script(*lumi, "--gpus=4"), self.script(*lumi, "--gpus=8")
        self.assertIn("--partition=small-g\n", shared)
        self.assertIn("HIPLAB_COMPILER='CC -x hip'", shared)
        self.assertIn("--partition=standard-g\n", whole)
        self.assertIn("--cpu-bind=mask_cpu", whole)
        self.assertNotIn("--cpu-bind", shared + self.script(*lumi, "--gpus=8", "--partition=dev-g"))

    def test_own_profile_extends_its_namesake(self):
        text = (
            '{"format": 1,\r\n"extends": "lumi", "account": "p_7", "directives": ["--qos=x"]}\r\n'
        )
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            self.write("sites/lumi.json", text.encode(encoding))
            self.assertRegex(self.script("--site=lumi"), r"(?s)--account=p_7\n.*--qos=x\n.*PrgEnv")

    def test_bad_profiles_name_file_line_and_fix(self):
        for key, value, words in [
            ("partiton", "gpu", "did you mean"),
            ("scheduler", "pbs", "must be slurm, flux"),
            ("gpus_per_node", 2.5, "whole number"),
            ("account", "a b", "one word"),
            ("directives", ["--qos=x\necho"], "one line"),
            ("directives", ["qos=x"], "options"),
            ("extends", "mine", "another site"),
            ("environment", {"A B": "1"}, "cannot name a variable"),
            ("format", 2, "format"),
        ]:
            self.site("mine", **{"scheduler": "slurm", key: value})
            output = self.hiplab("submit", "answer", "--site=mine", status=2)
            self.assertRegex(output, rf"mine\.json:\d+: .*{words}")

    def test_bad_requests_are_refused(self):
        self.write("a.sif", "")
        for options, words in {
            (): "name a site",
            ("--site=lumo",): "did you mean",
            ("--site=lumi",): "Give --account",
            ("--site=della", "--gpus=5"): "della has 4",
            ("--site=mi50-server", "--nodes=2"): "allows 1",
            ("--site=della", "--account=a\n#SBATCH -N9"): "one word",
            ("--site=della", "--image=missing.sif"): "fetch it first",
            ("--site=della", "--image=a.sif", "--nodes=2"): "cannot reach other nodes",
            ("--site=aac", "--array=2"): "one uploaded script",
        }.items():
            self.assertIn(words, self.hiplab("submit", "answer", *options, status=2))

    def test_missing_scheduler_is_named(self):
        self.env["PATH"] = str(self.root)
        self.assertIn(
            "sbatch is not on PATH", self.hiplab("submit", "--site=della", "90", status=2)
        )

    def test_accounting_answers_once_the_controller_has_forgotten(self):
        self.stand_in("sbatch", "echo 'note: charged'; echo '77;east'")
        self.stand_in(
            "scontrol", "echo 'slurm_load_jobs error: Invalid job id specified' >&2; exit 1"
        )
        rows = [
            "1|COMPLETED|0:0",
            "2|OUT_OF_MEMORY|0:125",
            "3|CANCELLED by 1001|0:0",
            "4|FAILED|0:9",
        ]
        answer = "".join(f"echo '77_{row}'; " for row in rows)
        self.stand_in("sacct", f'test "$1" = --clusters=east && {{ {answer} }}')
        output = self.hiplab("submit", "--site=della", "--array=5", "--", "true", status=2)
        expected = "completed.*out of memory.*by user 1001.*signal 9.*no longer knows"
        self.assertRegex(output, "(?s)" + expected)

    def test_waiting_job_says_why_and_outlasts_a_silent_controller(self):
        self.stand_in("sbatch", "echo 5")
        self.stand_in(
            "scontrol",
            """echo >> calls; case $(wc -l < calls) in
            1) echo 'JobId=5 JobState=PENDING Reason=PartitionTimeLimit ExitCode=0:0' ;;
            2) echo 'Socket timed out' >&2; exit 1 ;;
            *) echo 'JobId=5 JobState=TIMEOUT Reason=TimeLimit ExitCode=0:15' ;; esac""",
        )
        output = self.hiplab("submit", "--site=della", "--", "true", status=2)
        self.assertRegex(output, "(?s)will never start.*retrying.*reached its time limit")


class Upload(ClusterCase):
    def run_on_node(self, index, *words):
        """Plexus starts the script once a node, beside the uploaded files and nothing else."""
        remote = self.root / "remote"
        self.site("cloud", extends="aac", upload_folder=str(remote), backend="cpu")
        answer = self.hiplab("submit", "--site=cloud", "--json", *words)
        shutil.copytree(answer["folder"], remote, dirs_exist_ok=True)
        env = {"PATH": "/usr/bin:/bin", "PLEXUS_NODE_INDEX": str(index), "PLEXUS_NUM_GPUS": "2"}
        env["PLEXUS_BATCH_RANK"] = str(2 * index)
        done = subprocess.run(["bash", remote / "job.sh"], env=env, capture_output=True, text=True)
        return done, remote

    def test_check_runs_from_the_archive(self):
        self.workspace()
        self.write("90-answer/answer.txt", "42\n")
        done, remote = self.run_on_node(0, "answer")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(json.loads((remote / "verdict.json").read_text())["status"], "pass")

    def test_command_runs_once_for_each_gpu(self):
        self.workspace()
        show = "echo $((PLEXUS_BATCH_RANK + LOCAL_RANK)); exit $LOCAL_RANK"
        done, _ = self.run_on_node(1, "--", "sh", "-c", show)
        self.assertEqual((sorted(done.stdout.split()), done.returncode), (["2", "3"], 1))


@needs("apptainer")
class Image(ClusterCase):
    def test_check_runs_inside_a_real_image(self):
        image = self.root / "image"
        for tool in (*map(shutil.which, ("sh", "grep", "test", "env")), HIPLAB):
            libraries = subprocess.run(["ldd", tool], capture_output=True, text=True).stdout.split()
            for path in [word for word in libraries if word.startswith("/")]:
                (image / path[1:]).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, image / path[1:])
            if tool != HIPLAB:
                (image / "bin").mkdir(exist_ok=True)
                shutil.copy(tool, image / "bin" / Path(tool).name)
        (image / "only-in-image").touch()
        self.env["APPTAINER_CONFIGDIR"] = str(self.root / "apptainer")
        self.workspace()
        self.write("90-answer/answer.txt", "42\n")
        user = {}
        if os.geteuid() == 0:  # Attendees are not root, and Apptainer treats root differently.
            self.command("chown", "-R", "65534:65534", self.root)
            user = {"user": 65534, "group": 65534, "extra_groups": []}
            self.env |= dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(self.root))
        probe = ["unshare", "--user", "--map-root-user", "--mount", HIPLAB, "--version"]
        if subprocess.run(probe, capture_output=True, **user).returncode:
            self.skipTest(f"{NO_NAMESPACES} in which an ordinary user runs hiplab")
        submit = ["submit", "--site=local", "--image", image]
        self.hiplab(*submit, "--", "test", "-e", "/only-in-image", **user)
        self.assertIn("Job: PASS 90-answer", self.hiplab(*submit, "answer", **user))
