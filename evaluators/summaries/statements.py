"""A summary's statements, each with its citations and the claims that it makes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from evaluators.errors import InputError
from evaluators.languages import in_any
from evaluators.summaries.model import Grounding, Range
from evaluators.summaries.pointers import Pointer, find_pointers
from evaluators.text.statements import Aside, Part, statements
from evaluators.text.words import words

MAX_SENTENCES = 1_000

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


def split(text: str) -> tuple[list[Sentence], list[Aside]]:
    """Return the statements, and the headings, advice and other asides, which claim nothing."""
    pointers, brackets = find_pointers(text)
    read = statements(text, brackets)
    parts = [part for part in read if isinstance(part, Part)]
    if len(parts) > MAX_SENTENCES:
        raise InputError(f"summary: has more than the limit of {MAX_SENTENCES:,} sentences")
    starts = [one.start if isinstance(one, Part) else one.span[0] for one in read]
    found: list[Sentence] = []
    for part, opens, following in zip(read, [0, *starts[1:]], [*starts[1:], len(text)], strict=False):
        if not isinstance(part, Part):
            continue
        # A citation after the full stop belongs to the sentence before it.
        own = [b for b in brackets if opens <= b[0] < following]
        first = min([part.start - 2 * text.endswith("**", 0, part.start), *(b[0] for b in own)])
        last = max([part.end + 2 * text.startswith("**", part.end), *(b[1] for b in own)])
        cuts = [] if part.added else list(_claims(part.spaced, 0, len(part.spaced)))
        claims = [Part(part.start + start, part.spaced[start:end]) for start, end in cuts] or [part]
        mine = [pointer for pointer in pointers if first <= pointer.span[0] < last]
        found.append(Sentence(len(found) + 1, (first, last), text[first:last], part, claims, mine))
    return found, [aside for aside in read if isinstance(aside, Aside)]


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
