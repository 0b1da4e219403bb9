"""Writes node states and the result in the shape that existing clients read."""

from datetime import date
from typing import Any

from evaluators.judges.counsel import Opinion
from evaluators.norms.formats.wire import cited
from evaluators.norms.logic.reading import Reading
from evaluators.norms.logic.timing import Timing, timing_of
from evaluators.norms.logic.tree import Tree

_RULES = {
    "allOf": "All of its conditions must hold.",
    "anyOf": "One of its conditions must hold.",
    "not": "Its condition must not hold.",
    "xor": "Exactly one of its conditions must hold.",
}
_FOR_A_PERSON = "No model answered this question. It is left to a person."


def states(reading: Reading) -> list[dict[str, Any]]:
    return [_state(reading, id) for id in _from_the_root(reading.tree)]


def native(reading: Reading, notice: str = "", as_of: date | None = None) -> dict[str, Any]:
    tree, norm = reading.tree, reading.tree.norm
    timing = timing_of(reading, as_of)
    return {
        "outcome": reading.outcome,
        "compliant": reading.value,
        "confidence": reading.confidence,
        "timing": _timing(timing),
        "disputed": list(timing.disputed),
        "states": states(reading),
        "modelAnswers": [
            {"nodeId": id, **opinion.model_dump(mode="json")}
            for id, question in tree.leaves.items()
            if (opinion := reading.sheet.given(question.key))
        ],
        "norm": {
            "id": norm.id,
            "title": tree.title,
            "type": norm.type,
            "articles": cited(norm.article_refs),
            "consequence": norm.legal_consequence.verbatim,
            "notes": norm.legal_consequence.notes,
            "effectiveFrom": _day(timing.binds_from) or norm.side_info.effective_from,
            "notice": notice,
        },
    }


def opinions_in(tree: Tree, result: dict[str, Any]) -> dict[str, Opinion]:
    """Return all the model's answers in a result by question key, even those that weren't needed."""
    return {tree.leaves[one["nodeId"]].key: Opinion.model_validate(one) for one in result["modelAnswers"]}


def _timing(timing: Timing) -> dict[str, str | None]:
    return {
        "asOf": _day(timing.as_of),
        "status": timing.status,
        "bindsFrom": _day(timing.binds_from),
        "earliest": _day(timing.earliest),
        "sparedUntil": timing.spared_until or None,
        "onChangeFrom": _day(timing.on_change_from),
        "dateDoubt": timing.date_doubt or None,
    }


def _day(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _from_the_root(tree: Tree) -> list[str]:
    found: dict[str, None] = {}
    stack = [tree.root]
    while stack:
        if (id := stack.pop()) not in found:
            found[id] = None
            stack += reversed(tree.nodes[id].children)
    return list(found)


def _state(reading: Reading, id: str) -> dict[str, Any]:
    node, status = reading.tree.nodes[id], reading.statuses[id]
    state: dict[str, Any] = {"nodeId": id, "status": status, "result": None, "error": None}
    if status == "error":
        failure = node.question and reading.sheet.failures[node.question.key].reason
        state["error"] = failure or "It hangs on a question that the judge failed to answer."
    elif status == "completed":
        answer = node.question and reading.sheet.standing(node.question.key)
        reasoning = _RULES[node.operator or "allOf"]
        if answer:
            reasoning = answer.reasoning if answer.given else _FOR_A_PERSON
        state["result"] = {
            "nodeId": id,
            "decision": reading.values[id],
            "confidence": reading.confidences[id],
            "reasoning": reasoning,
            "citations": list(answer.citations) if answer else [],
        }
    return state
