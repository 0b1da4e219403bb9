"""Updates the pipeline's counts and cross-references after teachings or citations have changed."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from evaluators.citations.checks.bookkeeping import true_totals
from evaluators.citations.checks.relationships import links
from evaluators.citations.decision import Decision
from evaluators.citations.formats.writer import Parts, id_of, listed
from evaluators.citations.model import Citation, Entry, Extraction, Validation

Json = dict[str, Any]

_TELLING_LETTERS = 7
"""Type names match by this many letters, since `INTERPRETATION_RULE` is counted under `interpretive`."""


def recompute(parts: Parts, extraction: Extraction, source: Decision) -> None:
    """Recompute the validation counts and totals in place. Parts that a merged export lacks stay absent."""
    teachings = {teaching.id: teaching for teaching in reversed(extraction.teachings)}
    entries = []
    for raw in parts.entries:
        blocks = [str(_object(citation).get("blockId")) for citation in listed(_object(raw).get("citations"))]
        validation = None
        if (teaching := teachings.get(id_of(raw))) and (
            not parts.merged or raw.get("relationshipValidation") is not None
        ):
            cited = sorted({position for block in blocks for position in source.positions.get(block, [])})
            linked, account = links(teaching, cited, extraction, source), dict[str, Any]()
            for kind in ("provision", "decision"):
                own = [link for link in linked if link.kind == kind]
                account[f"{kind}sValidated"] = sum(bool(link.found) for link in own)
                account[f"{kind}sNotFoundInCitations"] = [link.id for link in own if not link.found]
            raw["relationshipValidation"] = _object(raw.get("relationshipValidation")) | account
            validation = Validation.model_validate(account)
        entries.append(Entry(id_of(raw), [Citation(block, "") for block in blocks], validation, False))
    if (metadata := parts.output_metadata()) is None:
        return
    metadata["totalTeachings"] = len(set(map(id_of, parts.teachings)))
    figures = true_totals([entry for entry in entries if entry.validation]) | true_totals(entries)
    for name, figure in figures.items():
        part = "validationSummary" if name.endswith(("Validated", "NotFound")) else "citationStatistics"
        metadata[part] = _object(metadata.get(part))
        if metadata[part].get(name) != figure:  # 4 is not rewritten as 4.0.
            metadata[part][name] = figure


def leave_out(names: Collection[str], parts: Parts) -> None:
    for entries in (parts.teachings, parts.entries):
        entries[:] = [entry for entry in entries if id_of(entry) not in names]
    for teaching in parts.teachings:
        relations = _object(teaching.get("hierarchicalRelationships"))
        for key, related in relations.items():
            if isinstance(related, list):
                relations[key] = [other for other in related if str(other) not in names]
            elif str(related) in names:
                relations[key] = None
    _recount(parts.teachings, parts.teachings_metadata())


def _recount(teachings: list[Json], metadata: Json) -> None:
    if "totalTeachings" in metadata:
        metadata["totalTeachings"] = len(teachings)
    counted = {
        "teachingTypes": [teaching.get("principleType") for teaching in teachings],
        "courtLevelDistribution": [_object(t.get("precedentialWeight")).get("courtLevel") for t in teachings],
    }
    for part, values in counted.items():
        counts = Counter(str(value).lower()[:_TELLING_LETTERS] for value in values)
        stated = _object(metadata.get(part))
        stated |= {name: counts[name.lower()[:_TELLING_LETTERS]] for name in stated}
    related = {id_of(teaching): _object(teaching.get("hierarchicalRelationships")) for teaching in teachings}
    conflicts = {frozenset([a, str(b)]) for a, of in related.items() for b in listed(of.get("conflictsWith"))}
    pairs = {
        "parentChildPairs": sum(bool(of.get("refinesParentPrinciple")) for of in related.values()),
        "ruleExceptionPairs": sum(bool(of.get("exceptionToPrinciple")) for of in related.values()),
        "conflicts": len(conflicts),
    }
    stated = _object(metadata.get("hierarchicalRelationships"))
    stated |= {name: count for name, count in pairs.items() if name in stated}


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}
