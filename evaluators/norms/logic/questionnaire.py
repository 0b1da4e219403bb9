"""Which of the open questions a person should answer first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from evaluators.norms.logic.reading import Reading
from evaluators.norms.logic.tree import Question


@dataclass
class OpenQuestion:
    question: Question
    norms: list[str] = field(default_factory=list)
    """The ids of the undetermined norms that hang on it."""
    settles: int = 0
    """How many of them one answer may settle."""
    weight: float = 0.0


def open_questions(readings: Sequence[Reading]) -> list[OpenQuestion]:
    """List the questions that can still change an outcome, most decisive first, then in the law's order."""
    found: dict[str, OpenQuestion] = {}
    for reading in readings:
        shares = _shares(reading)
        for key, question in reading.open.items():
            entry = found.setdefault(key, OpenQuestion(question))
            entry.norms.append(reading.tree.norm.id)
            entry.settles += reading.decides(key)
            entry.weight += shares[key]
    return sorted(found.values(), key=lambda entry: (-round(entry.weight, 9), -entry.settles))


def _shares(reading: Reading) -> dict[str, float]:
    """Weigh how much of the outcome rests on each question.

    A child that settles its parent in the way that helps to settle the root gets the parent's whole
    share, and children that can only do so together divide it. Each question keeps the better of its
    two answers.
    """
    tree = reading.tree
    to_true: dict[str, float] = defaultdict(float)
    to_false: dict[str, float] = defaultdict(float)
    shares: dict[str, tuple[float, float]] = {tree.root: (1.0, 1.0)}
    for id, node in reversed(tree.nodes.items()):
        if id not in shares or reading.values[id] is not None:
            continue
        true, false = shares[id]
        if node.question:
            to_true[node.question.key] += true
            to_false[node.question.key] += false
            continue
        unknown = [child for child in node.children if reading.values[child] is None]
        each = {
            "allOf": (true / len(unknown), false),
            "anyOf": (true, false / len(unknown)),
            "not": (false, true),
            "xor": ((true + false) / 2 / len(unknown),) * 2,
        }[node.operator or "allOf"]
        for child in unknown:
            before = shares.get(child, (0.0, 0.0))
            shares[child] = (max(before[0], each[0]), max(before[1], each[1]))
    return {key: min(1.0, max(to_true[key], to_false[key])) for key in reading.open}
