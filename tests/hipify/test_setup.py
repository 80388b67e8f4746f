"""scripts/setup with stand-ins for Debian's package tools, and the README on a fresh Debian."""

import shutil
import unittest

from harness import NO_CHECKOUT, NO_NAMESPACES, ROOT, Case, needs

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


# Every mount and process inside these namespaces ends with the command.
ISOLATED = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
ENTER = """
mount --bind debian debian
mount --rbind /dev debian/dev
mount --rbind /sys debian/sys
mount -t proc proc debian/proc
exec chroot debian env -i -C /src HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin "$@"
"""


@unittest.skipUnless((ROOT / ".git").exists(), NO_CHECKOUT)
@needs("debootstrap", "git", "unshare")
class FreshDebian(Case):
    """A minimal Debian 12, with a clone of the last commit in /src."""

    def setUp(self):
        super().setUp()
        probe = "mknod null c 1 3 && echo > null"
        if self.command(*ISOLATED, "sh", "-c", probe, status=None).returncode:
            self.skipTest(f"{NO_NAMESPACES} and device files that debootstrap needs")
        mirror = self.command(ROOT / "scripts/debian-mirror").stdout.strip()
        self.command(*ISOLATED, "debootstrap", "--variant=minbase", "bookworm", "debian", mirror)
        self.share_network_settings()
        self.add_security_updates()
        # This keeps packages such as Slurm from starting their daemons.
        self.write("debian/usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n")
        self.command("git", "clone", "--no-hardlinks", ROOT, "debian/src")

    def share_network_settings(self):
        names = ["http::Proxy", "Check-Date", "Check-Valid-Until"]
        settings = self.command("apt-config", "dump", *(f"Acquire::{name}" for name in names))
        self.write("debian/etc/apt/apt.conf.d/90host", settings.stdout)
        shutil.copy("/etc/hosts", self.cwd / "debian/etc")

    def add_security_updates(self):
        """Debian's installer adds this source, which has the newest Clang. Debootstrap does not."""
        line = "deb $(REPO_URI) $(CODENAME) main"
        wanted = ["Origin: Debian", "Codename: bookworm-security", "Created-By: Packages"]
        found = self.command("apt-get", "indextargets", "--format", line, *wanted)
        self.write("debian/etc/apt/sources.list.d/security.list", found.stdout)

    def inside(self, *words):
        return self.command(*ISOLATED, "sh", "-ec", ENTER, "sh", *words, timeout=None).stdout

    def test_both_commands_of_the_readme(self):
        self.assertIn("#include <hip/hip_runtime.h>", self.inside("scripts/quickstart"))
        self.assertIn("100% tests passed", self.inside("scripts/test"))
