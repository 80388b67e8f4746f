"""hipify-cpp outside its checkout."""

import unittest

from fixtures import CUDA, HIP, MARK
from harness import BUILD, NO_CHECKOUT, ROOT, Case, needs

CONSUMER = """cmake_minimum_required(VERSION 3.22)
project(app CXX)
{get}
hipify_sources(sources SOURCES src/a.cu)
add_custom_target(translated ALL DEPENDS ${{sources}})
"""


class Consumer(Case):
    def check_translates_at_build_time(self, get, *flags):
        self.write("app/CMakeLists.txt", CONSUMER.format(get=get))
        self.write("app/src/a.cu", CUDA)
        self.write("app/src/a.cuh", "")
        self.command("cmake", "-S", "app", "-B", "app/build", *flags)
        self.command("cmake", "--build", "app/build", "--parallel", "2")
        self.assertEqual(self.read("app/build/hipified/sources/src/a.cu"), HIP)
        self.write("app/src/a.cuh", CUDA)
        self.command("cmake", "--build", "app/build")
        self.assertEqual(self.read("app/build/hipified/sources/src/a.cuh"), MARK + HIP)


class Installed(Consumer):
    def test_works_after_a_move(self):
        self.command("cmake", "--install", BUILD, "--prefix", "first")
        prefix = (self.cwd / "first").rename(self.cwd / "moved")
        self.assertEqual(
            self.command("env", "-i", prefix / "bin/hipify-cpp", "-", input=CUDA).stdout, HIP
        )
        self.assertTrue(list(prefix.glob("share/doc/hipify-cpp/third-party/llvm-*.txt")))
        self.check_translates_at_build_time(
            "find_package(hipify-cpp 1.0 REQUIRED)", f"-DCMAKE_PREFIX_PATH={prefix}"
        )


@needs("dpkg-shlibdeps")
class Debian(Case):
    def test_package_needs_no_llvm(self):
        self.command("cpack", "-G", "DEB", "--config", BUILD / "CPackConfig.cmake", "-B", self.cwd)
        (package,) = self.cwd.glob("*.deb")
        self.assertNotRegex(self.command("dpkg", "-f", package, "Depends").stdout, "llvm|clang")
        self.command("dpkg", "-x", package, "root")
        self.assertEqual(self.command("root/usr/bin/hipify-cpp", "-", input=CUDA).stdout, HIP)


@unittest.skipUnless((ROOT / ".git").exists(), NO_CHECKOUT)
class Fetched(Consumer):
    def test_fetch_content(self):
        commit = self.command("git", "-C", ROOT, "rev-parse", "HEAD").stdout.strip()
        self.check_translates_at_build_time(
            f"include(FetchContent)\n"
            f"FetchContent_Declare(hipify GIT_REPOSITORY {ROOT.as_uri()} GIT_TAG {commit})\n"
            "FetchContent_MakeAvailable(hipify)"
        )
