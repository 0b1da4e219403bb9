"""Reads the files that Ragas and DeepEval write. Run as `python -m benchmarks.answers_formats FOLDER`.

FOLDER is their own virtual environment, and is made if it isn't there. No model is asked.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.other_tools import DEEPEVAL, NO_TELEMETRY, RAGAS, python_with
from evaluators.answers.formats.pair_files import gather
from evaluators.answers.formats.reader import read
from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import File

FILES = 9
ROWS = [  # Invented.
    {
        "question": "What must the owner do?",
        "answer": 'The owner must "register the kiln" within 30 days [1].\n\n- The fee is EUR 75 [2].',
        "contexts": ["Article 2\n\nThe owner must register the kiln within\n30 days.", "The fee is EUR 75."],
    },
    {
        "question": "Quand faut-il libérer les lieux ?",
        "answer": "Dans un délai de 15 jours [1] ; la caution s'élève à 900 € [3].",
        "contexts": [
            'L\'occupant libère les "lieux" sous 15\xa0jours.',
            "Voir a\\b, [2].",
            "Caution : 900 €.",
        ],
    },
    {"question": "Is there a cap?", "answer": "I can't find one.", "contexts": []},
]


def content(data: Any) -> tuple[str, str, list[str]]:
    answer = read(data)
    return answer.id, answer.text, [source.sha256 for source in answer.sources]


def outcome(path: Path) -> str | None:
    """Say how the file is misread, if it is."""
    bundles = gather([File.at(path)], Hints())
    if refused := [bundle.data for bundle in bundles if isinstance(bundle.data, InputError)]:
        return f"refused: {refused[0]}"
    found = sorted(content(bundle.data) for bundle in bundles)
    return None if found == sorted(map(content, ROWS)) else f"misread as {found}"


def main() -> int:
    python = python_with([*RAGAS, *DEEPEVAL], Path(sys.argv[1]))
    with TemporaryDirectory() as home:
        folder = Path(home, "written")
        folder.mkdir()
        subprocess.run(
            [python, Path(__file__).absolute().with_name("answers_tools.py"), folder],
            input=json.dumps(ROWS),
            env={"PATH": os.environ["PATH"], "HOME": home, "DEEPEVAL_RESULTS_FOLDER": str(folder)}
            | NO_TELEMETRY,
            cwd=home,
            stdout=subprocess.DEVNULL,
            text=True,
            check=True,
        )
        faults = {path.name: outcome(path) for path in sorted(folder.glob("[!.]*"))}
    for name, fault in faults.items():
        print(f"{name}: {fault or 'read as it was given'}")
    return int(len(faults) < FILES or any(faults.values()))


if __name__ == "__main__":
    sys.exit(main())
