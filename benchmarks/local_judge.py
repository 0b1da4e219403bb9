"""Today's local judge beside that of release 0.1.0: `python -m benchmarks.local_judge [--sources N]`.

Each runs `secondread calibrate` on the same legal statements, in a process of its own.
"""

import argparse
import json
import os
import random
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.fitting.datasets import corpus

RELEASE = "befdefa"
MOST_TIMES_AS_LONG = 3
SEED = 0
_PROJECT = Path(__file__).parents[1]
_LOADING = [
    {"id": "en", "source": "The tenant moved out.", "claim": "The occupant has left.", "supported": True},
    {"id": "fr", "source": "Le locataire est parti.", "claim": "Il habite encore là.", "supported": False},
]
"""Invented rows that make the judge load each of its models. What they cost is subtracted."""


def sample(sources: int | None) -> list[dict[str, Any]]:
    """Take whole sources with all their statements, as an evaluator would ask."""
    rows = list(map(json.loads, (corpus() / "labelled" / "legal_statements.jsonl").read_bytes().splitlines()))
    names = sorted({row["doc_id"] for row in rows})
    chosen = random.Random(SEED).sample(names, sources or len(names))
    return [row for row in rows if row["doc_id"] in chosen]


def process_time(code: Path, rows: list[dict[str, Any]], work: Path) -> float:
    file = work / "rows.jsonl"
    file.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, "-m", "secondread", "calibrate", str(file), "--judge", "local"],
        cwd=code,
        env=os.environ | {"PYTHONPATH": str(code), "CUDA_VISIBLE_DEVICES": ""},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def per_statement(name: str, code: Path, rows: list[dict[str, Any]], work: Path) -> float:
    loading = process_time(code, _LOADING, work)
    seconds = (process_time(code, _LOADING + rows, work) - loading) / len(rows)
    print(f"{name}: {seconds:.2f} s of process time per statement", flush=True)
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sources", type=int, help="take a seeded sample of so many sources")
    rows = sample(parser.parse_args().sources)
    print(f"{len(rows)} statements", flush=True)
    with TemporaryDirectory() as folder:
        work = Path(folder)
        subprocess.run(["git", "archive", "-o", work / "released.tar", RELEASE], cwd=_PROJECT, check=True)
        shutil.unpack_archive(work / "released.tar", work / "released")
        released = per_statement("Release 0.1.0", work / "released", rows, work)
        today = per_statement("Today", _PROJECT, rows, work)
    print(f"{today / released:.1f} times as long (at most {MOST_TIMES_AS_LONG})")
    return int(today / released > MOST_TIMES_AS_LONG)


if __name__ == "__main__":
    sys.exit(main())
