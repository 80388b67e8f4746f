"""The slides' programs work, and their terminals show what the commands really print."""

import re
import shlex
import shutil
import socket
import sys

from harness import BUILD, HIP_CLANG, HIPCC_CPU, ROOT, Case, needs, needs_rocm, run, wait_until

EXAMPLES = ROOT / "slides/examples"
SCREENS = ROOT / "slides/screens"
PROGRAMS = sorted(path.name for path in [*EXAMPLES.glob("*.hip"), *EXAMPLES.glob("*.cu")])


class InExamples(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLES, self.cwd, dirs_exist_ok=True)


@needs(HIPCC_CPU)
class Programs(InExamples):
    """Each program asserts its own results."""

    def test_on_the_cpu_back_end_at_both_widths(self):
        self.env |= {"HIPCC_CPU_HEADERS": str(self.root / "headers"), "HIPCC_CPU_DEVICE_CHECK": "0"}
        for name in PROGRAMS:
            with self.subTest(name):
                self.command(HIPCC_CPU, "-O0", name, "-o", "program")
                for device in "a100", "mi250x":
                    done = self.command("./program", env={"HIP_CPU_DEVICE": device})
                    self.assertEqual(done.stderr, "")

    def test_pytorch(self):
        pythons = filter(shutil.which, [sys.executable, "/usr/bin/python3"])
        probe = "import importlib.util as u, sys; sys.exit(not u.find_spec('torch'))"
        usable = [own for own in pythons if not run(own, "-c", probe, status=None).returncode]
        if not usable:
            self.skipTest("not installed: PyTorch")
        self.assertEqual(self.command(usable[0], "fit_line.py").stdout, "slope 3.00\n")

        with socket.create_server(("127.0.0.1", 0)) as free:
            port = str(free.getsockname()[1])
        self.env |= {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": port, "WORLD_SIZE": "2"}
        self.env["GLOO_SOCKET_IFNAME"] = "lo"
        ranks = [self.start(usable[0], "longest_name.py", env={"RANK": rank}) for rank in "01"]
        self.assertEqual([rank.communicate()[0] for rank in ranks], ["Ganymede\n", ""])
        self.assertEqual([rank.returncode for rank in ranks], [0, 0])


@needs_rocm
@needs(BUILD / "bin/hipsim")
class Simulated(InExamples):
    def test_as_machine_code(self):
        for name in [name for name in PROGRAMS if name.endswith(".hip")]:
            with self.subTest(name):
                self.hiplab("profile", name, "--backend", "sim", "--no-compile")


def pattern_of(shown):
    """Three dots stand for what a screen leaves out, and an address may be any address."""
    pieces = re.split(r"^ *\.\.\.\n|\.\.\.", shown, flags=re.MULTILINE)
    return re.sub(r"0x[0-9a-f]{6,}", "0x[0-9a-f]+", ".*?".join(map(re.escape, pieces)))


@needs(HIPCC_CPU)
class Screens(InExamples):
    def assert_shows(self, printed, shown):
        printed = "".join(line.rstrip() + "\n" for line in printed.expandtabs().splitlines())
        if not re.fullmatch(pattern_of(shown), printed, re.DOTALL):
            self.fail(f"The slide shows:\n{shown}\nBut it prints:\n{printed}")

    def replay(self, name):
        steps = re.split(r"^\$ (.*)\n", (SCREENS / name).read_text(), flags=re.MULTILINE)
        self.assertGreater(len(steps), 1)
        for command, shown in zip(steps[1::2], steps[2::2], strict=True):
            for typed in re.findall(r"^\(gdb\) (.*)", shown, re.MULTILINE):
                echo = f"echo (gdb) {typed}\\n"
                command += " " + shlex.join(["-batch", "-nx", "-ex", echo, "-ex", typed])
            self.assert_shows(
                self.command("sh", "-c", f"({command}) 2>&1", status=None).stdout, shown
            )

    def test_screens_that_need_no_other_tool(self):
        others = {"debugger.txt", "tui.txt", "registers.txt", "machine-code.txt"}
        for name in sorted({path.name for path in SCREENS.iterdir()} - others):
            with self.subTest(name):
                shutil.copytree(EXAMPLES, self.cwd, dirs_exist_ok=True)
                self.replay(name)

    def test_a_screen_that_is_out_of_date_is_noticed(self):
        self.assert_shows("a 1\nb\nc 0x7fff0010\n", "a ...\n...\nc 0x7f001234\n")
        for shown in "a 2\n...\n", "a 1\nc\n", "a 1\n":
            self.assertRaises(AssertionError, self.assert_shows, "a 1\nb\nc\n", shown)

    @needs("gdb")
    def test_the_debugger(self):
        self.replay("debugger.txt")

    @needs("gdb", "tmux")
    def test_the_debuggers_source_view(self):
        shown = (SCREENS / "tui.txt").read_text()
        self.command(HIPCC_CPU, "-g", "mistakes/recolour.hip", "-o", "recolour")
        tmux = ["tmux", "-f", "/dev/null", "-S", self.root / "tmux"]
        gdb = (
            "gdb -q -nx -tui -ex 'set tui border-kind ascii' -ex 'break recolour' -ex run recolour"
        )
        self.command(*tmux, "new-session", "-d", "-x", "96", "-y", "20", gdb)
        self.addCleanup(self.command, *tmux, "kill-server")

        def screen():
            return self.command(*tmux, "capture-pane", "-p").stdout

        wait_until(lambda: "B+>" in screen())
        for typed in re.findall(r"^\(gdb\) (.+)", shown, re.MULTILINE):
            self.command(*tmux, "send-keys", typed, "Enter")
        wait_until(lambda: re.search(r"^\$1 = .*\n\(gdb\)", screen(), re.MULTILINE))
        self.assert_shows(screen(), shown)

    @needs_rocm
    def test_amds_compiler(self):
        self.stand_in("hipcc", f'exec {HIP_CLANG} "$@"')
        self.replay("registers.txt")
        self.replay("machine-code.txt")
