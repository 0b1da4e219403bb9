"""Finds the passages that a server's content filter refuses, and judges claims without them."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

from evaluators.judges.llm import prompts
from evaluators.judges.llm.batches import Question
from evaluators.judges.llm.client import Client
from evaluators.judges.llm.replies import Refused
from evaluators.judges.llm.sources import PromptPassage, Reading
from evaluators.judges.protocol import Judgment

_HARMLESS = "The hearing was held in public."
_MOST_PROBES = 48
"""Enough to find four passages among a hundred. What is still in doubt after that is left out too."""
_LEFT_OUT = " A passage that the server refuses to read was left out."


def refused_passages(client: Client, passages: Sequence[PromptPassage]) -> set[PromptPassage] | None:
    """Halve the passages until the refused ones are known. None if even a harmless text is refused."""
    if _is_refused(client, [_HARMLESS]):
        return None
    found: set[PromptPassage] = set()
    middle = len(passages) // 2
    doubtful = deque(half for half in (passages[:middle], passages[middle:]) if half)
    for _ in range(_MOST_PROBES):
        if not doubtful:
            break
        group = doubtful.popleft()
        if not _is_refused(client, [passage.text for passage in group]):
            continue
        if middle := len(group) // 2:
            doubtful += [group[:middle], group[middle:]]
        else:
            found.update(group)
    return found.union(*doubtful)


def without(questions: Sequence[Question], refused: Collection[PromptPassage]) -> list[Question]:
    """Take refused passages out of the questions, and drop the questions that can't do without them."""

    @cache  # Questions that shared a reading go on sharing it.
    def rest(shown: Reading) -> Reading:
        return Reading(passage for passage in shown.passages if passage not in refused)

    kept = []
    for question in questions:
        withheld = tuple(passage for passage in question.shown.passages if passage in refused)
        is_about_one = question.task.claim.question == "party" and question.shown.passages[-1] in refused
        if not withheld:
            kept.append(question)
        elif rest(question.shown).passages and not is_about_one:
            kept.append(replace(question, shown=rest(question.shown), withheld=withheld))
    return kept


def despite_withheld(judgment: Judgment, question: Question) -> Judgment | None:
    """Return what an answer is worth without the withheld passages, or None if the claim needs one."""
    if judgment.label != "supported" and _rests_on_withheld(question):
        return None
    # The rest of a source can state or contradict a claim, but can't show that nothing states it.
    sure = False if judgment.label == "not_stated" else judgment.sure
    return replace(judgment, reason=judgment.reason + _LEFT_OUT, sure=sure)


def _rests_on_withheld(question: Question) -> bool:
    """Say whether retrieval picks a withheld passage for the claim, given room for any one passage."""
    budget = max(passage.size for passage in (*question.withheld, *question.shown.passages))
    best = question.task.source.excerpt(question.task.claim, budget)
    return any(
        picked.block == span.block and picked.start < span.end and span.start < picked.end
        for picked in (span for passage in best.passages for span in passage.spans)
        for passage in question.withheld
        for span in passage.spans
    )


def _is_refused(client: Client, texts: Sequence[str]) -> bool:
    """Send passages under a harmless claim, since a claim's own words may be what the filter refuses."""
    numbers = f"1-{len(texts)}" if len(texts) > 1 else "1"
    claim = {"id": prompts.claim_id(0), "question": "support", "passages": numbers, "text": _HARMLESS}
    data = {"passages": dict(enumerate(texts, 1)), "claims": [claim]}
    return isinstance(client.request(prompts.instructions(["support"]), data, prompts.answers_to(1)), Refused)
