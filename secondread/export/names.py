"""File names made from users' text, which must mean one harmless name on every system."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d|__MACOSX)(\.|$)")
_SUFFIX = re.compile(r"\.[A-Za-z]{2,8}$")


def safe_name(text: str, most_bytes: int = 150) -> str:
    """Return a name that is no path, hidden file, option or device. A long one keeps its suffix."""
    name = re.sub(r"[^\w.,()+&'’ -]+", "_", unicodedata.normalize("NFC", text)).strip(". -") or "unnamed"
    stem, suffix = _parts(f"_{name}" if _RESERVED.match(name) else name)
    return stem.encode()[:most_bytes].decode(errors="ignore").rstrip(". ") + suffix


def numbered(name: str) -> Iterator[str]:
    """Yield `a.csv`, `a-2.csv`, `a-3.csv`, and so on."""
    stem, suffix = _parts(name)
    yield name
    yield from (f"{stem}-{number}{suffix}" for number in count(2))


def _parts(name: str) -> tuple[str, str]:
    suffix = _SUFFIX.search(name)
    return (name[: suffix.start()], suffix[0]) if suffix else (name, "")
