"""The files of --mappings."""

from fixtures import MARK, RUNTIME
from harness import Case

ROWS = """# Our wrappers.
format 1
gpu_cuda.h	gpu_hip.h
siteCudaInit	site::hipInit  # In a namespace now.
cudaMalloc	pooledMalloc
cudaCtxResetPersistingL2Cache	doNothing
siteNvlinkPeers	-	ask the site's topology service, or drop it
"""
SOURCE = """#include "gpu_cuda.h"
void f() { siteCudaInit(); cudaMalloc(&p, 4); cudaCtxResetPersistingL2Cache(); cudaFree(p); }
"""
TRANSLATED = """#include "gpu_hip.h"
void f() { site::hipInit(); pooledMalloc(&p, 4); doNothing(); hipFree(p); }
"""


class UserMappings(Case):
    def test_names_and_headers(self):
        self.write("site.tsv", ROWS)
        done = self.hipify(self.write("a.cu", SOURCE), "--mappings", "site.tsv", "-examine")
        self.assertIn("siteCudaInit => site::hipInit: 1", done.stderr)
        self.hipify("a.cu", "--mappings=site.tsv", "--Werror", "-o", "a.hip")
        self.assertEqual(self.read("a.hip").replace(MARK, ""), RUNTIME + TRANSLATED)
        self.hipify("a.hip", "--mappings=site.tsv", "--check")
        listed = self.hipify("--mappings=site.tsv", "--list-mappings").stdout
        self.assertEqual(listed.count("\ncudaMalloc\t"), 1)
        self.assertIn("\ncudaMalloc\tpooledMalloc\t", listed)

    def test_a_declaration_is_renamed_with_its_uses(self):
        self.write("map", "cudaCheck hipCheck\n")
        self.write("in/check.h", "void cudaCheck(int status);\n")
        self.write("in/a.cu", '#include "check.h"\nvoid f() { cudaCheck(cudaFree(0)); }\n')
        self.hipify("in", "--mappings=map", "--Werror", "-o-dir", "out")
        self.assertEqual(self.read("out/check.h"), MARK + "void hipCheck(int status);\n")
        self.assertIn("hipCheck(hipFree(0))", self.read("out/a.cu"))

    def test_advice_for_a_name_with_no_counterpart(self):
        self.write("site.tsv", ROWS)
        done = self.hipify(self.write("a.cu", "int n = siteNvlinkPeers();"), "--mappings=site.tsv")
        self.assertRegex(done.stderr, r"(?s)a.cu:1:9: warning: .*topology service, or drop it\n")

    def test_a_heading_renames_nothing(self):
        self.write("a.cu", "int cuda = cudaFree(0);")
        self.assertIn(
            "int cuda =", self.hipify("a.cu", "--mappings", self.write("m", "cuda hip")).stdout
        )

    def test_as_editors_and_spreadsheets_save_it(self):
        self.write("a.cu", SOURCE)
        wanted = self.hipify("a.cu", "--mappings", self.write("map", ROWS)).stdout
        quoted = "".join(
            ",".join(f'"{cell}"' for cell in line.split("  #")[0].split("\t")) + ",\n"
            for line in ROWS.replace("format 1", "format\t1").splitlines()
        )
        for text in (
            "\ufeff" + ROWS.replace("\n", "\r\n"),
            ROWS.replace("\n", "\r"),
            ROWS.replace("\t", "   ").rstrip(),
            ROWS.replace("\t", ";") + ";;\n",
            ROWS + ROWS,
            "CUDA\tHIP\n" + ROWS,
            quoted,
        ):
            self.write("map", text.encode())
            self.assertEqual(self.hipify("a.cu", "--mappings=map").stdout, wanted, text)

    def test_bad_rows(self):
        self.write("a.cu", SOURCE)
        for text, message in (
            ("\nalone\n", "map:2:6: error: 'alone' has no second column; write"),
            ("a b c", "map:1:5: error: 'c' is a column too many"),
            ("cuda* hip*", "map:1:1: error: 'cuda*' is neither a name nor a header's path"),
            ("<a.h> <b.h>", "map:1:1: error: '<a.h>' is neither"),
            ("a b()", "map:1:3: error: 'b()' is no name"),
            ("a -", "map:1:3: error: there is no advice"),
            ("a b\na c", "map:2:1: error: 'a' has another row at map:1:1"),
            ("a b\nb a", "map:1:1: error: 'b' is itself a name to translate"),
            ("release cudaFree", "map:1:1: error: 'cudaFree' is itself a name to translate"),
            ("__shfl_sync shuffle", "map:1:1: error: a rule sees to '__shfl_sync'"),
            ("CUdeviceptr - avoid it", "map:1:1: error: a rule sees to 'CUdeviceptr'"),
            ("a hipify_load", "map:1:3: error: names that begin with hipify_"),
            ("format 2", "map:1:8: error: this hipify-cpp reads format 1, not 2"),
            ("a b".encode("utf-16"), "map:1:1: error: the file is UTF-16"),
        ):
            self.write("map", text)
            done = self.hipify("a.cu", "-inplace", "--mappings=map", status=2)
            self.assertIn(message, done.stderr)
        self.assertIn(
            "gone: error: cannot", self.hipify("a.cu", "--mappings=gone", status=2).stderr
        )
        self.assertEqual(self.read("a.cu"), SOURCE)
