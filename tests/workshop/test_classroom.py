"""hiplab class, join and leave."""

import json
import os
import random
import time
from pathlib import Path

from fixtures import RIGHT, WorkshopCase
from harness import HIPLAB, needs, wait_until, write


def status(name, exercise="02-saxpy", **effort):
    """An attendee's file, as docs/class.md describes it."""
    efforts = {"01-vector-add": {"status": "pass"}, exercise: {"status": "started"} | effort}
    return json.dumps({"format": 1, "name": name, "current": exercise, "exercises": efforts})


def failing(name, failure, minutes, repeats=1):
    times = {"seconds": 60 * minutes, "failure_seconds": 60 * minutes}
    return status(name, status="fail", failure=failure, repeats=repeats, **times)


class ClassCase(WorkshopCase):
    def setUp(self):
        super().setUp()
        self.room = self.root / "the room"
        self.hiplab("class", self.room, "--once")

    def board(self):
        return self.hiplab("class", self.room, "--json", "--exercises", self.root / "extra")

    def fill(self):
        """200 attendees: 5 are stuck, 30 have just met one mistake, and 10 have gone."""
        files = {f"s{i}.json": failing(f"Stuck {i}", "crash", 12 + i, 4) for i in range(5)}
        files |= {f"m{i}.json": failing(f"Met {i}", "tail-unchanged", 1) for i in range(30)}
        files |= {f"w{i}.json": status(f"Working {i}", "03-error-checking") for i in range(164)}
        files["x.json"] = status("<img src=x onerror=\"document.title='hit'\">\x1b[2J")
        write(self.room, files)
        for i in range(10):
            os.utime(self.room / f"w{i}.json", (time.time() - 3600,) * 2)


class Attendee(ClassCase):
    def setUp(self):
        super().setUp()
        self.enter_workspace()

    def attempt(self, script):
        self.write("90-double/answer.sh", script)
        return self.hiplab("check", "double", status=0 if script == RIGHT else 1)

    def test_nothing_is_shared_before_joining_or_after_leaving(self):
        self.attempt("echo secret")
        self.assertEqual(os.listdir(self.room), [])
        self.hiplab("join", self.room, "--name", "Zoë")
        self.attempt("echo another secret")
        (shared,) = self.room.iterdir()
        self.assertNotIn("secret", shared.read_text())
        self.hiplab("leave")
        self.attempt(RIGHT)
        self.assertEqual(os.listdir(self.room), [])

    def test_the_row_follows_the_work(self):
        def seen():
            (row,) = self.board()["attendees"]
            effort = row["exercises"].get("90-double", {})
            return row["state"], effort.get("failure"), effort.get("repeats"), effort.get("hints")

        self.hiplab("join", self.room, "--name", "Zoë")
        self.assertEqual(seen(), ("joined", None, None, None))
        self.hiplab("check", "double", status=1)  # The starter's failure is no mistake.
        self.assertEqual(seen(), ("working", "", 0, 0))
        for script in "echo 0", "echo 0", "echo -1":
            self.attempt(script)
        self.hiplab("hint", "double")
        self.assertEqual(seen(), ("working", "wrong", 2, 1))
        self.attempt(RIGHT)
        self.assertEqual(seen(), ("solved", "", 0, 1))

    def test_a_folder_that_has_gone_does_not_stop_the_work(self):
        self.assertIn("cannot join", self.hiplab("join", "nowhere", "--name", "Z", status=2))
        self.hiplab("join", self.room, "--name", "Zoë")
        self.room.rename(self.root / "moved")
        self.assertIn("Your work is not affected", self.attempt(RIGHT))


class Instructor(ClassCase):
    def test_others_may_write_in_the_folder_but_not_list_it(self):
        self.assertEqual(self.room.stat().st_mode & 0o1777, 0o1733)

    def test_who_is_stuck_and_what_is_spreading(self):
        self.fill()
        board = self.board()
        names = [row["name"] for row in board["attendees"] if row["state"] == "stuck"]
        self.assertEqual(names, [f"Stuck {i}" for i in (4, 3, 2, 1, 0)])
        self.assertEqual(
            [(m["failure"], len(m["attendees"]), m["spreading"]) for m in board["mistakes"]],
            [("tail-unchanged", 30, True), ("crash", 5, False)],
        )
        self.assertEqual(
            [(e["solved"], e["here"]) for e in board["exercises"]], [(200, 0), (0, 36), (0, 154)]
        )
        text = self.hiplab("class", self.room, "--once")
        self.assertIn("200 attendees: 5 stuck, 185 working, 10 away", text)
        self.assertNotIn("\x1b", text)

    def test_a_broken_file_harms_no_other_row(self):
        good = failing("Good", "crash", 1)
        broken = {
            "empty.json": "",
            "cut.json": good[:40],
            "deep.json": "[" * 100_000,
            "huge.json": " " * 1_000_000 + good,
            "newer.json": good.replace('"format": 1', '"format": 2'),
            "typed.json": good.replace('"fail"', "7"),
        }
        write(self.room, broken | {"good.json": good, "saved.json": "\ufeff" + good + "\r\n"})
        os.mkfifo(self.room / "pipe.json")
        (self.room / "link.json").symlink_to(self.room / "good.json")
        board = self.board()
        self.assertEqual([row["name"] for row in board["attendees"]], ["Good", "Good"])
        self.assertCountEqual(
            [problem.split(":")[0] for problem in board["problems"]],
            [*broken, "pipe.json", "link.json"],
        )

    def test_fuzzed_files_are_each_read_or_named(self):
        draw = random.Random(1)
        good = failing("Fuzzed", "crash", 9, 3).encode()
        pieces = [b"-1", b"1e308", b'"', b"\xff", b"null", b"[]", b"{}", b"\\ud800", b"\0", b""]
        for i in range(900):
            at = draw.randrange(len(good))
            cut = good[:at] + draw.choice(pieces) + good[at + draw.randrange(4) :]
            write(self.room, {f"{i}.json": cut})
        board = self.board()
        unread = 10 + int(board["problems"][-1].split()[1])
        self.assertEqual(len(board["attendees"]) + unread, 900)

    @needs("node")
    def test_the_live_page_in_a_browser(self):
        self.fill()
        self.start(HIPLAB, "class", self.room, stdout=(self.root / "view").open("w"))
        page = self.root / "hiplab-class.html"
        wait_until(page.exists)
        script = Path(__file__).with_name("class_in_browser.mjs")
        late = [self.room / "late.json", status("Stuck on the train")]
        shown = self.command("node", script, page, *late, status=None)
        if shown.returncode == 77:
            self.skipTest(shown.stdout)
        self.assertEqual(shown.returncode, 0, shown.stderr)
        self.assertEqual(
            json.loads(shown.stdout),
            {
                "title": "HIP workshop: the class now",
                "rows": 200,
                "first": "Stuck 4",
                "mistake": "tail-unchanged in 02-saxpy spreading",
                "scrollsSideways": False,
                "filtered": 5,
                "filteredAfterRefresh": 6,
            },
        )
