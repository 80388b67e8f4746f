"""A gigabyte of device memory is compared whole."""

from fixtures import CompareCase


class Large(CompareCase):
    def test_a_gigabyte(self):
        result = self.compare(*self.build("cases.cu"), "--", "launches", 1 << 28, 1, 0)
        self.assertEqual(
            (result["compared"]["bytes"], result["compared"]["sampled"]), (1 << 30, False)
        )
