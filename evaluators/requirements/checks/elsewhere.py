"""Finds the provision that a row is really about, where the one that it cites doesn't back it."""

from collections.abc import Sequence
from dataclasses import dataclass

from evaluators.judges import Judge
from evaluators.judges.protocol import Judgment, Outcome
from evaluators.requirements.checks.quotes import Located
from evaluators.requirements.checks.support import Asked, judge_support
from evaluators.requirements.law.index import Candidate, Law, article_of
from evaluators.search.excerpt import Excerpt

_ASKED = 2
"""How many other provisions the judge reads for one row."""
_LEAD = 0.1
"""By this much a provision must hold the words better, unless the judge flags the cited one."""
_PLAIN, _PLAIN_LEAD, _FAR_BEHIND = 0.35, 0.17, 0.45
"""Words alone decide from this score and this lead, where the cited provision has at most this share."""


@dataclass(frozen=True)
class Doubted:
    text: str
    language: str
    located: Located
    outcome: Outcome
    """What the judge made of the cited provision."""


def find_elsewhere(rows: Sequence[Doubted], law: Law, judge: Judge) -> list[Candidate | None]:
    """Return for each row the provision that plainly says it, if one does.

    That is one that the judge finds to back the row, or else one that holds its words far better.
    """
    fits = [_rivals(row, law) for row in rows]
    questions = [
        Asked(row.text, Excerpt.of(rival.blocks), row.language, law.size)
        for row, (_, rivals) in zip(rows, fits, strict=True)
        for rival in rivals
    ]
    answers = iter(judge_support(questions, judge))
    found = []
    for row, (here, rivals) in zip(rows, fits, strict=True):
        said = [answer.outcome if isinstance(answer := next(answers), Judgment) else None for _ in rivals]
        backing = [rival for rival, outcome in zip(rivals, said, strict=True) if outcome == "backed"]
        undecided = [rival for rival, outcome in zip(rivals, said, strict=True) if outcome == "unchecked"]
        is_plain = said[:1] == ["unchecked"] and _is_plain(here, rivals)
        plain = [_likeliest(row, undecided, law)] if is_plain else []
        found.append(next(iter(backing + plain), None))
    return found


def _rivals(row: Doubted, law: Law) -> tuple[float, list[Candidate]]:
    cited = row.located.passage.blocks if row.located.passage else []
    here, best = law.fit(row.text, cited)
    own = {block.id for blocks in row.located.provisions for block in blocks}
    least = here + (0 if row.outcome == "flagged" else _LEAD)
    rivals = [one for one in best if one.score > least and own.isdisjoint(block.id for block in one.blocks)]
    # A row may spell out what its provision takes in by a cross-reference.
    if row.outcome != "flagged":
        rivals = [one for one in rivals if not law.refers_to(cited, one.blocks)]
    return here, rivals[:_ASKED]


def _likeliest(row: Doubted, rivals: list[Candidate], law: Law) -> Candidate:
    """Prefer a close rival in the cited article: a long provision holds more words by chance."""
    cited = {article_of(law.by_id[block.id].place) for blocks in row.located.provisions for block in blocks}
    close = (one for one in rivals if rivals[0].score - one.score < _LEAD)
    return next((one for one in close if article_of(one.blocks[-1].place) in cited), rivals[0])


def _is_plain(here: float, rivals: list[Candidate]) -> bool:
    best, *others = (rival.score for rival in rivals)
    alone = all(best - other >= _LEAD / 2 for other in others)
    return alone and best >= _PLAIN and here <= min(best - _PLAIN_LEAD, best * _FAR_BEHIND)
