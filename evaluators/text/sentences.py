"""Sentences of legal prose, where most full stops end an abbreviation or a number.

General splitters cut "l'art. L. 12-3" and "Dupont c. Belgique", so this one is our own.
"""

import re

from evaluators.text.citations import citation_spans

_ABBREVIATIONS = frozenset(
    """
    art artt arts al cf cfr ch chap par para paras pp sec sect subs no nos nr nrs vol ed éd ann app
    mr mrs ms dr prof me mes mm mme mtre dhr mevr st vs reg dir doc parl sess ord
    cass arr pas concl av gén proc civ pén jud ger gerw wb sw sv stb bull rev trib rb antw
    blz bv bijv vgl resp zgn jo nl oa ea ev inz incl ibid op cit loc fig approx
    jan feb febr févr apr avr aug sept oct okt nov dec déc
    """.split()  # noqa: SIM905
)
_BOUNDARY = re.compile(r"""([.!?…]+)(?:\s?[»”]|["'’)\]])*\s+(?=\S)|\n[ \t\r]*\n\s*""")
_LAST_WORD = re.compile(r"[\w.]*$")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,3}\.)+[^\W\d_]{1,3}|[^\W\d_]")
_NUMBERING = re.compile(r"\W*(?:[A-Z]\.)?(?:\d{1,3}|[IVX]+)(?:\.\d+)*")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence, without the white space around it."""
    cuts = [0]
    cited = {at for start, end in citation_spans(text) for at in range(start + 1, end)}
    for match in _BOUNDARY.finditer(text):
        if match.end() not in cited and _ends_sentence(text, cuts[-1], match):
            cuts.append(match.end())
    spans = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _ends_sentence(text: str, start: int, match: re.Match[str]) -> bool:
    if match[1] is None or match[0].count("\n") > 1:
        return True
    following = text[match.end()]
    if following.islower() or following in ",;:":
        return False
    if match[1] != ".":
        return True
    if _NUMBERING.fullmatch(text, start, match.start()):
        return False
    last = _LAST_WORD.search(text, max(start, match.start() - 24), match.start())
    word = last[0].lower() if last else ""
    if word in {"pas", "no", "me", "al", "op", "par"}:  # Also plain words, that may end a sentence.
        return not following.isdigit()
    return word not in _ABBREVIATIONS and not _DOTTED.fullmatch(word)
