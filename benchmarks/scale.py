"""A corpus of decisions through `secondread evaluate` into a new database: `python -m benchmarks.scale`.

The decisions are the five real runs over and over, each with its own ids and with words of its own in every
text, so that no memo and no stored document serves two of them.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path

import psutil

from benchmarks.scratch import scratch_folder
from evaluators.evaluator import Hints
from secondread.intake import Input, read_all, walk_paths
from secondread.store.database import Database

LAYOUTS = ["folders", "flat", "zip", "lines"]
_LITTLE_WORD = re.compile(r"(?:\b|(?<=\\n))(?:des|les|het|een|que|dat)\b")
_SPACE_FACTOR = 2
"""Times the corpus's size, to allow for the database and for half-filled blocks of the disk."""
_MOST_MEGABYTES = 4_000
_TAG, _NUMBER = "\ue000", "\ue001"

Files = dict[str, bytes]


@dataclass(frozen=True)
class Measured:
    decisions: int
    seconds: float
    storing: float
    megabytes: float

    @property
    def each(self) -> float:
        return self.seconds / self.decisions


def templates(corpus: Path, whole: bool) -> list[Files]:
    """Each run's step files or, `whole`, its single object, with marks where a copy differs."""
    found = []
    for folder in sorted((corpus / "citations" / "runs").iterdir()):
        ecli = json.loads((folder / "state.json").read_bytes())["decisionId"]
        [joined] = [
            given.data for given in read_all(walk_paths([folder]), Hints()) if isinstance(given, Input)
        ]
        files = (
            {".json": joined}
            if whole
            else {f"/{p.name}": json.loads(p.read_bytes()) for p in folder.iterdir()}
        )
        texts = {name: json.dumps(data, ensure_ascii=False) for name, data in files.items()}
        found.append(
            {
                name: _LITTLE_WORD.sub(rf"\g<0>{_TAG}", text.replace(ecli, f"{ecli}.{_NUMBER}")).encode()
                for name, text in texts.items()
            }
        )
    return found


def decisions(corpus: Path, count: int, whole: bool) -> Iterator[Files]:
    """The same words change in a quote and in its block, so that what matched still does."""
    originals, tags = templates(corpus, whole), product(b"bcdfghjklmnpqrtvwz", repeat=4)
    for number, tag in zip(range(count), islice(tags, count), strict=True):
        yield {
            f"{number:06}{name}": text.replace(_TAG.encode(), bytes(tag)).replace(
                _NUMBER.encode(), b"%d" % number
            )
            for name, text in originals[number % len(originals)].items()
        }


def write(path: Path, corpus: Path, count: int, layout: str) -> Path:
    made = decisions(corpus, count, whole=layout in ("flat", "lines"))
    files = (file for files in made for file in files.items())
    if layout == "lines":
        with (path := path.with_suffix(".jsonl")).open("wb") as lines:
            lines.writelines(content + b"\n" for _, content in files)
    elif layout == "zip":
        with zipfile.ZipFile(
            path := path.with_suffix(".zip"), "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive:
            for name, content in files:
                archive.writestr(name, content)
    else:
        for name, content in files:
            (path / name).parent.mkdir(exist_ok=True, parents=True)
            (path / name).write_bytes(content)
    return path


def measure(path: Path, count: int, workers: int) -> Measured:
    """The whole command, start-up included. Memory is the largest sum over its processes."""
    db, log, peak = path.with_name(f"{count}-{workers}.duckdb"), path.with_name("log"), 0
    command = [
        sys.executable,
        "-m",
        "secondread",
        "evaluate",
        str(path),
        f"--db={db}",
        f"--workers={workers}",
    ]
    started = time.perf_counter()
    with log.open("w") as output:
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=output)
        family, looks = [psutil.Process(process.pid)], 0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                if (looks := looks + 1) % 20 == 0:  # Finding the children costs far more than asking them.
                    family[1:] = process.children(recursive=True)
                peak = max(peak, sum(member.memory_info().rss for member in family))
            if peak > _MOST_MEGABYTES * 1e6:
                process.kill()  # Its workers end with it.
                raise SystemExit(f"The batch took more than {_MOST_MEGABYTES:,} MB, and was stopped.")
            time.sleep(0.1)
    seconds, said = time.perf_counter() - started, log.read_text()
    if process.returncode or not (storing := re.search(r"of which storing ([\d.]+) s", said)):
        raise SystemExit(f"The batch failed, or was too short to time:\n{said[-2000:]}")
    with closing(Database(db)) as stored, stored.read() as session:
        [row] = session.rows(
            "SELECT count(*), count(DISTINCT subject), count(DISTINCT document_hashes) FROM reports"
        )
    if set(row.values()) != {count}:
        raise SystemExit(f"{count:,} decisions were given, but the database holds {row}")
    result = Measured(count, seconds, float(storing[1]), peak / 1e6)
    print(
        f"{count:>7,} decisions, {workers} process(es): {seconds:6.1f} s, {1000 * result.each:.1f} ms each, "
        f"storing {result.storing:.1f} s, peak {result.megabytes:.0f} MB, "
        f"database {db.stat().st_size / 1e6:.0f} MB",
        flush=True,
    )
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=5_000)
    parser.add_argument("--large", type=int, default=50_000)
    parser.add_argument("--layout", choices=LAYOUTS, default="folders")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir()), help="for the corpus")
    options, corpus = parser.parse_args(), Path(os.environ["SECONDREAD_CORPUS"])
    sample = sum(len(content) for files in decisions(corpus, 5, whole=False) for content in files.values())
    needed = _SPACE_FACTOR * sample // 5 * max(options.small, options.large)

    def measured(count: int, workers: int) -> Measured:
        with scratch_folder(options.folder, needed) as folder:
            return measure(write(folder / "corpus", corpus, count, options.layout), count, workers)

    small = measured(options.small, 2)
    alone = measured(options.small // 2, 1)  # It takes about as long, so starting up weighs the same in both.
    large = measured(options.large, 2)
    checks = [
        ("Time per decision, large to small", large.each / small.each, 0, 1.3),
        ("Peak memory, large to small", large.megabytes / small.megabytes, 0, 1.3),
        ("Speed of two processes to one", alone.each / small.each, 1.6, float("inf")),
        ("Share of the time spent storing", large.storing / large.seconds, 0, 0.2),
    ]
    for name, value, least, most in checks:
        limit = f"at least {least}" if least else f"at most {most}"
        print(f"{name}: {value:.2f} ({limit}){'' if least <= value <= most else ' MISSED'}")
    return int(not all(least <= value <= most for _, value, least, most in checks))


if __name__ == "__main__":
    sys.exit(main())
