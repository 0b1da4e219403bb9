"""What follows for a case from a whole pack, as of a day."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from evaluators.norms.formats.about import Statement
from evaluators.norms.formats.wire import NormType, cited
from evaluators.norms.guide.model import Guide
from evaluators.norms.logic.circuit import Answers
from evaluators.norms.logic.timing import Status, Timing, Worlds
from evaluators.norms.logic.tree import Question, Tree


@dataclass(frozen=True)
class Said:
    """One of the pack's statements that holds: a role, a risk class or a remark on scope."""

    id: str
    text: str
    articles: str


@dataclass(frozen=True)
class Ruled:
    id: str
    type: NormType
    title: str
    articles: str
    summary: str
    consequence: str
    timing: Timing


@dataclass(frozen=True)
class Ceiling:
    id: str
    amount: int | None
    percent: float | None
    rule: Said
    """How the amount and the percentage combine for this organisation."""


@dataclass(frozen=True)
class Conclusion:
    as_of: date
    follows: str
    in_force_from: date | None
    roles: tuple[Said, ...]
    roles_settled: bool | None
    """False while a further role is possible, and None if the pack names no roles."""
    classes: tuple[Said, ...]
    classes_settled: bool | None
    scope: tuple[Said, ...]
    norms: tuple[Ruled, ...]
    ceilings: tuple[Ceiling, ...]
    disputed: tuple[str, ...]
    unknown: tuple[Question, ...]
    """The questions that could still change any of this."""

    def having(self, *statuses: Status, type: NormType = "duty") -> list[Ruled]:
        return [norm for norm in self.norms if norm.type == type and norm.timing.status in statuses]

    @property
    def prohibited(self) -> list[Ruled]:
        return self.having("binds_now", "binds_from", type="prohibition")


def conclude(guide: Guide, answers: Answers, as_of: date | None = None) -> Conclusion:
    worlds, data, day = Worlds(guide.circuit, answers), guide.data, as_of or date.today()
    norms = tuple(_ruled(tree, worlds.timing(tree.norm, day)) for tree in guide.trees)
    disputed = [text for statement in data.classes for text in worlds.disputed(guide.gate(statement.when))]
    disputed += [text for norm in norms for text in norm.timing.disputed]
    return Conclusion(
        as_of=day,
        follows=guide.about.follows,
        in_force_from=guide.about.in_force_from,
        roles=_holding(guide, worlds, data.roles),
        roles_settled=_settled(guide, worlds, data.roles),
        classes=_holding(guide, worlds, data.classes),
        classes_settled=_settled(guide, worlds, data.classes),
        scope=_holding(guide, worlds, data.scope),
        norms=norms,
        ceilings=tuple(_ceilings(guide, worlds, norms)),
        disputed=tuple(text for text in worlds.readings if text in disputed),
        unknown=tuple(worlds.unknown(guide.goals(worlds)).values()),
    )


def _ruled(tree: Tree, timing: Timing) -> Ruled:
    norm, consequence = tree.norm, tree.norm.legal_consequence
    articles = cited(norm.article_refs)
    return Ruled(norm.id, norm.type, tree.title, articles, consequence.summary, consequence.verbatim, timing)


def _holding(guide: Guide, worlds: Worlds, statements: list[Statement]) -> tuple[Said, ...]:
    values, said = worlds.actual.values, []
    for statement in statements:
        if values[guide.gate(statement.when)]:
            grounds = [
                s for ground in statement.grounds if values[guide.gate(ground.when)] for s in ground.sources
            ]
            said.append(Said(statement.id, statement.text, cited([*statement.sources, *grounds])))
    return tuple(said)


def _settled(guide: Guide, worlds: Worlds, statements: list[Statement]) -> bool | None:
    values = [worlds.actual.values[guide.gate(statement.when)] for statement in statements]
    return None not in values if values else None


def _ceilings(guide: Guide, worlds: Worlds, norms: tuple[Ruled, ...]) -> Iterator[Ceiling]:
    at_stake = {norm.id for norm in norms if norm.timing.status in ("binds_now", "binds_from", "spared")}
    for fine in guide.data.fines:
        if at_stake.intersection(fine.norms) and (rules := _holding(guide, worlds, fine.ceilings)):
            yield Ceiling(fine.id, fine.amount, fine.percent, rules[0])
