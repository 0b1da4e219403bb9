"""A pack's norms and the guide in its pack.json, joined in one circuit."""

from collections.abc import Mapping, Sequence

from evaluators.errors import InputError
from evaluators.norms.formats.about import About, Condition, GuideData, Statement
from evaluators.norms.logic.circuit import Circuit, Gate
from evaluators.norms.logic.reading import Value
from evaluators.norms.logic.timing import Worlds
from evaluators.norms.logic.tree import Question, Tree, questions_of


class Guide:
    """Build it once for a pack, or from the `about` and trees of a stored assessment's requests.

    The guide's data is used only if the trees hold all that it names. With some of a pack's norms, as with
    a pack that has no guide, questions come one by one and the conclusion has no role, class or fine.
    """

    def __init__(self, about: About, trees: Sequence[Tree]) -> None:
        self.about, self.trees, self.circuit = about, trees, Circuit(trees)
        self.data = about.guide or GuideData()
        asked = {question.name: question for question in questions_of(trees).values()}
        own = [Question(f"guide#{q.id}", q.label, q.prompt, q.help, [], "", "") for q in self.data.questions]
        self.questions = asked | {question.name: question for question in own}
        """Every question, by name."""
        self.circuit.named |= {question.name: self.circuit.add(Gate(question=question)) for question in own}
        self.missing = [name for s in self.data.screens for name in s.questions if name not in self.questions]
        self.missing += [id for fine in self.data.fines for id in fine.norms if id not in self.circuit.norms]
        self._gates: dict[Condition | str, int] = {}
        for statement in self.data.statements:
            for condition in (statement.when, *(ground.when for ground in statement.grounds)):
                self._gates[condition] = self._add(condition)
        if self.missing:
            self.data, self.questions = GuideData(), asked

    def _add(self, condition: Condition | str) -> int:
        if isinstance(condition, str):
            if condition not in self.circuit.named:
                self.missing.append(condition)
            return self.circuit.named.get(condition, 0)
        add = self.circuit.add
        parts = [self._add(part) for part in condition.allOf]
        if condition.anyOf:
            parts.append(add(Gate("anyOf", tuple(map(self._add, condition.anyOf)))))
        parts += [add(Gate("not", (self._add(part),))) for part in condition.noneOf]
        return add(Gate("allOf", tuple(parts)))

    def gate(self, condition: Condition | str) -> int:
        return self._gates[condition]

    def keyed(self, answers: Mapping[str, Value]) -> dict[str, Value]:
        """Turn answers by question name into answers by key."""
        if strangers := [name for name in answers if name not in self.questions]:
            raise InputError(f"answers: {strangers[0]} is not a question of the pack")
        return {self.questions[name].key: answer for name, answer in answers.items()}

    def goals(self, worlds: Worlds) -> list[int]:
        """List the gates that a conclusion rests on. Roles and classes count even if nothing binds."""
        actual, norms = worlds.actual.values, self.circuit.norms
        statements: list[Statement] = [*self.data.classes, *self.data.roles, *self.data.scope]
        for fine in self.data.fines:
            if any({actual[norms[id]], worlds.changed.values[norms[id]]} != {False} for id in fine.norms):
                statements += fine.ceilings
        goals = []
        for statement in statements:
            if actual[gate := self.gate(statement.when)] is not False:
                goals += [self.gate(ground.when) for ground in statement.grounds]
            goals.append(gate)
        return [*goals, *norms.values()]
