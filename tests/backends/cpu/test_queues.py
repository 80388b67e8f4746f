"""Work is asynchronous: whatever waits gets its turn, or else the program is stopped."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

from fixtures import DATA, CpuCase

OUTPUTS = {
    "kernelWaitsForHost": "hipErrorNotReady hipErrorNotReady hipErrorNotReady 7",
    "hostWaitsForKernel": "7 7",
    "kernelWaitsForKernel": "7",
    "countsAndWaits": "7",
    "kernelWaitsForCopy": "7",
    "kernelWaitsForCallback": "7",
    "lockInShared": "12801",
    "homeMadeBarrier": str(2 * 64 * sum(range(200))),
    "lookBack": "20000",
    "barrierInSpin": "480",
    "workQueue": "300000",
    "deepAfterBarrier": "57600",
    "clock": "7",
    "fork": "7",
    "order": "host abcxyz0",
}


def chain_of_threads():
    total = 0
    for thread in reversed(range(100)):
        total = total * 3 % 1000 + thread
    return str(total)


def waiting_lines(name):
    lines = (DATA / "waiting.hip").read_text().splitlines()
    return {n for n, line in enumerate(lines, 1) if name in line.partition("// waits in ")[2]}


def reported_lines(text):
    return {int(number) for number in re.findall(r"waiting.hip:(\d+): ", text)}


class Waiting(CpuCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.checked = cls.build("waiting.hip")
        cls.unchecked = cls.build("waiting.hip", "--no-checks")

    def test_whatever_waits_gets_its_turn(self):
        for name, output in (OUTPUTS | {"chainOfThreads": chain_of_threads()}).items():
            for program in (self.checked, self.unchecked):
                for device, threads in (("mi250x", "3"), ("a100", "1")):
                    with self.subTest(name, checks=program == self.checked, threads=threads):
                        result = self.execute(
                            program, name, HIP_CPU_DEVICE=device, HIP_CPU_THREADS=threads
                        )
                        self.assert_prints(result, output + "\n")

    def test_a_seed_varies_the_order_of_streams_but_not_within_them(self):
        def order(seed):
            return self.execute(self.checked, "order", HIP_CPU_SEED=str(seed)).stdout[5:11]

        orders = {order(seed) for seed in range(1, 13)}
        self.assertGreater(len(orders), 2)
        for letters in orders:
            self.assertEqual(
                (re.sub("[xyz]", "", letters), re.sub("[abc]", "", letters)), ("abc", "xyz")
            )

    def test_rocm_6_forgets_an_error_at_the_next_call_and_cuda_does_not(self):
        for device, error in (("mi250x", "Success"), ("a100", "ErrorInvalidConfiguration")):
            self.assert_prints(
                self.execute(self.checked, "lastError", HIP_CPU_DEVICE=device), f"hip{error} 0\n"
            )

    def test_a_deadlock_is_stopped_with_the_waiting_lines(self):
        names = ("flagNeverSet", "sameStream", "tooManyBlocks", "skipsGridBarrier")
        cases = [(self.checked, "hostSpins")]
        cases += [(program, name) for name in names for program in (self.checked, self.unchecked)]
        with ThreadPoolExecutor(3) as pool:
            results = pool.map(lambda case: self.execute(*case, HIP_CPU_STALL_SECONDS="1"), cases)
        for (program, name), result in zip(cases, results, strict=True):
            with self.subTest(name, checks=program == self.checked):
                self.assertIn("[deadlock]", result.stderr)
                self.assertEqual(reported_lines(result.stderr), waiting_lines(name))
                self.assertEqual(
                    "holds only 110 of these 120" in result.stderr, name == "tooManyBlocks"
                )
                self.assertEqual(result.returncode, 86)

    def test_a_loop_that_may_still_end_gets_a_warning(self):
        environment = self.env | {"HIP_CPU_STALL_SECONDS": "1"}
        with subprocess.Popen(
            [self.checked, "counting"], env=environment, stderr=subprocess.PIPE, text=True
        ) as process:
            text = "".join(process.stderr.readline() for _ in range(3))
            self.assertIsNone(process.poll())
            process.kill()
        self.assertRegex(text, r"^.*: warning: .*\[deadlock\]")
        self.assertEqual(reported_lines(text), waiting_lines("counting"))
