"""A submission that misbehaves costs only itself. Each probe is aimed at this test's own files."""

import socket

from fixtures import RIGHT, WorkshopCase, needs_kernels, saxpy_solution
from harness import SHARE, needs, write


class SandboxTest(WorkshopCase):
    def setUp(self):
        super().setUp()
        self.require_sandbox()

    def hand_in(self, scripts):
        write(self.root / "class", {f"{name}/answer.sh": text for name, text in scripts.items()})

    @needs("bash")
    def test_what_works_outside_is_denied_inside(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            probes = {
                "network": f"bash -c ': > /dev/tcp/127.0.0.1/{server.getsockname()[1]}'",
                "solutions": f"test -r {(SHARE / 'solutions').resolve()}/saxpy/hip/saxpy.hip",
                "own-solution": f"test -r {self.root}/extra/90-double/solution/answer.sh",
                "classmate": f"test -r {self.root}/class/network/answer.sh",
                "results": f"test -d {self.root}/out/state",
                "write": f"touch {self.root}/written",
                "processes": "grep -qsa 'exercises.extr[a]' /proc/[0-9]*/cmdline",
            }
            self.hand_in({name: f"{probe} && {RIGHT}" for name, probe in probes.items()})
            # Even in a folder that is shown on purpose, the secrets stay covered.
            self.grade("--allow", self.root)
            self.assertEqual([name for name, failure in self.failures().items() if not failure], [])
            self.assertIn("without the sandbox", self.grade("--no-sandbox", "--regrade"))
            self.assertEqual(self.failures(), dict.fromkeys(probes, ""))

    def test_the_instructors_variables_stay_outside(self):
        self.hand_in({"a": f'test -z "$MY_SETTING" && {RIGHT}'})
        self.grade(env={"MY_SETTING": "private"})
        self.assertEqual(self.failures(), {"a": ""})

    def test_limits(self):
        self.hand_in(
            {
                "output-flood": "yes >&2",
                "memory-limit": "head -c 400M /dev/zero | tail -c 400M | sleep 600",
                "process-limit": "for i in $(seq 400); do sleep 600 & done; wait",
                "disk-limit": "for i in 1 2 3; do fallocate -l 200M /tmp/$i; done; sleep 600",
            }
        )
        self.grade("--timeout", "300", "--memory", "300", "-j1")
        self.assertEqual(list(self.failures()), list(self.failures().values()))

    def test_asking_for_a_skip_earns_nothing(self):
        self.hand_in({"a": "exit 77"})
        self.grade()
        self.assertEqual(self.failures(), {"a": "check-failed"})

    def test_a_host_without_a_sandbox_needs_the_flag(self):
        self.hand_in({"a": RIGHT})
        write(self.root, {"bin/bwrap": "#!/bin/sh\necho 'No permissions' >&2\nexit 1\n"})
        env = {"PATH": f"{self.root}/bin:/usr/bin:/bin"}
        self.assertRegex(self.grade(status=2, env=env), "(?s)No permissions.*--no-sandbox")
        self.grade("--no-sandbox", env=env)
        self.assertEqual(self.failures(), {"a": ""})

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
        self.grade("--timeout", "10", only="saxpy")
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
