"""scripts/setup, with stand-ins for Debian's package tools."""

from harness import ROOT, Case

# Like apt-cache, this goes on writing after the line that setup looks for.
APT_CACHE = """
case $2 in *-2[0-9]-* | *-2[0-9] | *cpp2[0-9]-* | file) exit ;; esac
echo "  Candidate: 1.0"
seq 100000
"""


class Setup(Case):
    def setup(self, installed):
        tools = {
            "apt-cache": APT_CACHE,
            "apt-get": f'echo "$*" >> {self.cwd}/apt.log',
            "dpkg-query": f"case $4 in {installed}) printf installed ;; esac",
            "sudo": '[ "$1" = -n ] || exec "$@"',
        }
        for name, body in tools.items():
            self.stand_in(name, body)
        return self.command(ROOT / "scripts/setup")

    def test_installs_the_newest_clang_on_offer(self):
        done = self.setup(installed="cmake")
        packages = self.read("apt.log").split()
        self.assertIn("libclang-19-dev", packages)
        self.assertNotIn("cmake", packages)
        self.assertNotIn("file", packages)
        self.assertIn("this release has no file", done.stderr)

    def test_leaves_a_complete_machine_alone(self):
        self.setup(installed="*")
        self.assertFalse((self.cwd / "apt.log").exists())
