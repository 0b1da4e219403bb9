"""Words, their stems, and which language they are in."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

_WORD = re.compile(r"\w+")
_STEMMERS = {"en": "english", "fr": "french", "nl": "dutch"}
_STOP_WORDS = {
    "en": """
        a an the of to in on at by for from with as and or but that this these those which who whom whose it
        its is are was were be been being has have had do does did s such any each their they he she his her
        there than then so if into under upon also shall will would
    """,
    "fr": """
        le la les l un une des de du d au aux à a en et ou que qu qui dont où ce cet cette ces c se s sa son
        ses leur leurs il ils elle elles on y est sont été être était ont avoir par pour sur dans avec comme
        si lui celui celle ceux celles ci ainsi donc lors dès lorsque lorsqu
    """,
    "nl": """
        de het een van te in op aan bij voor met als en of dat die dit deze wie wat welke er is zijn was
        waren wordt worden werd werden heeft hebben had door om tot uit naar over ook dan zo zij hij haar
        hun hem zich ten ter der den wanneer indien
    """,
}
STOP_WORDS = {language: frozenset(listed.split()) for language, listed in _STOP_WORDS.items()}
_NAMES = {
    "en": ("en", "eng", "english", "anglais", "engels"),
    "fr": ("fr", "fra", "fre", "french", "français", "francais", "frans"),
    "nl": ("nl", "nld", "dut", "dutch", "nederlands", "néerlandais", "flemish"),
}


def words(text: str) -> list[str]:
    """Lower-cased runs of letters and digits. Accents and every script are kept."""
    return _WORD.findall(unicodedata.normalize("NFC", text).lower().replace("_", " "))


def stems(text: str, language: str) -> list[str]:
    """The stems of the words that carry meaning, in order. Other languages' words stay whole."""
    skipped = STOP_WORDS.get(language, frozenset())
    return [stem(word, language) for word in words(text) if word not in skipped]


@lru_cache(maxsize=200_000)
def stem(word: str, language: str) -> str:
    if language not in _STEMMERS:
        return word
    # A Stemmer can't be shared between threads, and making one costs less than a lock.
    return str(Stemmer.Stemmer(_STEMMERS[language], 0).stemWord(word))


def detect_language(text: str) -> str:
    """`en`, `fr` or `nl`, by whose small words are most frequent."""
    counts = small_words(text)
    return max(counts, key=counts.__getitem__)


def small_words(text: str) -> dict[str, int]:
    """How many of each language's the text opens with."""
    sample = words(text[:4000])
    return {language: sum(word in small for word in sample) for language, small in STOP_WORDS.items()}


def language_code(name: str) -> str:
    """`FR`, `fr-BE` and `French` are all `fr`."""
    plain = next(iter(words(unicodedata.normalize("NFKC", name))), "")
    return next((code for code, names in _NAMES.items() if plain in names), plain)


def shortened(text: str, most: int) -> str:
    """On one line, and cut between words."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[:most].rsplit(' ', 1)[0]}…"
