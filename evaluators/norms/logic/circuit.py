"""Many trees as one graph, in which a shared node stands once and dates travel up with the values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from evaluators.norms.formats.wire import Operator
from evaluators.norms.logic.reading import Value, combine
from evaluators.norms.logic.tree import Question, Tree

Answers = Mapping[str, Value]
"""By question key. None is "don't know", and a question that is absent has not been asked."""

ALWAYS, NEVER = date.min, date.max


@dataclass(frozen=True)
class Gate:
    operator: Operator | None = None
    children: tuple[int, ...] = ()
    question: Question | None = None
    applies_from: date = ALWAYS
    spared_until: str = ""
    dispute: str = ""
    instead: int = 0


class Circuit:
    def __init__(self, trees: Sequence[Tree]) -> None:
        self.gates: list[Gate] = []
        """Children come before their parents."""
        self.named: dict[str, int] = {}
        """The gates by `<norm or shared id>#<node id>`, and the roots by their file's id."""
        self.norms: dict[str, int] = {}
        self._origins: dict[tuple[bool, str], int] = {}
        for tree in trees:
            root, first_day = self._take(tree, tree.root), tree.norm.side_info.first_day
            self.norms[tree.norm.id] = self.add(Gate("allOf", (root,), applies_from=first_day or ALWAYS))
        self.named |= self.norms

    def add(self, gate: Gate) -> int:
        """Add a gate. All must be added before the first `World` is made."""
        self.gates.append(gate)
        return len(self.gates) - 1

    def _take(self, tree: Tree, id: str) -> int:
        node = tree.nodes[id]
        if node.origin not in self._origins:
            gate = Gate(
                node.operator,
                tuple(self._take(tree, child) for child in node.children),
                node.question,
                node.applies_from or ALWAYS,
                node.spared_until,
                node.disputed.text if node.disputed else "",
                self._take(tree, node.disputed.instead) if node.disputed else 0,
            )
            self._origins[node.origin] = self.named[node.origin[1]] = self.add(gate)
            if node.ref:
                self.named[node.ref] = gate.children[0]
        return self._origins[node.origin]

    @cached_property
    def dated(self) -> set[int]:
        """Return the gates at or above a date."""
        return set(self._above(i for i, gate in enumerate(self.gates) if gate.applies_from != ALWAYS))

    @cached_property
    def events(self) -> dict[int, list[int]]:
        """Map each question that would end a period of grace to the gates at or above it."""
        return {i: self._above([i]) for i, gate in enumerate(self.gates) if gate.spared_until}

    @cached_property
    def disputes(self) -> dict[str, list[int]]:
        """Map each other reading of the law to the gates that it bears on."""
        texts = dict.fromkeys(gate.dispute for gate in self.gates if gate.dispute)
        return {text: self._above(i for i, g in enumerate(self.gates) if g.dispute == text) for text in texts}

    def _above(self, gates: Iterable[int]) -> list[int]:
        found = set(gates)
        for index, gate in enumerate(self.gates):
            if not found.isdisjoint(gate.children) or (gate.dispute and gate.instead in found):
                found.add(index)
        return sorted(found)


class World:
    """A circuit's values and dates under some answers, on the pack's reading of the law or on another."""

    def __init__(
        self,
        circuit: Circuit,
        answers: Answers,
        dispute: str = "",
        base: "World | None" = None,
        changed: Iterable[int] = (),
    ) -> None:
        """Work out every gate or, given a base, only those that differ from it."""
        self.circuit, self.answers, self.dispute = circuit, answers, dispute
        size = len(circuit.gates)
        self.values: list[Value] = base.values.copy() if base else [None] * size
        self.earliest: list[date] = base.earliest.copy() if base else [ALWAYS] * size
        """The first day on which each gate may hold, however the unknown questions are answered."""
        self.latest: list[date] = base.latest.copy() if base else [NEVER] * size
        """The day from which each gate is known to hold."""
        for index in changed if base else range(size):
            self._work_out(index)

    def on_reading(self, dispute: str) -> "World":
        return World(self.circuit, self.answers, dispute, self, self.circuit.disputes[dispute])

    def supposing_events(self, happened: bool) -> "World":
        events, gates = self.circuit.events, self.circuit.gates
        supposed = {question.key: happened for index in events if (question := gates[index].question)}
        changed = sorted({index for above in events.values() for index in above})
        return World(self.circuit, {**self.answers, **supposed}, self.dispute, self, changed)

    def _shape(self, gate: Gate) -> tuple[Operator | None, tuple[int, ...]]:
        if gate.dispute and gate.dispute == self.dispute:
            return "allOf", (gate.instead,)
        return gate.operator, gate.children

    def _work_out(self, index: int) -> None:
        gate = self.circuit.gates[index]
        operator, children = self._shape(gate)
        if gate.question and not children:
            value = self.answers.get(gate.question.key)
        else:
            below = [self.values[child] for child in children]
            value = combine(
                operator, {True: below.count(True), False: below.count(False), None: below.count(None)}
            )
        earliest = latest = gate.applies_from
        if children and operator in ("allOf", "anyOf") and index in self.circuit.dated:
            pick = max if operator == "allOf" else min
            earliest = max(earliest, pick(self.earliest[child] for child in children))
            latest = max(latest, pick(self.latest[child] for child in children))
        self.values[index] = value
        self.earliest[index] = NEVER if value is False else earliest
        self.latest[index] = latest if value else NEVER

    def unknown(self, roots: Iterable[int]) -> dict[str, Question]:
        """Return the unknown questions that the value or the date of these gates hangs on, by key."""
        found: dict[str, Question] = {}
        seen: set[tuple[int, bool]] = set()
        stack = [(root, True) for root in roots][::-1]
        while stack:
            index, for_date = step = stack.pop()
            for_date = for_date and index in self.circuit.dated and self.earliest[index] < self.latest[index]
            if step in seen or not (for_date or self.values[index] is None):
                continue
            seen.add(step)
            gate = self.circuit.gates[index]
            operator, children = self._shape(gate)
            if gate.question and not children:
                found[gate.question.key] = gate.question
            for child in reversed(children):
                if self.earliest[child] < self.latest[index] or operator != "anyOf":
                    stack.append((child, for_date and operator in ("allOf", "anyOf")))
        return found
