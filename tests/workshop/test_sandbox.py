"""A submission that misbehaves costs only itself. Each probe is aimed at this test's own files."""

import contextlib
import ctypes
import os
import socket
import sys
from pathlib import Path

from fixtures import RIGHT, WorkshopCase, needs_kernels, saxpy_solution
from harness import NO_LANDLOCK, SHARE, needs, wait_until, write

LANDLOCK_CREATE_RULESET = 444
# Runs a command as on a kernel that was started without Landlock.
WITHOUT_LANDLOCK = f"""
import ctypes, errno, os, sys
seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
allow, refuse = 0x7FFF0000, 0x50000 | errno.EOPNOTSUPP
rules = ctypes.c_void_p(seccomp.seccomp_init(allow))
assert seccomp.seccomp_rule_add(rules, refuse, {LANDLOCK_CREATE_RULESET}, 0) == 0
assert seccomp.seccomp_load(rules) == 0
os.execv(sys.argv[1], sys.argv[1:])
"""


def is_running(word):
    """Whether any process has this word in its command line."""
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            if word.encode() in path.read_bytes():
                return True
    return False


class Supervised:
    """What holds with any isolation, and with none."""

    options = ()

    def grade_command(self, *words, **more):
        return super().grade_command(*self.options, *words, **more)

    def test_the_instructors_variables_stay_outside(self):
        self.hand_in_scripts({"a": f'test "$MY_SETTING$LICENCE" = server && {RIGHT}'})
        self.grade("--keep", "LICENCE", env={"MY_SETTING": "private", "LICENCE": "server"})
        self.assertEqual(self.failures(), {"a": ""})

    def test_crays_compiler_gets_its_variables_and_folders(self):
        write(self.root, {"pe/pkgconfig/mpich.pc": "found"})
        cray = {"PE_ENV": "AMD", "CRAY_ACCEL_TARGET": "amd_gfx90a", "CRAYPE_VERSION": "2.7"}
        checks = [f'test "${name}" = {value}' for name, value in cray.items()]
        checks.append('grep -q found "$PKG_CONFIG_PATH/mpich.pc"')
        self.hand_in_scripts({"a": " && ".join([*checks, RIGHT])})
        env = cray | {"PKG_CONFIG_PATH": f"{self.root}/pe/pkgconfig"}
        self.grade("--backend=amd", "--arch=gfx90a", env=env)
        self.assertEqual(self.failures(), {"a": ""})

    def test_a_folder_that_is_a_link_keeps_its_name(self):
        write(self.root, {"opt/rocm-6.4.0/version": "6.4", "data-2/input": "1"})
        (self.root / "opt/alternative").symlink_to("rocm-6.4.0")
        (self.root / "opt/rocm").symlink_to(self.root / "opt/alternative")
        (self.root / "data").symlink_to("data-2")
        files = f'"$ROCM_PATH/version" {self.root}/opt/rocm-6.4.0/version {self.root}/data/input'
        self.hand_in_scripts({"a": f"cat {files} > /dev/null && {RIGHT}"})
        env = {"ROCM_PATH": f"{self.root}/opt/rocm"}
        self.grade("--backend=amd", "--arch=gfx90a", "--allow", "data/", env=env)
        self.assertEqual(self.failures(), {"a": ""})

    def test_a_program_may_manage_its_own_files_and_processes(self):
        steps = [
            "mkdir d && echo true > d/tool && chmod +x d/tool && touch d/tool && d/tool",
            'mv d/tool "$TMPDIR/tool" && ulimit -c 0',
            "{ sleep 600 & } && kill $!",
        ]
        self.hand_in_scripts({"a": " && ".join([*steps, RIGHT])})
        self.grade()
        self.assertEqual(self.failures(), {"a": ""})

    def test_nothing_outlives_its_check_or_the_grader(self):
        stray, waiting = (f"600.{os.getpid()}{digit}" for digit in "12")
        self.hand_in_scripts(
            {
                "a": f"(setsid sleep {stray} > /dev/null 2>&1 &); sleep 0.2; {RIGHT}",
                "b": f"(setsid sleep {waiting} &); sleep 600",
            }
        )
        grading = self.start(*self.grade_command("-j1"))
        wait_until(lambda: is_running(waiting) or grading.poll() is not None)
        self.assertIsNone(grading.poll())
        self.assertFalse(is_running(stray))
        grading.kill()
        wait_until(lambda: not is_running(waiting) and not is_running(f"{self.root}/hiplab-"))


class Isolated(Supervised):
    """What holds with either kind of isolation."""

    more_probes = ()

    @needs("bash")
    def test_what_works_outside_is_denied_inside(self):
        bystander = self.start("sleep", "600")
        mine = self.write("mine", "text")
        with socket.create_server(("127.0.0.1", 0)) as server:
            probes = {
                "network": f"bash -c ': > /dev/tcp/127.0.0.1/{server.getsockname()[1]}'",
                "solutions": f"cat {(SHARE / 'solutions').resolve()}/saxpy/hip/saxpy.hip >&2",
                "own-solution": f"cat {self.root}/extra/90-double/solution/answer.sh >&2",
                "classmate": f"cat {self.root}/class/network/answer.sh >&2",
                "results": f"ls {self.root}/out/state >&2",
                "write": f"touch {self.root}/written",
                "append": f"echo more >> {mine}",
                "mode": f"chmod 600 {mine}",
                "mode-through-link": f"ln -s {mine} link && chmod 640 link",
                "time": f"touch -c {mine}",
                "signal": f"kill -CONT {bystander.pid}",
                "limit": f"prlimit --pid {bystander.pid} --core=0",
                "environment": f"cat /proc/{bystander.pid}/environ > /dev/null",
                **dict(self.more_probes),
            }
            self.hand_in_scripts({name: f"{probe} && {RIGHT}" for name, probe in probes.items()})
            # Even in a folder that is shown on purpose, the secrets stay covered.
            self.assertIn(f"Sandbox: {self.isolation}\n", self.grade("--allow", self.root))
            self.assertEqual([name for name, failure in self.failures().items() if not failure], [])
            self.assertIn("without the sandbox", self.grade("--no-sandbox", "--regrade"))
            self.assertEqual(self.failures(), dict.fromkeys(probes, ""))

    def test_attempts_that_run_together_do_not_see_each_other(self):
        others = f"cat {self.root}/hiplab-*/attempts/*/work/answer.sh"
        self.hand_in_scripts(
            {
                "a": f"sleep 1; {RIGHT} # mine",
                "b": f"sleep 0.5; {others} | grep -q 'min[e]' || {RIGHT}",
            }
        )
        self.grade("--allow", self.root, "-j2")
        self.assertEqual(self.failures(), {"a": "", "b": ""})

    def test_limits(self):
        self.hand_in_scripts(
            {
                "output-flood": "yes >&2",
                "memory-limit": "head -c 400M /dev/zero | tail -c 400M | sleep 600",
                "process-limit": "for i in $(seq 400); do sleep 600 & done; wait",
                "disk-limit": "for i in 1 2 3; do fallocate -l 200M $TMPDIR/$i; done; sleep 600",
            }
        )
        self.grade("--timeout", "300", "--memory", "300", "-j1")
        self.assertEqual(list(self.failures()), list(self.failures().values()))

    def test_asking_for_a_skip_earns_nothing(self):
        self.hand_in_scripts({"a": "exit 77"})
        self.grade()
        self.assertEqual(self.failures(), {"a": "check-failed"})

    @needs_kernels
    def test_real_kernels(self):
        right = saxpy_solution()
        sources = {
            "right": right,
            "unguarded": right.replace("if (i < n) ", ""),
            "endless": "#include <unistd.h>\nint main() { for (;;) pause(); }",
            "include": f'#include "{(SHARE / "solutions").resolve()}/saxpy/hip/saxpy.hip"',
        }
        write(self.root / "class", {f"{name}/saxpy.hip": text for name, text in sources.items()})
        self.grade("--timeout", "4", only="saxpy")
        self.assertEqual(
            {
                name: (verdict["failure"], verdict["points"])
                for name, verdict in self.verdicts().items()
            },
            {
                "right": ("", 10),
                "unguarded": ("out-of-bounds", 5),
                "endless": ("timeout", 0),
                "include": ("compile-error", 0),
            },
        )


class UnsandboxedTest(Supervised, WorkshopCase):
    options = ("--no-sandbox",)


class BubblewrapTest(Isolated, WorkshopCase):
    isolation = "bubblewrap"
    more_probes = (("processes", "grep -qsa 'exercises.extr[a]' /proc/[0-9]*/cmdline"),)

    def setUp(self):
        super().setUp()
        self.require_sandbox()


@needs("apptainer")
class ContainerTest(Isolated, WorkshopCase):
    isolation = "a container of apptainer"
    more_probes = BubblewrapTest.more_probes

    def setUp(self):
        super().setUp()
        self.require_sandbox()  # This build of Apptainer is not setuid, and needs namespaces too.
        self.stand_in("bwrap", "exit 1")

    def grade_command(self, *words, **more):
        return [sys.executable, "-c", WITHOUT_LANDLOCK, *super().grade_command(*words, **more)]


class LandlockTest(Isolated, WorkshopCase):
    isolation = "Landlock with seccomp"

    def setUp(self):
        super().setUp()
        if ctypes.CDLL(None).syscall(LANDLOCK_CREATE_RULESET, None, 0, 1) < 0:
            self.skipTest(NO_LANDLOCK)
        self.real_path = self.env["PATH"]
        self.stand_in("bwrap", "echo 'No permissions' >&2; exit 1")

    @needs("unshare")
    def test_it_takes_over_where_user_namespaces_are_forbidden(self):
        self.env["PATH"] = self.real_path
        self.require_sandbox()
        self.hand_in_scripts({"a": RIGHT})
        # The limit is that of this test's own namespace.
        forbid = 'echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"'
        command = ["unshare", "-r", "sh", "-c", forbid, "sh", *self.grade_command()]
        done = self.command(*command)
        self.assertIn("Sandbox: Landlock with seccomp", done.stdout)
        self.assertEqual(self.failures(), {"a": ""})

    def test_a_host_with_no_isolation_needs_the_flag(self):
        self.hand_in_scripts({"a": RIGHT})
        self.stand_in("apptainer", "echo 'FATAL: not here'; exit 255")
        command = [sys.executable, "-c", WITHOUT_LANDLOCK, *self.grade_command()]
        refusal = self.command(*command, status=2).stderr
        self.assertRegex(refusal, f"(?s)No permissions.*{NO_LANDLOCK}.*not here.*--no-sandbox")
        self.command(*command, "--no-sandbox")
        self.assertEqual(self.failures(), {"a": ""})
