"""Reads the evaluator's input, which is one case under one norm."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from pydantic import Field, StrictBool

from evaluators.errors import InputError, validated
from evaluators.files.surrogates import well_formed
from evaluators.judges import Judge
from evaluators.norms.case import Case
from evaluators.norms.formats import wire
from evaluators.norms.formats.about import About
from evaluators.norms.formats.pack import is_norm
from evaluators.norms.logic.answer_sheet import Ruling, Sheet
from evaluators.norms.logic.tree import Tree, expand
from evaluators.norms.settings import Mode


class NormPart(wire.Wire):
    prescriptiveNorm: wire.Norm
    sharedPrimitives: list[wire.Shared] = Field([])
    pack: About = About()


class CasePart(wire.Wire):
    caseInput: str = Field(description="A title, a blank line and the description.")
    evaluationId: wire.Name | None = Field(None, description="Send it again to resume.")
    answers: dict[str, StrictBool] = Field({}, description="A person's, by node id after expansion.")
    mode: Mode | None = Field(None, description="In place of the configuration's.")
    asOf: wire.Day | None = Field(None, description="The day to evaluate as of. Default: today.")


class Body(CasePart, NormPart):
    """The whole input."""


@dataclass
class Docket:
    """The norms of one case. The first to be evaluated asks the judge for all; the rest reuse that."""

    trees: list[Tree]
    heard: tuple[Judge, Sheet] | None = None


@dataclass(frozen=True)
class Request:
    tree: Tree
    case: Case
    about: About = field(default_factory=About)
    rulings: dict[str, Ruling] = field(default_factory=dict)
    id: str | None = None
    mode: Mode | None = None
    docket: Docket | None = None
    as_of: date | None = None
    """None is the day on which it is evaluated."""
    unused: tuple[str, ...] = ()
    """The answers that were given to retired questions."""

    @property
    def notice(self) -> str:
        return self.about.notice

    @property
    def subject(self) -> str:
        return f"{self.case.title} · {self.tree.norm.id}"


class Prepared(dict[str, Any]):
    """A request's JSON together with its parsed `Request`, which links it to its case's other norms."""

    request: Request


def recognises(data: Any) -> bool:
    keys = {"prescriptiveNorm", "caseInput", "pns"}
    return isinstance(data, dict) and (bool(keys & set(data)) or is_norm(data))


def read(data: Any) -> Request:
    if isinstance(data, Prepared):
        return data.request
    if isinstance(data, dict) and "prescriptiveNorm" not in data and ("pns" in data or is_norm(data)):
        raise InputError(
            "prescriptiveNorm: is missing. To hold a case against files of norms, use the Assess page or "
            "`secondread evaluate CASE --norms PATH`"
        )
    body = validated(Body, well_formed(data))
    shared: dict[str, wire.Shared] = {}
    for primitive in body.sharedPrimitives:
        if shared.setdefault(primitive.id, primitive) != primitive:
            raise InputError(f"sharedPrimitives: {primitive.id} is defined twice, in different ways")
    return _request(expand(body.prescriptiveNorm, shared), body.pack, body)


def read_like(known: Request, data: dict[str, Any]) -> Request:
    """Read an input whose `NormPart` is that of `known`, without expanding the norm again."""
    own = {name: value for name, value in data.items() if name in CasePart.model_fields}
    return _request(known.tree, known.about, validated(CasePart, well_formed(own)))


def _request(tree: Tree, about: About, body: CasePart) -> Request:
    try:
        case = Case.of(body.caseInput)
    except InputError as error:
        raise InputError(f"caseInput: {error}") from None
    rulings, unused = rulings_for([tree], body.answers), retired_among(body.answers, tree)
    return Request(tree, case, about, rulings, body.evaluationId, body.mode, None, body.asOf, unused)


def retired_among(answers: dict[str, bool], tree: Tree) -> tuple[str, ...]:
    return tuple(name for name in answers if name in tree.retired)


def rulings_for(trees: list[Tree], answers: dict[str, bool]) -> dict[str, Ruling]:
    """Turn a person's answers, by node id or question name, into one ruling for each question key."""
    rulings: dict[str, Ruling] = {}
    first: dict[str, str] = {}
    keys: dict[str, set[str]] = {}
    for tree in trees if answers else ():
        for id, question in tree.leaves.items():
            for name in (id, question.name):
                keys.setdefault(name, set()).add(question.key)
    for name, decision in answers.items():
        if name not in keys:
            if any(name in tree.retired for tree in trees):
                continue
            composite = any(name in tree.nodes for tree in trees)
            reason = (
                "is computed from the questions under it" if composite else "is not a question of the norm"
            )
            raise InputError(f"answers: {name} {reason}")
        if len(keys[name]) > 1:
            raise InputError(f"answers: {name} is a node of several norms; write <norm id>#{name}")
        [key] = keys[name]
        if rulings.setdefault(key, Ruling(decision=decision)).decision != decision:
            raise InputError(f"answers: {first[key]} and {name} are one shared question, answered both ways")
        first.setdefault(key, name)
    return rulings
