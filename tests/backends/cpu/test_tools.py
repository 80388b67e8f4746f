"""hipcc-cpu with make, CMake, gdb, MPI and dlopen."""

import json
import shutil
import sys

from fixtures import DATA, CpuCase
from harness import HIPCC_CPU, needs


class Tools(CpuCase):
    @needs("make")
    def test_make(self):
        project = shutil.copytree(DATA / "project", self.cwd / "make")
        self.command("make", "-C", project, f"HIPCC='{HIPCC_CPU}'")
        self.assert_prints(self.execute(project / "example"), "42\n")
        self.assertRegex((project / "fill.d").read_text(), r"(?s)^fill.o: fill.hip .*fill.h")

    @needs("cmake")
    def test_cmake(self):
        package = HIPCC_CPU.parent.parent / "lib" / "hipcc-cpu"
        flags = [f"-DCMAKE_CXX_COMPILER={HIPCC_CPU}", f"-DCMAKE_PREFIX_PATH={package}"]
        self.command("cmake", "-S", DATA / "project", "-B", "cmake", *flags)
        self.command("cmake", "--build", "cmake")
        self.assert_prints(self.execute("cmake/example"), "42\n")

    @needs("gdb")
    def test_gdb_stops_on_a_kernel_line_and_shows_the_thread(self):
        program = self.build("traffic.hip", "-g")
        commands = ["break traffic.hip:7 if threadIdx.x == 9", "run", "p threadIdx", "p stride"]
        output = self.command(
            "gdb", "-batch", *(f"--ex={line}" for line in commands), program
        ).stdout
        self.assertRegex(output, r"7\s+to\[threadIdx.x\] = tile\[0\];")
        self.assertIn("$1 = {x = 9, y = 0, z = 0}\n$2 = 1\n", output)

    @needs("gdb")
    def test_gdb_stops_in_a_thread_at_a_kernels_name(self):
        program = self.build("debugged.hip", "-g")
        for kernel in ("saxpy", "deduced", "overloaded"):
            with self.subTest(kernel):
                commands = [f"break {kernel}", "run", "p threadIdx.x", "delete"]
                commands += [f"break {kernel} if threadIdx.x == 9 && blockIdx.x == 1", "continue"]
                commands += ["next", "p i", "p y[0] * 0 + n", "bt 1", "delete", "continue"]
                lines = (f"--ex={line}" for line in commands)
                output = self.command(
                    "gdb", "-batch", *lines, program, env={"HIP_CPU_THREADS": "1"}
                ).stdout
                self.assertRegex(output, r"(?s)\$1 = 0\n.*\$2 = 73\n\$3 = 100\n")
                self.assertRegex(output, rf"#0 +{kernel}(<float>)? \(n=100, ")
                self.assertIn("y[99] = 6\n", output)

    def test_a_loaded_library_uses_the_programs_memory(self):
        library = self.build("plugin.hip", "-shared", "-fPIC", "-DLIBRARY")
        result = self.execute(self.build("plugin.hip"), library, HIP_CPU_REPORT="report.json")
        self.assert_prints(result, "42\n")
        self.assertEqual(json.loads(self.read("report.json"))["totals"]["launches"], 2)

    @needs("mpicxx", "mpirun")
    def test_mpi_takes_device_pointers(self):
        settings = {
            "OMPI_ALLOW_RUN_AS_ROOT": "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
            "OMPI_MCA_rmaps_base_oversubscribe": "1",
            "OMPI_MCA_btl": "self,vader",
        }
        program = self.build("ring.hip", "--mpi")
        output = self.command("mpirun", "-n", "2", program, env=settings).stdout
        self.assertCountEqual(output.splitlines(), ["rank 0 got 1", "rank 1 got 0"])

    def test_a_checked_library_can_be_loaded(self):
        library = self.build("traffic.hip", "-shared", "-fPIC")
        script = "import ctypes, sys; print(ctypes.CDLL(sys.argv[1]).main())"
        result = self.execute(sys.executable, "-c", script, library, HIP_CPU_LEAKS="0")
        self.assert_prints(result, "0\n")
