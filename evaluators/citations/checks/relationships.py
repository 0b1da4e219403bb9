"""Step 5: is each linked provision and decision named in a cited block?"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from evaluators.citations.checks.case_law import find_decision
from evaluators.citations.checks.provisions import find_provision
from evaluators.citations.checks.snippets import quoted
from evaluators.citations.decision import Decision
from evaluators.citations.model import CitedDecision, Extraction, Provision, Teaching
from evaluators.citations.outline import preamble_word
from evaluators.document import Span
from evaluators.report import Finding

Kind = Literal["provision", "decision"]
Finder = Callable[[str], tuple[int, int] | None]


@dataclass(frozen=True)
class Link:
    kind: Kind
    id: str
    name: str
    found: bool | None
    """None for an id that is not in the lists."""
    span: Span | None = None
    """Where it is named: in a cited block or, failing that, elsewhere."""
    finding: Finding | None = None


def links(teaching: Teaching, cited: Collection[int], extraction: Extraction, source: Decision) -> list[Link]:
    found = []
    for name in dict.fromkeys(teaching.provisions):
        if provision := extraction.provisions.get(name):
            finder = partial(find_provision, provision)
            found.append(_link("provision", name, _provision_name(provision), finder, cited, source))
        else:
            found.append(_unknown("provision", name))
    for name in dict.fromkeys(teaching.decisions):
        if decision := extraction.decisions.get(name):
            finder = partial(find_decision, decision)
            found.append(_link("decision", name, _decision_name(decision), finder, cited, source))
        else:
            found.append(_unknown("decision", name))
    return found


def _provision_name(provision: Provision) -> str:
    number = re.sub(r"\*", "", provision.provision_number) or provision.provision_number_key
    return ", ".join(filter(None, [number, provision.parent_act_name])) or provision.id


def _decision_name(decision: CitedDecision) -> str:
    parts = [decision.court_name, decision.date, decision.case_number or decision.ecli]
    return ", ".join(filter(None, parts)) or decision.id


def _unknown(kind: Kind, name: str) -> Link:
    message = f"The teaching links to {name}, which is not among the {kind}s extracted from this decision."
    return Link(
        kind, name, name, None, finding=Finding(check="link_unknown", severity="medium", message=message)
    )


def _link(kind: Kind, id: str, name: str, finder: Finder, cited: Collection[int], source: Decision) -> Link:
    def first(positions: Iterable[int]) -> tuple[int, Span] | None:
        for position in positions:
            if stretch := finder(source.unmarked(position)):
                return position, source.span(position, stretch)
        return None

    if named := first(cited):
        return Link(kind, id, name, True, named[1])
    anchor = min(cited, default=0)
    others = [
        p for p, block in enumerate(source.blocks) if block.id and p not in cited and len(block.text) > 5
    ]
    others.sort(key=lambda position: (bool(preamble_word(source.blocks[position])), abs(position - anchor)))
    if not (named := first(others)):
        where = "It was not found elsewhere in the decision either."
    elif part := preamble_word(source.blocks[named[0]]):
        where = f"It stands only in the “{part}” part, in block {source.label(named[0])}."
    else:
        where = f"Block {source.label(named[0])} does."
    finding = Finding(
        check=f"{kind}_not_found",
        severity="low",
        message=f"No cited block names the linked {kind} {quoted(name)}. {where}",
        evidence=[named[1]] if named else [],
        suggestion=named[1].block if named else None,
    )
    return Link(kind, id, name, False, named[1] if named else None, finding)
