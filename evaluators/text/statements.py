"""Cuts a model's output into the statements that are judged, and the asides that are not."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from evaluators.languages import LANGUAGES, detect_language, either, in_any, phrase, words_of
from evaluators.text.markdown import Line, cells, lines, signs
from evaluators.text.measures import measures
from evaluators.text.modals import modals, negations
from evaluators.text.sentences import sentence_spans
from evaluators.text.words import Range, stop_words, words

AsideKind = Literal["heading", "lead_in", "chat", "advice", "refusal"]

_OPENINGS: dict[AsideKind, re.Pattern[str]] = {
    "chat": re.compile(in_any(lambda language: language.statements.chat) + r"(?!\w)", re.I),
    "advice": re.compile(in_any(lambda language: language.statements.advice) + r"(?!\w)", re.I),
}
_REFUSAL = re.compile(
    rf"(?:{in_any(lambda language: language.statements.apology)}\s)?"
    rf"{in_any(lambda language: language.statements.refusal)}(?!\w)",
    re.IGNORECASE,
)
_SUMMARY = in_any(lambda language: language.documents.summary)
_ANNOUNCEMENT = re.compile(
    rf"(?:\w+[,!] )?{in_any(lambda language: language.statements.announcement)}\b"
    rf"(?:.{{0,80}}\b{_SUMMARY}\b[^:]{{0,120}}[:.]|[^:]{{0,80}}:)",
    re.IGNORECASE,
)
_OWN_LENGTH = re.compile(rf"\w+[ -]{in_any(lambda language: language.statements.length)}\b", re.IGNORECASE)
_MEMO_FIELD = re.compile(rf"{in_any(lambda language: language.statements.memo_field)}\s*:", re.IGNORECASE)
_BOLD = re.compile(r"(\*\*|__)(?:(?!\1).)+\1:?")
_RUN_IN = re.compile(r"\*\*[^\W\d]+(?:[ -][^\W\d]+){0,2}(\.\*\*|\*\*\.) +(?=\S)")
_FRAMING = {word for code, each in LANGUAGES.items() for word in each.statements.framing.split()} | {
    word for code in LANGUAGES for word in stop_words(code)
}
_YEAR_OR_NUMBER = re.compile(r"(?:19|20)\d\d|\d{1,2}(?:\.\d{1,2})*")
_LONGEST_TITLE = 6


@dataclass(frozen=True)
class Part:
    """A statement, or one claim of it, as it is read."""

    start: int
    spaced: str
    """As long as the original, with blanks in place of citations and emphasis."""
    added: tuple[tuple[int, str], ...] = ()
    """The words of its lead-in or its table's header, each with the offset before which they are read."""

    @cached_property
    def _read(self) -> list[tuple[str, int | None]]:
        found: list[tuple[str, int | None]] = list(zip(self.spaced, range(self.start, self.end), strict=True))
        for at, text in reversed(self.added):
            found[at - self.start : at - self.start] = [(character, None) for character in f" {text} "]
        return found

    @property
    def end(self) -> int:
        return self.start + len(self.spaced)

    @cached_property
    def text(self) -> str:
        return _tidy("".join(character for character, _ in self._read))

    @cached_property
    def _letters(self) -> list[int | None]:
        return [at for character, at in self._read if not character.isspace()]

    def in_output(self, span: Range) -> Range | None:
        """Turn offsets into `text` into offsets into the output. None for words that were only added."""
        first, last = (len("".join(self.text[:at].split())) for at in span)
        own = [at for at in self._letters[first:last] if at is not None]
        return (own[0], own[-1] + 1) if own else None


@dataclass(frozen=True)
class Aside:
    kind: AsideKind
    span: Range
    text: str


def statements(text: str, citations: Sequence[Range] = ()) -> list[Part | Aside]:
    """Read an output in order. `citations` are the stretches that only say where a statement comes from."""
    spaced = _blanked(text, [*citations, *signs(text)])
    language, laid_out = detect_language(spaced), lines(text)
    head = _memo_head(laid_out, spaced)
    found: list[Part | Aside] = []
    leads: list[tuple[int, str]] = []
    header: list[str] = []
    for line, following in zip(laid_out, [*laid_out[1:], None], strict=False):
        depth = line.depth if line.kind == "entry" else -1
        leads = [lead for lead in leads if lead[0] < depth]
        header = header if line.kind == "row" else []
        own = _tidy(spaced[line.start : line.end])
        if line.kind == "header":
            header = [_tidy(spaced[start:end]) for start, end in cells(text, line)]
        listed = following is not None and following.kind == "entry" and following.depth > depth
        if line.kind == "header" or line in head or _is_heading(line, text, own, language, listed):
            found.append(Aside("heading", (line.start, line.end), own))
        elif line.kind == "row":
            found += _row(line, text, spaced, header)
        else:
            parts = list(_sentences(line, text, spaced, " ".join(words for _, words in leads)))
            last = parts[-1] if parts and listed else None
            if isinstance(last, Part) and _introduces(last, depth, language):
                parts[-1] = Aside("lead_in", (last.start, last.end), _tidy(last.spaced))
                leads.append((depth, _tidy(last.spaced).rstrip(": ") + ":"))
            elif isinstance(last, Aside) and last.kind == "advice" and last.text.endswith(":"):
                leads.append((depth, last.text))
            found += parts
    return _as_refusal(found)


def announces(text: str) -> bool:
    """Tell whether a text only announces what follows: "The main points are as follows:"."""
    framing = text.rstrip().endswith(":") and _FRAMING.issuperset(words(text))
    if framing or not _ANNOUNCEMENT.fullmatch(text.strip()):
        return framing
    language = detect_language(text)  # "Here is what the tenant may not do:" belongs to each entry.
    says_more = re.search(rf",\s{either(words_of(language).grammar.subordinator)}\b", text)
    text = _OWN_LENGTH.sub("", text)  # "In 200 words" is no figure of the source.
    return not (
        says_more or modals(text, language) or negations(text, language) or _has_figure(text, language)
    )


def announcement_length(text: str) -> int:
    """Return how much of a text's start only announces the rest: "Here is the summary: "."""
    opening = re.match(r"[^:]+:\s+(?=\w)", text)
    return opening.end() if opening and _ANNOUNCEMENT.match(opening[0]) and announces(opening[0]) else 0


def _as_refusal(found: list[Part | Aside]) -> list[Part | Aside]:
    """Set aside an output that only declines. Among statements, "I can't find a cap" is one too."""
    if not all(_REFUSAL.match(one.text) for one in found if isinstance(one, Part)):
        return found
    return [
        Aside("refusal", (one.start, one.end), one.text) if isinstance(one, Part) else one for one in found
    ]


def _tidy(spaced: str) -> str:
    return re.sub(r" (?=[.,:](?: |$))", "", " ".join(spaced.split()))


def _blanked(text: str, spans: Sequence[Range]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def _memo_head(laid_out: Sequence[Line], spaced: str) -> list[Line]:
    """Find the "To:" and "Re:" lines. One alone, or one further down, may be a statement with its label."""
    top = [line for line in laid_out[:8] if line.kind == "paragraph"]
    fields = [line for line in top if _MEMO_FIELD.match(_tidy(spaced[line.start : line.end]))]
    dated = [line for line in fields if any(map(str.isdigit, spaced[line.start : line.end]))]
    # "From: 1 May" and "To: 30 June" give a period. A memo's head also names people or a subject.
    return [line for line in fields if line not in dated] if len(dated) == len(fields) else fields


def _is_heading(line: Line, text: str, own: str, language: str, listed: bool) -> bool:
    """Tell a title from a statement and from a list's lead-in. A title with a figure states something."""
    if line.kind not in ("heading", "paragraph") or _has_figure(own, language):
        return False
    if line.kind == "heading" or re.fullmatch(_SUMMARY, own, re.IGNORECASE):
        return True
    if own.endswith(":"):
        return not listed and len(own.split()) <= _LONGEST_TITLE and not modals(own, language)
    has_verb = modals(own, language) or phrase(words_of(language).grammar.to_be).search(own)
    is_sentence = own.endswith(".") or has_verb or len(own.split()) > 2 * _LONGEST_TITLE
    return bool(_BOLD.fullmatch(text, line.start, line.end)) and not is_sentence


def _has_figure(text: str, language: str) -> bool:
    """A title's own number, a year, a provision and a case number are no figures."""
    return any(
        measure.kind != "reference"
        and not measure.implied
        and not (measure.kind == "number" and _is_a_name(text, measure.start, measure.end))
        for measure in measures(text, language)
    )


def _is_a_name(text: str, start: int, end: int) -> bool:
    numbers_title = start == 0 or end - start == 4 or not text[end:].strip()[:1].isalpha()
    written = text[start:end]
    return (
        written.isalpha()
        or "/" in text[end : end + 1]
        or bool(_YEAR_OR_NUMBER.fullmatch(written) and numbers_title)
    )


def _sentences(line: Line, text: str, spaced: str, lead: str) -> Iterator[Part | Aside]:
    content = spaced[line.start : line.end]
    if (run_in := _RUN_IN.match(text, line.start, line.end)) and not negations(run_in[0], "en"):
        content = content.replace(".", ":", 1)  # "**Term.** It lasts a year." has a label.
    for start, end in sentence_spans(content):
        if not lead and (announced := announcement_length(content[start:end])):
            said = content[start : start + announced].rstrip()
            yield Aside("lead_in", (line.start + start, line.start + start + len(said)), _tidy(said))
            start += announced
        span, own = (line.start + start, line.start + end), _tidy(content[start:end])
        kind = next(
            (kind for kind, opening in _OPENINGS.items() if opening.match(f"{lead} {own}".strip())), None
        )
        kind = None if kind == "chat" and _has_figure(own, detect_language(own)) else kind
        if kind or announces(own):
            yield Aside(kind or "lead_in", span, own)
        elif any(map(str.isalpha, own)) or (lead and words(own)):
            yield Part(span[0], content[start:end], ((span[0], lead),) if lead else ())
        lead = lead if kind else ""  # An entry's later sentences stand on their own.


def _introduces(last: Part, depth: int, language: str) -> bool:
    """Tell whether a sentence leads in to the list under it: it ends in a colon, or is an entry's label."""
    own = _tidy(last.spaced)
    label = depth >= 0 and len(own.split()) <= _LONGEST_TITLE and not own.endswith(".")
    return own.endswith(":") or (label and not _has_figure(own, language))


def _row(line: Line, text: str, spaced: str, header: Sequence[str]) -> Iterator[Part]:
    """Read a row as "Breach notice: 72 hours", with each cell after its column's name."""
    own = [(start, end) for start, end in cells(text, line)]
    filled = [(column, span) for column, span in enumerate(own) if words(spaced[slice(*span)])]
    if not filled:
        return
    start, end = filled[0][1][0], filled[-1][1][1]
    content = spaced[start:end].replace("|", ":", 1).replace("|", ",")
    names = [(span[0], header[column]) for column, span in filled[1:] if column < len(header)]
    added = tuple((at, name) for at, name in names if not _FRAMING.issuperset(words(name)))
    lead = len(content) - len(content.lstrip())
    yield Part(start + lead, content.strip(), added)
