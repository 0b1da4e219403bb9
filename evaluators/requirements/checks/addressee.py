"""Compares whom a row applies to with whom its provision binds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from evaluators.document import Block
from evaluators.report import Change, Finding
from evaluators.requirements.law.addressees import Addressees, Party, names_in
from evaluators.requirements.law.index import Law


class AddresseeCheck:
    def __init__(self, law: Law) -> None:
        self._law, self._reader = law, Addressees(law.language)

    def finding(self, cell: str, blocks: Sequence[Block]) -> Finding | None:
        """Flag a cell only if the law binds its parties elsewhere, and each duty here binds others."""
        named = [self._reader.named(name) for name in names_in(self._law.in_its_terms(cell))]
        ours = [known for party in named if party and (known := self._in_this_law(party))]
        rules = list(self._reader.rules(blocks))
        duties = [rule for rule in rules if rule.binds]
        is_plain = duties and duties[0].parties and not any(duty.passes_on for duty in duties)
        if not ours or len(ours) < len(named) or not is_plain:
            return None
        # A later duty without a subject goes on from the first, unless it names the row's party.
        spans = (duty.span for duty in duties if not duty.parties)
        rest = " ".join(self._law.by_id[span.block].text[span.start : span.end] for span in spans)
        if any(self._reader.is_mentioned(party, rest) for party in ours):
            return None
        subjects = (party for rule in rules for party in rule.parties)
        if any(self._reader.covers(a, b) or self._reader.covers(b, a) for a in subjects for b in ours):
            return None
        bound = ", ".join({party.key: party.name for duty in duties for party in duty.parties}.values())
        return Finding(
            check="addressee_changed",
            severity="high",
            message=f"It is said to apply to “{cell}”, but the provision binds “{bound}”.",
            evidence=[duty.span for duty in duties if duty.parties],
            suggestion=bound[0].upper() + bound[1:],
            difference=[Change(output=cell, source=bound)],
        )

    def _in_this_law(self, party: Party) -> Party | None:
        """Return a party with the law's other names for it. None for a department or a role in the firm."""
        if self._reader.is_protected(party) or party.key not in {subject.key for subject in self._subjects}:
            return None
        heads = (subject.key for subject in self._subjects if party.key in subject.of)
        return replace(party, of=(*party.of, *heads))

    @cached_property
    def _subjects(self) -> set[Party]:
        enacted = [block for block in self._law.blocks if block.place[:1] and block.place[0][0] != "recital"]
        return {party for rule in self._reader.rules(enacted or self._law.blocks) for party in rule.parties}
