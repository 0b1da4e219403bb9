"""Asks a case's questions for all its norms together, each question once."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from evaluators.judges import Failure
from evaluators.judges.counsel import Counsel, Opinion
from evaluators.norms.logic.answer_sheet import Sheet
from evaluators.norms.logic.reading import Reading
from evaluators.norms.logic.timing import further_questions
from evaluators.norms.logic.tree import Question, Tree
from evaluators.norms.settings import Mode

Replies = dict[str, Opinion | Failure]


def inquire(
    trees: Sequence[Tree],
    facts: str,
    sheet: Sheet,
    counsel: Counsel,
    mode: Mode,
    on_replies: Callable[[Replies], None] = lambda replies: None,
) -> None:
    """Fill in the sheet until every tree is finished. People may answer on it meanwhile.

    `on_replies` hears of replies before the sheet shows them, so that none is shown that isn't stored.
    """

    def note(replies: Replies) -> None:
        on_replies(replies)
        for key, reply in replies.items():
            if isinstance(reply, Failure):
                sheet.failures[key] = reply
            else:
                sheet.opinions[key] = reply
        sheet.asking.difference_update(replies)

    if counsel.at_once is None:
        while wanted := _wanted(trees, sheet, "fast"):
            note({key: counsel.ask(question.for_judge, facts) for key, question in wanted.items()})
        return
    under_way: dict[Future[Opinion | Failure], str] = {}
    with ThreadPoolExecutor(counsel.at_once) as pool:
        while True:
            # Nothing is queued ahead: by the time there is room, a question may no longer be needed.
            for key, question in _wanted(trees, sheet, mode).items():
                if key not in sheet.asking and len(under_way) < counsel.at_once:
                    sheet.asking.add(key)
                    under_way[pool.submit(counsel.ask, question.for_judge, facts)] = key
            if not under_way:
                return
            done, _ = wait(under_way, return_when=FIRST_COMPLETED)
            note({under_way.pop(call): call.result() for call in done})


def _wanted(trees: Sequence[Tree], sheet: Sheet, mode: Mode) -> dict[str, Question]:
    most = 1 if mode == "frugal" else None
    readings = (Reading(tree, sheet) for tree in trees)
    return {q.key: q for reading in readings for q in (reading.unasked or further_questions(reading))[:most]}
