"""A summary cut into sentences, and each sentence into the claims that it makes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from evaluators.errors import InputError
from evaluators.languages import in_any
from evaluators.summaries.model import Grounding, Range
from evaluators.summaries.pointers import Pointer, find_pointers
from evaluators.text.sentences import PREAMBLE, sentence_spans
from evaluators.text.words import words

MAX_SENTENCES = 1_000

_MARKER = r"(?:[-*•–]|\d{1,2}[.)]|#{1,6})[ \t]+"
_ENTRY = re.compile(rf"[ \t]*{_MARKER}")
_LINE = re.compile(r"[^\r\n]+")
_EMPHASIS = re.compile(r"\*\*|__")
_SUMMARY = in_any(lambda language: language.documents.summary)
_TITLE = re.compile(rf"\s*(?:#.*|\*\*[^*.]+\*\*:?|[^.]+:|(?i:{_SUMMARY}))\s*")
_AMOUNT = re.compile(r"[%€$£]|\b(?:EUR|USD|GBP)\b|\d[.,]\d{3}")
_AND = in_any(lambda language: language.grammar.conjunction)
_ARTICLE = in_any(lambda language: language.grammar.article)
_VERB = in_any(lambda language: language.grammar.to_be)
_JOINT = re.compile(
    rf"\s?;\s+|,\s+{in_any(lambda language: language.grammar.second_clause)}\s+"
    rf"|,\s+(?P<coordinator>{in_any(lambda language: language.grammar.coordinated_clause)})\s+"
)
# A bare "and" joins two clauses only if each has a verb, and neither hangs on a "that" or an "if".
_BARE_JOINT = re.compile(rf"\s(?P<coordinator>{_AND})\s+(?={_ARTICLE}\s(?:\w+\s){{1,2}}{_VERB}\b)")
_FINITE = re.compile(rf"\b{_VERB}\b")
_DEPENDENT = re.compile(rf"\b{in_any(lambda language: language.grammar.dependent_clause)}\b", re.IGNORECASE)
_SHORTEST_CLAIM = 4
_LONGEST_TITLE = 6
_WRAPPED = 55


@dataclass(frozen=True)
class Part:
    """One claim, in the summary's own words."""

    start: int
    spaced: str
    """As long as the original, with blanks in place of citations and emphasis."""

    @property
    def text(self) -> str:
        return re.sub(r" (?=[.,](?: |$))", "", " ".join(self.spaced.split()))

    def in_summary(self, span: Range) -> Range:
        """Turn offsets into `text` into offsets into the summary."""
        letters = [self.start + at for at, character in enumerate(self.spaced) if not character.isspace()]
        first, last = (len("".join(self.text[:at].split())) for at in span)
        return letters[first], letters[last - 1] + 1


@dataclass
class Sentence:
    number: int
    span: Range
    text: str
    whole: Part
    claims: list[Part]
    pointers: list[Pointer]
    listed: list[Grounding] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"S{self.number}"


def split(text: str) -> tuple[list[Sentence], list[str]]:
    """The sentences, and the headings, which claim nothing."""
    pointers, brackets = find_pointers(text)
    spaced = _blanked(text, [*brackets, *(match.span() for match in _EMPHASIS.finditer(text))])
    paragraphs, headings = _paragraphs(text, spaced)
    spans = [
        (first + start, first + end)
        for first, last in paragraphs
        for start, end in sentence_spans(spaced[first:last])
        if any(map(str.isalpha, spaced[first + start : first + end]))
    ]
    if len(spans) > MAX_SENTENCES:
        raise InputError(f"summary: has more than the limit of {MAX_SENTENCES:,} sentences")
    found = []
    for index, (start, end) in enumerate(spans):
        following = spans[index + 1][0] if index + 1 < len(spans) else len(text)
        # A citation after the full stop belongs to the sentence before it.
        own = [b for b in brackets if (start if index else 0) <= b[0] < following]
        first = min([start - 2 * text.endswith("**", 0, start), *(b[0] for b in own)])
        last = max([end + 2 * text.startswith("**", end), *(b[1] for b in own)])
        claims = [Part(a, spaced[a:b]) for a, b in _claims(spaced, start, end)]
        mine = [pointer for pointer in pointers if first <= pointer.span[0] < last]
        found.append(
            Sentence(index + 1, (first, last), text[first:last], Part(start, spaced[start:end]), claims, mine)
        )
    return found, headings


def _blanked(text: str, spans: list[Range]) -> str:
    characters = list(text)
    for start, end in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def _paragraphs(text: str, spaced: str) -> tuple[list[Range], list[str]]:
    """A line is a paragraph, unless it only wraps the one before."""
    paragraphs: list[Range] = []
    headings = []
    previous: re.Match[str] | None = None
    for line in _LINE.finditer(text):
        entry = _ENTRY.match(line[0])
        content = spaced[line.start() + (entry.end() if entry else 0) : line.end()].strip()
        wraps = previous and not entry and text.count("\n", previous.end(), line.start()) < 2
        if previous and wraps and (len(previous[0]) >= _WRAPPED or content[:1].islower()):
            paragraphs[-1] = (paragraphs[-1][0], line.end())
        elif _is_heading(line[0], content):
            headings.append(content)
            previous = None
            continue
        elif content:
            paragraphs.append((line.start() + (entry.end() if entry else 0), line.end()))
        previous = line if content else None
    return paragraphs, headings


def _is_heading(line: str, content: str) -> bool:
    short = _TITLE.fullmatch(line) and len(content.split()) <= _LONGEST_TITLE
    return bool(short or PREAMBLE.fullmatch(line)) and not _AMOUNT.search(content)


def _claims(spaced: str, start: int, end: int) -> Iterator[Range]:
    """Cut only between clauses that stand on their own. After a colon, the parts share its lead-in."""
    joints = [*_JOINT.finditer(spaced, start, end), *_BARE_JOINT.finditer(spaced, start, end)]
    for joint in sorted(joints, key=lambda match: match.start()):
        before, after = spaced[start : joint.start()], spaced[joint.end() : end]
        hangs = joint["coordinator"] and _DEPENDENT.search(before)
        if hangs or (joint.re is _BARE_JOINT and not _FINITE.search(before)):
            continue
        enclosed = ":" in before or before.count("(") > before.count(")")
        if not enclosed and min(len(words(before)), len(words(after))) >= _SHORTEST_CLAIM:
            yield start, joint.start()
            start = joint.end()
    yield start, end


def attach(grounding: Sequence[Grounding], sentences: Sequence[Sentence]) -> list[Grounding]:
    """Give each entry to its sentences, and return those that belong to none."""
    indexes = {entry.index for entry in grounding}
    counted_from = int(0 not in indexes and len(sentences) in indexes)
    strays = []
    for entry in grounding:
        owners = _restating(entry.statement, sentences) if entry.statement else []
        if not owners and entry.index is not None and 0 <= entry.index - counted_from < len(sentences):
            owners = [sentences[entry.index - counted_from]]
        for sentence in owners:
            sentence.listed.append(entry)
        strays += [] if owners else [entry]
    return strays


def _restating(statement: str, sentences: Sequence[Sentence]) -> list[Sentence]:
    """A statement may be a part of a sentence, or several sentences."""
    found = []
    for piece in split(statement)[0]:
        wanted = " ".join(words(piece.whole.text))
        texts = [" ".join(words(sentence.whole.text)) for sentence in sentences]
        scores = [(fuzz.partial_ratio(wanted, text), fuzz.ratio(wanted, text)) for text in texts]
        best = max(scores, default=(0, 0))
        found += [s for s, score in zip(sentences, scores, strict=True) if score == best and best[0] >= 85]
    return found
