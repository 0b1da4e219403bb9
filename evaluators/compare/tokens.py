"""A text as a row of tokens, so that two wordings of one sentence can be laid side by side."""

from dataclasses import dataclass
from decimal import Decimal

from evaluators.compare.wording import Wording
from evaluators.languages import words_of
from evaluators.text.words import stems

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
    def limits(self) -> bool:
        """Whether it denies, forbids, or makes something depend on something else."""
        return self.key in (IF, EXCEPT, ONLY, "<prohibited>") or self.key.startswith("<not")


def tokens(text: Wording) -> list[Token]:
    grammar = text.grammar
    candidates = [
        *(Token(f"<figure {_value(m.key[0])} {m.key[1]}>", m.start, m.end) for m in text.measures),
        *(Token(f"<{bound.direction}>", bound.start, bound.end) for bound in text.bounds),
        *(
            Token(f"<{'not ' * (m.negated and m.force == 'may')}{m.force}>", m.start, m.end)
            for m in text.modals
        ),
        *(Token(EXCEPT, *span) for span in text.exceptions),
        *(Token("<not>", *span) for span in text.denials),
        *(Token(IF, *span) for span in text.find(grammar.condition)),
        *(Token(ONLY, *span) for span in text.find(grammar.only)),
        *(Token(AND, *span) for span in text.find(grammar.conjunction)),
        *(Token(OR, *span) for span in text.find(grammar.disjunction)),
        *(Token(stem, *span) for stem, span in zip(text.stems, text.spans, strict=True)),
    ]
    found: list[Token] = []
    taken: set[int] = set()
    for token in candidates:  # Of two that overlap, the one listed first stands.
        if taken.isdisjoint(range(token.start, token.end)):
            found.append(token)
            taken.update(range(token.start, token.end))
    skipped = set(stems(words_of(text.language).statements.connectives, text.language))
    return sorted((token for token in found if token.key not in skipped), key=lambda token: token.start)


def _value(value: object) -> object:
    """Write 5,000,000 and 5 million alike."""
    return value.normalize() if isinstance(value, Decimal) else value
