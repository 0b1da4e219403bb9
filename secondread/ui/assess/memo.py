"""An assessment as one page to print or file."""

from datetime import UTC, datetime

from evaluators.norms.logic.questionnaire import open_questions
from evaluators.norms.logic.reading import Reading
from secondread.norms import Assessment
from secondread.ui.assess.rendering import grouped, render


def memo(assessment: Assessment) -> str:
    readings = assessment.readings()
    groups, sheet = grouped(readings), readings[0].sheet
    told = [reading for group in groups for reading in group.readings]
    grounds = {reading.tree.norm.id: _grounds(reading) for reading in told}
    counted = (q.key for r in told for id, q in r.tree.leaves.items() if id in r.counted)
    listed = dict.fromkeys([*filter(sheet.answered, counted), *sheet.rulings])
    numbers = {key: number for number, key in enumerate(listed, 1)}
    return render(
        "memo.html",
        assessment=assessment,
        sheet=sheet,
        groups=groups,
        grounds={id: sorted(numbers[key] for key in keys) for id, keys in grounds.items()},
        conditions={r.tree.norm.id: [r.tree.nodes[id].label for id in _settling(r)] for r in told},
        numbers=numbers,
        still_open=open_questions(readings),
        unfinished=any(reading.failures or not reading.finished for reading in readings),
        printed=datetime.now(UTC),
    )


def _settling(reading: Reading) -> list[str]:
    """Return the conditions under the root that settle the outcome."""
    root = reading.tree.nodes[reading.tree.root]
    if reading.value is None or root.operator not in ("allOf", "anyOf"):
        return []
    return [id for id in root.children if id in reading.counted and reading.values[id] == reading.value]


def _grounds(reading: Reading) -> list[str]:
    """Return the keys of the answered questions that the outcome rests on."""
    tree, settling = reading.tree, set(_settling(reading)) or {reading.tree.root}
    questions = (
        question
        for id, question in tree.leaves.items()
        if id in reading.counted and settling & {id, *(node.id for node in tree.ancestors(id))}
    )
    return list(dict.fromkeys(q.key for q in questions if reading.sheet.answered(q.key)))
