"""What every test of a built program shares, and the runner through which CTest starts it.

    python -m harness MODULE[.CLASS[.TEST]]...   runs Python tests
    python -m harness --command COMMAND...       runs a test in another language

The status is 0 for a pass, 1 for a failure, and 77 if every case was skipped. Where the variable
CI is set, a skip is a failure unless its reason is in EXPECTED_SKIPS.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ["HIPLAB_BUILD"])
TOOLS = Path(os.environ.get("HIPLAB_TOOLS", ROOT / "build/tools"))
SYSROOT = Path(os.environ.get("HIPLAB_ROCM_SYSROOT", TOOLS / "rocm"))
SHARE = BUILD / "share/hiplab"
HIPIFY = BUILD / "bin/hipify-cpp"
HIPCC_CPU = BUILD / "bin/hipcc-cpu"
HIPLAB = BUILD / "bin/hiplab"
HIP_CLANG = SYSROOT / "bin/hip-clang"

SKIPPED = 77

# No package can supply what these lack. A skip is expected if its reason contains one of them.
NO_GPU = "there is no GPU"
NO_NAMESPACES = "this machine does not allow the namespaces"
NO_LANDLOCK = "this kernel does not offer Landlock"
NOT_X86_64 = "this machine is not x86-64"
NO_CHECKOUT = "the sources are not a git checkout"
NO_ROCM_7 = "scripts/tools/rocm could not get ROCm 7.2"
EXPECTED_SKIPS = (NO_GPU, NO_NAMESPACES, NO_LANDLOCK, NOT_X86_64, NO_CHECKOUT, NO_ROCM_7)


def needs(*programs):
    """Skips a test or a class unless each program, given by name or by path, exists."""
    missing = [str(program) for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing, f"not installed: {', '.join(missing)}")


needs_rocm = needs(HIP_CLANG)


def clean_environment():
    """This process's environment, without the user's own settings for the programs under test."""
    kept = ("HIPLAB_BUILD", "HIPLAB_TOOLS", "HIPLAB_ROCM_SYSROOT")
    return {
        name: value
        for name, value in os.environ.items()
        if name in kept or not name.startswith(("HIPLAB_", "HIP_"))
    }


def scratch_folder(add_cleanup):
    folder = tempfile.TemporaryDirectory(prefix="hiplab-test-")
    add_cleanup(folder.cleanup)
    return Path(folder.name).resolve()


def write(folder, files):
    """Writes a dictionary of names and contents. A file that starts with #! becomes executable."""
    for name, contents in files.items():
        data = contents.encode() if isinstance(contents, str) else contents
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        if data.startswith(b"#!"):
            path.chmod(0o755)


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)


def run(*words, status=0, **options):
    """Like subprocess.run, but captures text and asserts the status, unless that is None."""
    defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 1500}
    if "input" not in options:
        defaults["stdin"] = subprocess.DEVNULL
    done = subprocess.run(list(map(str, words)), text=True, errors="replace", **defaults | options)
    if status is not None and done.returncode != status:
        output = f"{done.stdout}\n{done.stderr}"[-8000:]
        raise AssertionError(f"{words[0]} gave status {done.returncode}, not {status}:\n{output}")
    return done


class Case(unittest.TestCase):
    """Each test has an empty folder, `root`. Commands run in `cwd`, with the variables `env`."""

    maxDiff = None
    # Where `cwd` starts, under `root`.
    folder_name = "."

    def setUp(self):
        self.root = scratch_folder(self.addCleanup)
        self.cwd = self.root / self.folder_name
        self.cwd.mkdir(exist_ok=True)
        self.env = clean_environment() | {"XDG_CONFIG_HOME": str(self.root / "config")}

    def write(self, name, contents):
        write(self.cwd, {name: contents})
        return self.cwd / name

    def read(self, name):
        return (self.cwd / name).read_text()

    def stand_in(self, name, script):
        """Puts a shell script first on PATH, in place of the program `name`."""
        write(self.root / "bin", {name: f"#!/bin/sh\n{script}\n"})
        self.env["PATH"] = f"{self.root / 'bin'}:{self.env['PATH']}"

    def command(self, *words, env=None, **options):
        """Runs a command as `run` does. `env` adds to the test's variables."""
        return run(*words, env=self.env | (env or {}), **{"cwd": self.cwd} | options)

    def start(self, *words, env=None, **options):
        """Starts a command in the background. It is killed when the test ends."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            list(map(str, words)),
            cwd=self.cwd,
            env=self.env | (env or {}),
            text=True,
            **pipes | options,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def hipify(self, *words, **options):
        return self.command(HIPIFY, *words, **options)

    def hiplab(self, *words, **options):
        """Returns all that hiplab printed or, with --json, its parsed answer."""
        done = self.command(HIPLAB, *words, **options)
        return json.loads(done.stdout) if "--json" in words else done.stdout + done.stderr


class CountingResult(unittest.TextTestResult):
    """Counts passes, which `testsRun` and `skipped` do not give once a subtest or a class skips."""

    passes = 0

    def addSuccess(self, test):
        super().addSuccess(test)
        self.passes += 1

    def addSubTest(self, test, subtest, err):
        super().addSubTest(test, subtest, err)
        if err is None:
            self.passes += 1


def skips_are_allowed(reasons):
    if not os.environ.get("CI"):
        return True
    unexpected = {r for r in reasons if not any(expected in r for expected in EXPECTED_SKIPS)}
    for reason in sorted(unexpected):
        print(f"error: unexpected skip in CI: {reason}", file=sys.stderr)
    return not unexpected


def run_python_tests(names):
    suite = unittest.defaultTestLoader.loadTestsFromNames(names)
    result = unittest.TextTestRunner(verbosity=2, resultclass=CountingResult).run(suite)
    reasons = [reason for _, reason in result.skipped]
    if not skips_are_allowed(reasons) or not result.wasSuccessful():
        return 1
    if result.passes:
        return 0
    return SKIPPED if reasons else 1


def run_test_command(words):
    """The command skips by printing its reason and exiting with 77."""
    if not shutil.which(words[0]):
        reason = f"not installed: {words[0]}"
        print(reason)
        return SKIPPED if skips_are_allowed([reason]) else 1
    output = ""
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, errors="replace") as process:
        for line in process.stdout:
            print(line, end="", flush=True)
            output += line
    if process.returncode == SKIPPED:
        return SKIPPED if skips_are_allowed([output]) else 1
    return 1 if process.returncode else 0


if __name__ == "__main__":
    os.environ["PATH"] += "".join(f":{TOOLS / tool}/bin" for tool in ("apptainer", "node", "nvcc"))
    if sys.argv[1:2] == ["--command"]:
        sys.exit(run_test_command(sys.argv[2:]))
    sys.exit(run_python_tests(sys.argv[1:]))
