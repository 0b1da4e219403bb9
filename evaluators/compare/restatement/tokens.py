"""A text as a row of tokens, so that two wordings of one sentence can be laid side by side."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from evaluators.compare.wording import Wording
from evaluators.languages import words_of
from evaluators.text.bounds import Bound
from evaluators.text.modals import Modal
from evaluators.text.words import groups, stems

AND, OR, IF, EXCEPT, ONLY, MUST = "<and>", "<or>", "<if>", "<except>", "<only>", "<must>"


@dataclass(frozen=True)
class Token:
    key: str
    """A stem, or in angle brackets what a figure, modal, negation, bound or conjunction means."""
    start: int
    end: int

    @property
    def is_word(self) -> bool:
        return not self.key.startswith("<")

    @property
    def is_figure(self) -> bool:
        return self.key.startswith("<figure")

    @property
    def is_bound(self) -> bool:
        return self.key.startswith(("<upper", "<lower"))

    @property
    def limits(self) -> bool:
        """Whether it denies, forbids, or makes something depend on something else."""
        return self.key in (IF, EXCEPT, ONLY) or self.key.startswith("<not")


def tokens(text: Wording) -> list[Token]:
    grammar, equivalents = text.grammar, _equivalents(text.language)
    candidates = [
        *(Token("", *span) for span in text.find(words_of(text.language).statements.filler)),
        *(Token(f"<figure {_value(m.key[0])} {m.key[1]}>", m.start, m.end) for m in text.measures),
        *(
            Token(f"<{bound.direction}{_inclusive(bound, text)}>", bound.start, bound.end)
            for bound in text.bounds
        ),
        *(Token(_force(modal), modal.start, modal.end) for modal in text.modals),
        *(Token(EXCEPT, *span) for span in text.exceptions),
        *(Token("<not>", *span) for span in text.denials),
        *(Token(IF, *span) for span in text.find(grammar.condition)),
        *(Token(ONLY, *span) for span in text.find(grammar.only)),
        *(Token(AND, *span) for span in text.find(grammar.conjunction)),
        *(Token(OR, *span) for span in text.find(grammar.disjunction)),
        *(
            Token(equivalents.get(stem, stem), *span)
            for stem, span in zip(text.stems, text.spans, strict=True)
        ),
    ]
    found: list[Token] = []
    taken: set[int] = set()
    for token in candidates:  # Of two that overlap, the one listed first stands.
        if taken.isdisjoint(range(token.start, token.end)):
            found.append(token)
            taken.update(range(token.start, token.end))
    skipped = {"", *stems(words_of(text.language).statements.connectives, text.language)}
    return sorted((token for token in found if token.key not in skipped), key=lambda token: token.start)


@cache
def _equivalents(language: str) -> dict[str, str]:
    """Map each stem to the first of its group."""
    listed = (stems(group, language) for group in groups(words_of(language).statements.equivalents))
    return {stem: group[0] for group in listed for stem in group}


def _force(modal: Modal) -> str:
    """Write "shall not apply" like "does not apply", and "need not" like neither."""
    if modal.force == "prohibited":
        return "<not>"
    return "<not must>" if modal.negated else f"<{modal.force}>"


def _inclusive(bound: Bound, text: Wording) -> str:
    """Tell "at least two" and "no less than two" from "more than two"."""
    within = bound.start, bound.end
    strict = text.find(text.grammar.strict_bound, within)
    return " strictly" if strict and not text.find(text.grammar.negation, within) else ""


def _value(value: object) -> object:
    """Write 5,000,000 and 5 million alike."""
    return value.normalize() if isinstance(value, Decimal) else value
