"""hipcc-cpu with make, CMake, gdb, MPI and dlopen."""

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
