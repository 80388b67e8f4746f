"""The instructors' timetable adds up, with the minutes of the exercises' manifests."""

import json
import re
import unittest

from harness import ROOT

PAGE = (ROOT / "docs/instructors.md").read_text()
MINUTES = {
    path.parent.name.split("-")[0]: json.loads(path.read_text())["minutes"]
    for path in (ROOT / "exercises").glob("*/exercise.json")
}
DAYS = [
    [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()]
    for table in re.findall(r"^\| start \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
]


def numbers(cell):
    return re.findall(r"\w+", cell.partition("(")[0])


def stated(cell):
    found = re.search(r"\((\d+)\)$", cell)
    return int(found[1]) if found else 0


class Timetable(unittest.TestCase):
    def test_it_has_every_exercise_once(self):
        self.assertEqual(len(DAYS), 2)
        cells = [cell for day in DAYS for row in day for cell in row[2:]]
        self.assertCountEqual([number for cell in cells for number in numbers(cell)], MINUTES)

    def test_its_minutes_are_the_manifests(self):
        for cell in [cell for day in DAYS for row in day for cell in row[2:]]:
            with self.subTest(cell):
                self.assertEqual(stated(cell), sum(MINUTES[number] for number in numbers(cell)))

    def test_each_row_starts_when_the_one_before_ends(self):
        for day in DAYS:
            clock = 9 * 60
            for start, talk, exercises, _ in day:
                self.assertEqual(start, f"{clock // 60:02}:{clock % 60:02}", talk)
                clock += stated(talk) + stated(exercises)
            self.assertLessEqual(clock, 18 * 60)
