"""On the a100 profile, each program prints what it printed on NVIDIA hardware."""

from fixtures import DATA, CpuCase

# These checks would stop the calls whose error codes are compared.
RETURN_CODES = {"HIP_CPU_IGNORE": "copy-size,copy-direction,invalid-free"}


class Conformance(CpuCase):
    def compare(self, name, builds=([], ["--no-checks"]), **environment):
        source = DATA / "conformance" / f"{name}.cu"
        expected = source.with_suffix(".expected").read_text()
        for flags in builds:
            with self.subTest(flags=flags):
                program = self.build(source, *flags)
                result = self.execute(program, HIP_CPU_DEVICE="a100", **environment)
                self.assertEqual(result.stdout, expected)
                self.assertEqual((result.stderr, result.returncode), ("", 0))

    def test_language(self):
        self.compare("language")

    def test_wavefront(self):
        self.compare("wavefront")

    def test_arithmetic(self):
        self.compare("arithmetic")

    def test_small_floats(self):
        self.compare("small_floats")

    def test_groups(self):
        self.compare("groups")

    def test_properties(self):
        self.compare("properties")

    def test_graphs(self):
        self.compare("graphs")

    def test_queues(self):
        self.compare("queues")

    def test_runtime(self):
        self.compare("runtime", **RETURN_CODES)

    def test_textures(self):
        self.compare("textures", HIP_CPU_LEAKS="0", **RETURN_CODES)

    # The library is the same with and without checks, but only with them does it warn.
    def test_blas(self):
        self.compare("blas", builds=[[]])

    def test_blas_statuses(self):
        self.compare("blas_statuses", builds=[["--no-checks"]])
