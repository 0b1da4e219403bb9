"""Three-valued logic over a tree: true, false, and None for unknown."""

from functools import cached_property
from typing import Literal

from evaluators.norms.formats.wire import Operator
from evaluators.norms.logic.answer_sheet import Sheet
from evaluators.norms.logic.tree import Question, Tree

Value = bool | None
ValueCounts = dict[Value, int]
NodeStatus = Literal["pending", "evaluating", "completed", "error", "skipped"]
Outcome = Literal["applies", "does_not_apply", "undetermined"]

OUTCOMES: dict[Value, Outcome] = {True: "applies", False: "does_not_apply", None: "undetermined"}
_SETTLED_BY: dict[Operator | None, bool] = {"allOf": False, "anyOf": True}


def combine(operator: Operator | None, children: ValueCounts) -> Value:
    true, false, unknown = children[True], children[False], children[None]
    if operator == "allOf" and false:
        return False
    if operator == "anyOf" and true:
        return True
    if operator == "xor" and true > 1:
        return False
    if unknown:
        return None
    return {"allOf": True, "anyOf": False, "not": not true, "xor": true == 1}[operator or "allOf"]


class Reading:
    """A tree under the answers known at one moment. A question that is still out counts as unknown."""

    def __init__(self, tree: Tree, sheet: Sheet) -> None:
        self.tree, self.sheet = tree, sheet
        self.values: dict[str, Value] = {}
        self.confidences: dict[str, float | None] = {}
        self._tallies: dict[str, ValueCounts] = {}
        self._counted_children: dict[str, tuple[str, ...]] = {}
        self._final: set[str] = set()
        self._supposed: dict[tuple[str, Value], Value] = {}
        for id, node in tree.nodes.items():
            if node.question:
                self._read_leaf(id, node.question.key)
            else:
                self._read_composite(id, node.operator, node.children)

    def _read_leaf(self, id: str, key: str) -> None:
        answer = self.sheet.standing(key)
        self.values[id], self.confidences[id] = (
            (answer.decision, answer.confidence) if answer else (None, None)
        )
        if answer or key in self.sheet.failures:
            self._final.add(id)

    def _read_composite(self, id: str, operator: Operator | None, children: tuple[str, ...]) -> None:
        values = [self.values[child] for child in children]
        self._tallies[id] = tally = {value: values.count(value) for value in (True, False, None)}
        self.values[id] = combine(operator, tally)
        if operator in _SETTLED_BY and tally[_SETTLED_BY[operator]]:
            children = children[: values.index(_SETTLED_BY[operator]) + 1]
        self._counted_children[id] = children
        confidences = (self.confidences[child] for child in children)
        self.confidences[id] = min((c for c in confidences if c is not None), default=None)
        if self._final.issuperset(children):
            self._final.add(id)

    @property
    def value(self) -> Value:
        return self.values[self.tree.root]

    @property
    def outcome(self) -> Outcome:
        return OUTCOMES[self.value]

    @property
    def confidence(self) -> float | None:
        return self.confidences[self.tree.root]

    @property
    def finished(self) -> bool:
        return self.tree.root in self._final

    @cached_property
    def counted(self) -> dict[str, None]:
        """List the nodes that count, or still may, in reading order."""
        return self._walk(only_unknown=False)

    @cached_property
    def open(self) -> dict[str, Question]:
        """Return the unknown questions that the outcome hangs on, by key."""
        leaves = self.tree.leaves
        return {leaves[id].key: leaves[id] for id in self._walk(only_unknown=True) if id in leaves}

    @property
    def unasked(self) -> list[Question]:
        """List the questions that count and have no reply yet, from left to right."""
        leaves = self.tree.leaves
        return [leaves[id] for id in self.counted if id in leaves and id not in self._final]

    @property
    def failures(self) -> list[str]:
        """List the causes of the failed calls that the outcome hangs on."""
        failed = (key for key in self.open if key in self.sheet.failures and key not in self.sheet.rulings)
        return list(dict.fromkeys(self.sheet.failures[key].reason for key in failed))

    @cached_property
    def statuses(self) -> dict[str, NodeStatus]:
        statuses: dict[str, NodeStatus] = {}
        for id, node in self.tree.nodes.items():
            if id not in self.counted:
                statuses[id] = "skipped"
                continue
            if node.question:
                failed = self.sheet.standing(node.question.key) is None
                begun = node.question.key in self.sheet.asking
            else:
                below = {statuses[child] for child in self._counted_children[id]}
                failed, begun = "error" in below and self.values[id] is None, below != {"pending"}
            if id in self._final:
                statuses[id] = "error" if failed else "completed"
            else:
                statuses[id] = "evaluating" if begun else "pending"
        return statuses

    def value_if(self, key: str, answer: Value) -> Value:
        """Return the root's value if this question had this answer."""
        if (key, answer) not in self._supposed:
            self._supposed[key, answer] = self._suppose(key, answer)
        return self._supposed[key, answer]

    def _suppose(self, key: str, answer: Value) -> Value:
        """Work out the root's value under another answer, revisiting only the question's ancestors."""
        changed: dict[str, Value] = dict.fromkeys(self.tree.places.get(key, ()), answer)
        tallies: dict[str, ValueCounts] = {}
        while changed:
            id = min(changed, key=self._rank.__getitem__)
            value = changed.pop(id)
            if id == self.tree.root:
                return value
            for parent in self.tree.parents[id] if value != self.values[id] else ():
                tally = tallies.setdefault(parent, dict(self._tallies[parent]))
                tally[self.values[id]] -= 1
                tally[value] += 1
                changed[parent] = combine(self.tree.nodes[parent].operator, tally)
        return self.value

    def decides(self, key: str) -> bool:
        """Say whether another yes or no to this question alone would change the outcome."""
        return any(self.value_if(key, answer) != self.value for answer in (True, False))

    @cached_property
    def _rank(self) -> dict[str, int]:
        return {id: rank for rank, id in enumerate(self.tree.nodes)}

    def _walk(self, only_unknown: bool) -> dict[str, None]:
        found: dict[str, None] = {}
        stack = [self.tree.root]
        while stack:
            id = stack.pop()
            if id not in found and not (only_unknown and self.values[id] is not None):
                found[id] = None
                stack += reversed(self._counted_children.get(id, ()))
        return found
