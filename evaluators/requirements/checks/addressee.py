"""Compares whom a row applies to with whom its provision binds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from evaluators.document import Block
from evaluators.languages import phrase, words_of
from evaluators.report import Change, Finding
from evaluators.requirements.law.addressees import Addressees, Party, Rule, names_in, names_of
from evaluators.requirements.law.index import Law
from evaluators.text.words import stems


class AddresseeCheck:
    def __init__(self, law: Law) -> None:
        self._law, self._reader = law, Addressees(law.language)

    def finding(self, cell: str, blocks: Sequence[Block]) -> Finding | None:
        """Flag a cell only if the law binds its parties elsewhere, and each duty here binds others."""
        ours = [party and self._in_this_law(party) for party in self._named(cell)]
        if not (duties := self._duties_of_others(ours, blocks)):
            return None
        bound = _bound_by(duties)
        return Finding(
            check="addressee_changed",
            severity="high",
            message=f"It is said to apply to “{cell}”, but the provision binds “{bound}”.",
            evidence=[duty.span for duty in duties if duty.parties],
            suggestion=bound[0].upper() + bound[1:],
            difference=[Change(output=cell, source=bound)],
        )

    def doubt(self, cell: str, blocks: Sequence[Block]) -> str | None:
        """Say why a cell that is not flagged keeps its row from being backed, if it does.

        It names a party that the provision leaves out, or another party of the law than the one bound here.
        """
        said, language = self._law.in_its_terms(cell), self._law.language
        exception = phrase(words_of(language).grammar.exception)
        for duty in (rule for rule in self._reader.rules(blocks) if rule.binds and rule.parties):
            subject = self._reader.subject_of(self._law.text_of(duty.span))
            bound, *excepted = (set(stems(part, language)) for part in exception.split(subject, 1))
            named = (set(stems(name, language)) for name in names_in(said))
            is_left_out = any(name <= left and not name <= bound for name in named for left in excepted)
            if is_left_out and not exception.search(said):
                return f"It is said to apply to “{cell}”, whom the provision seems to leave out."
        ours = [party if party and self._is_named_in_law(party) else None for party in self._named(cell)]
        if duties := self._duties_of_others(ours, blocks):
            return f"It is said to apply to “{cell}”, who may not be the provision's “{_bound_by(duties)}”."
        return None

    def _named(self, cell: str) -> list[Party | None]:
        return [self._reader.named(name) for name in names_in(self._law.in_its_terms(cell))]

    def _duties_of_others(self, named: Sequence[Party | None], blocks: Sequence[Block]) -> list[Rule]:
        """Return a provision's duties if all the names are known, and it plainly binds none of them."""
        ours = [party for party in named if party]
        rules = list(self._reader.rules(blocks))
        duties = [rule for rule in rules if rule.binds]
        is_plain = duties and duties[0].parties and not any(duty.passes_on for duty in duties)
        if not ours or len(ours) < len(named) or not is_plain:
            return []
        # A later duty without a subject goes on from the first, unless it names the row's party.
        rest = " ".join(self._law.text_of(duty.span) for duty in duties if not duty.parties)
        if any(self._reader.is_mentioned(party, rest) for party in ours):
            return []
        subjects = (party for rule in rules for party in rule.parties)
        is_ours = any(self._reader.covers(a, b) or self._reader.covers(b, a) for a in subjects for b in ours)
        return [] if is_ours else duties

    def _is_named_in_law(self, party: Party) -> bool:
        return not self._reader.is_protected(party) and set(party.key) <= self._stems

    def _in_this_law(self, party: Party) -> Party | None:
        """Return a party with the law's other names for it. None for a department or a role in the firm."""
        if self._reader.is_protected(party) or party.key not in {subject.key for subject in self._subjects}:
            return None
        heads = (subject.key for subject in self._subjects if party.key in subject.of)
        return replace(party, of=(*party.of, *heads))

    @cached_property
    def _enacted(self) -> list[Block]:
        blocks = self._law.blocks
        return [block for block in blocks if block.place[:1] and block.place[0][0] != "recital"] or blocks

    @cached_property
    def _subjects(self) -> set[Party]:
        return {party for rule in self._reader.rules(self._enacted) for party in rule.parties}

    @cached_property
    def _stems(self) -> set[str]:
        return set(stems(" ".join(block.text for block in self._enacted), self._law.language))


def _bound_by(duties: Sequence[Rule]) -> str:
    return ", ".join(names_of(party for duty in duties for party in duty.parties))
