"""record_release.py COMMIT: adds the exercises of a release to workshop/course/released/.

hiplab needs them to know an untouched starter, and a stored verdict, of an earlier release.
"""

import hashlib
import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RECORD = ROOT / "workshop/course/released/exercises.json"


def files_at(commit):
    """The files of exercises/ and solutions/ in a commit."""
    command = ["git", "-C", ROOT, "archive", commit, "exercises", "solutions"]
    data = subprocess.run(command, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return {m.name: archive.extractfile(m).read() for m in archive if m.isfile()}


class Exercise:
    """As `Exercise::load` reads one, with the places that earlier releases used."""

    def __init__(self, files, name):
        def installed(path):
            own = "exercises/" + path.replace("/", "/solution/", 1)
            return files[own] if own in files else files[f"solutions/{path}"]

        prefix = f"exercises/{name}/"
        own = {p.removeprefix(prefix): data for p, data in files.items() if p.startswith(prefix)}
        self.manifest = json.loads(own["exercise.json"])
        self.check = {p: d for p, d in own.items() if p.split("/")[0] in ("exercise.json", "check")}
        hidden = ("exercise.json", "check", "solution", "tidy-flags.txt", "README.md")
        self.starter = {p: data for p, data in own.items() if p.split("/")[0] not in hidden}
        self.starter |= {p: installed(at) for p, at in self.manifest.get("given", {}).items()}
        places = {p: f"{name}/{p}" for p in self.manifest["edit"]}
        places |= self.manifest.get("solution", {})
        self.solution = {p: installed(at) for p, at in places.items()}

    def definition(self):
        """As the grader computes it."""

        def digest(files):
            parts = (f"{p}\0{hashlib.md5(files[p]).hexdigest()}" for p in sorted(files))
            return hashlib.md5("".join(parts).encode()).hexdigest()

        return digest(self.check) + digest(self.starter) + digest(self.solution)


def exercises_at(commit):
    files = files_at(commit)
    names = [path.split("/")[1] for path in files if path.endswith("/exercise.json")]
    return {name: Exercise(files, name) for name in names}


def add_once(items, item):
    if item not in items:
        items.append(item)


def record(commit):
    known = json.loads(RECORD.read_text())["exercises"] if RECORD.exists() else {}
    for name, exercise in exercises_at(commit).items():
        entry = known.setdefault(name, {"definitions": [], "starters": {}})
        entry |= {key: exercise.manifest[key] for key in ("points", "edit")}
        add_once(entry["definitions"], exercise.definition())
        for file in exercise.manifest["edit"]:
            if file in exercise.starter:
                add_once(entry["starters"].setdefault(file, []), exercise.starter[file].decode())
    RECORD.write_text(json.dumps({"format": 1, "exercises": known}, indent=1) + "\n")


if __name__ == "__main__":
    record(sys.argv[1])
