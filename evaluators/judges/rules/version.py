"""The version of the rules, which changes whenever something does that can change their answers."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path

_EVALUATORS = Path(__file__).parents[2]
_FOLDERS = ("languages", "text", "files/provisions", "search", "compare", "judges/rules")
_FILES = (*(f"{folder}/**/*.py" for folder in _FOLDERS), "*/*/rules.json")
_LIBRARIES = ("py3langid", "PyStemmer", "rapidfuzz", "text2num")


@cache
def version() -> str:
    """Return a short hash of the rules' code, word lists and weights, and of their libraries' versions."""
    texts = [path.read_text("utf-8") for files in _FILES for path in sorted(_EVALUATORS.glob(files))]
    return hashlib.sha256("\0".join([*texts, *map(metadata.version, _LIBRARIES)]).encode()).hexdigest()[:12]
