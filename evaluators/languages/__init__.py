"""The languages whose wording is understood. Each file here that has a `LANGUAGE` adds one."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules

from evaluators.languages.language import Language

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
LANGUAGES: dict[str, Language] = {m.LANGUAGE.code: m.LANGUAGE for m in _MODULES if hasattr(m, "LANGUAGE")}

_WITHOUT_WORDS = Language(code="", names="")
# A few words fit many languages, so these head starts, in log likelihood, decide for a short text.
_HEAD_START_WITH_A_FILE = 20
_HEAD_START_IF_EXPECTED = 8


def words_of(code: str) -> Language:
    """Return a language's words and patterns. A language without a file has none."""
    return LANGUAGES.get(code, _WITHOUT_WORDS)


def either(*patterns: str) -> str:
    """Join patterns into one group. Each line is an alternative, and a space matches any white space."""
    lines = [line.strip() for pattern in patterns for line in pattern.splitlines() if line.strip()]
    return "(?:{})".format("|".join(lines).replace(" ", r"\s+") or "(?!)")


def in_any(pattern_of: Callable[[Language], str]) -> str:
    """Join one pattern of every language, for text that mixes languages or whose language is unknown."""
    return either(*map(pattern_of, LANGUAGES.values()))


def part_names(*parts: str) -> str:
    """Join every language's names for these parts of a document."""
    return either(*(each.documents.parts.get(part, "") for each in LANGUAGES.values() for part in parts))


@cache
def phrase(pattern: str) -> re.Pattern[str]:
    """Compile a pattern so that it matches whole words, in any letter case."""
    return re.compile(rf"(?<![\w-]){either(pattern)}(?![\w-])", re.IGNORECASE)


def detect_language(text: str, expected: str = "en") -> str:
    """Return the code of a text's language, or `expected` where the text is too short to tell."""
    return _detected(text[:2000], expected)


@lru_cache(maxsize=1024)
def _detected(sample: str, expected: str) -> str:
    import py3langid  # Its model takes most of a second to load.

    scores: dict[str, float] = dict(py3langid.rank(sample))
    if expected not in scores or sum(map(str.isalpha, sample)) < 10:
        return expected
    for code in {*LANGUAGES, expected} & scores.keys():
        scores[code] += _HEAD_START_WITH_A_FILE + _HEAD_START_IF_EXPECTED * (code == expected)
    return max(scores, key=scores.__getitem__)


def language_code(name: str) -> str:
    """Return the code for a language's name: `FR`, `fr-BE` and `French` are all `fr`."""
    plain = next(iter(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).lower())), "")
    return next((code for code, language in LANGUAGES.items() if plain in language.names.split()), plain)
