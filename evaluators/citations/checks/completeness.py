"""Finds uncited blocks that hold a teaching's rule: the deletion test."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from evaluators.citations import questions
from evaluators.citations.checks.snippets import quoted
from evaluators.citations.checks.verbatim import TracedSentence, trace
from evaluators.citations.decision import Decision
from evaluators.citations.model import Teaching
from evaluators.citations.outline import is_formal
from evaluators.citations.questions import Answers, Key
from evaluators.report import Finding
from evaluators.text.words import stems

_MOSTLY = 2 / 3
_CANDIDATES = 2
_RESEMBLES = 0.45
"""A candidate holds this share of the teaching's words, and no fewer than the cited blocks do."""
_ADDS = 0.2
"""A block that adds less of the teaching's words than this to the cited ones is repetition."""


@dataclass(frozen=True)
class Leads:
    """The blocks that a teaching may have missed, found before the judge is asked."""

    teaching: Teaching
    cited: Collection[int]
    traces: list[TracedSentence]
    candidates: list[int]

    @property
    def uncited(self) -> list[TracedSentence]:
        """The sentences of the court's words that lie, all or mostly, outside the cited blocks."""
        return [t for t in self.traces if t.places and all(self.outside(p) >= _MOSTLY for p in t.places)]

    @property
    def share_cited(self) -> float:
        """The share of the court's quoted sentences that stand in the cited blocks."""
        located = sum(bool(t.places) for t in self.traces)
        return (located - len(self.uncited)) / len(self.traces) if self.traces else 0.0

    def outside(self, place: dict[int, float]) -> float:
        return sum(share for p, share in place.items() if p not in self.cited) / sum(place.values())

    def main_block(self, place: dict[int, float]) -> int:
        return max((p for p in place if p not in self.cited), key=place.__getitem__)

    @property
    def questions(self) -> list[Key]:
        holders = [self.main_block(place) for found in self.uncited for place in found.places]
        weighed = [questions.basis(self.teaching.text, position) for position in self.candidates]
        return [*map(questions.party, holders + self.candidates), *weighed]


def find_leads(teaching: Teaching, cited: Collection[int], source: Decision) -> Leads:
    traces = trace(teaching.court_verbatim, cited, source)
    traced = {position for found in traces for place in found.places for position in place}
    return Leads(teaching, cited, traces, _candidates(teaching, {*cited, *traced}, source))


def _candidates(teaching: Teaching, known: set[int], source: Decision) -> list[int]:
    wanted = {f" {stem}" for stem in stems(teaching.text, source.language) if len(stem) > 2}
    shown = "".join(source.plain(position) for position in known)
    lacking = {stem for stem in wanted if stem not in shown}
    needed = max(_ADDS * len(wanted), 3)
    if len(lacking) < needed:
        return []
    bare, enough = {stem.lstrip() for stem in lacking}, max(_RESEMBLES * len(wanted), len(wanted - lacking))
    held = {}
    for position, block in enumerate(source.blocks):
        # Two cheap bounds first: the block's length, and the stems anywhere in it.
        if len(block.text) >= 6 * enough and _count(bare, block.text.lower()) >= needed:
            plain = source.plain(position)
            if _count(lacking, plain) >= needed:
                held[position] = _count(wanted, plain)
    alike = [p for p in held if held[p] >= enough and not is_formal(p, source)]
    return sorted(alike, key=lambda position: (-held[position], position))[:_CANDIDATES]


def _count(wanted: set[str], text: str) -> int:
    return sum(map(text.__contains__, wanted))


def missed_blocks(leads: Leads, answers: Answers, source: Decision) -> list[Finding]:
    """Report each block that should have been cited, those with most of the court's words first."""
    sentences: dict[int, list[str]] = {}
    for found in leads.uncited:
        for place in found.places:
            if not answers.says(questions.party(leads.main_block(place))):
                for position in place.keys() - leads.cited:
                    sentences.setdefault(position, []).append(found.sentence)
                break
    findings = [
        Finding(
            check="block_missed",
            severity="medium",
            message=f"Block {source.label(position)} is not cited, though it holds the court's words that "
            f"the teaching rests on: {quoted(held[0])}",
            evidence=list(dict.fromkeys(source.span(position, source.find(s, position)) for s in held)),
            suggestion=source.blocks[position].id,
        )
        for position, held in sorted(sentences.items(), key=lambda entry: (-len("".join(entry[1])), entry[0]))
    ]
    return findings + list(_judged(leads, answers, source))


def _judged(leads: Leads, answers: Answers, source: Decision) -> Iterator[Finding]:
    for position in leads.candidates:
        carries = answers.get(questions.basis(leads.teaching.text, position))
        speaker = answers.get(questions.party(position))
        if carries and speaker and carries.outcome == "backed" and speaker.label != "supported":
            yield Finding(
                check="block_missed",
                severity="medium",
                message=f"Block {source.label(position)} is not cited, though it seems to state part of the "
                "teaching that the cited blocks don't.",
                evidence=list(carries.evidence) or [source.span(position)],
                suggestion=source.blocks[position].id,
                certainty=min(carries.certainty, speaker.certainty),
            )


def remarks(leads: Leads, source: Decision) -> Iterator[Finding]:
    """Yield the low findings: a sentence cited in part, or court's words that the decision lacks."""
    whole = leads.uncited
    cut = [t.places[0] for t in leads.traces if t.places and t not in whole and leads.outside(t.places[0])]
    for position in dict.fromkeys(leads.main_block(place) for place in cut if len(place) > 1):
        yield Finding(
            check="sentence_cut",
            severity="low",
            message=f"Part of a cited sentence stands in block {source.label(position)}, which is not cited.",
            evidence=[source.span(position)],
            suggestion=source.blocks[position].id,
        )
    lost = [found.sentence for found in leads.traces if not found.places]
    if len(lost) * 2 > len(leads.traces):
        message = f"What the teaching gives as the court's words is not in the decision: {quoted(lost[0])}"
        yield Finding(check="verbatim_not_found", severity="low", message=message)
