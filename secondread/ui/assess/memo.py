"""An assessment as one page to print or file."""

from datetime import UTC, datetime

from evaluators.norms.logic import Reading
from evaluators.norms.questionnaire import open_questions
from secondread.assessments import Assessment
from secondread.ui.assess.rendering import grouped, render


def memo(assessment: Assessment) -> str:
    readings = assessment.readings()
    groups, sheet = grouped(readings), readings[0].sheet
    told = [reading for group in groups for reading in group.readings]
    counted = {r.tree.norm.id: [key for key in _counted(r) if sheet.answered(key)] for r in told}
    listed = dict.fromkeys([*(key for keys in counted.values() for key in keys), *sheet.rulings])
    numbers = {key: number for number, key in enumerate(listed, 1)}
    return render(
        "memo.html",
        assessment=assessment,
        sheet=sheet,
        groups=groups,
        counted={id: sorted(numbers[key] for key in keys) for id, keys in counted.items()},
        grounds={r.tree.norm.id: _grounds(r) for r in told},
        numbers=numbers,
        still_open=open_questions(readings),
        printed=datetime.now(UTC),
    )


def _counted(reading: Reading) -> list[str]:
    leaves = reading.tree.leaves
    return list(dict.fromkeys(leaves[id].key for id in reading.counted if id in leaves))


def _grounds(reading: Reading) -> list[str]:
    """The conditions under the root that settle the outcome, as a lawyer would name them."""
    root = reading.tree.nodes[reading.tree.root]
    if reading.value is None or root.operator not in ("allOf", "anyOf"):
        return []
    settling = [id for id in root.children if id in reading.counted and reading.values[id] == reading.value]
    return [reading.tree.nodes[id].label for id in settling]
