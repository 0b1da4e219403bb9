"""Updates the totals that a state gives of its requirements. A total that it lacks is not added."""

from collections import Counter
from statistics import fmean
from typing import Any

from evaluators.requirements.formats.fields import key_of
from evaluators.requirements.model import Extraction, Requirement

Json = dict[str, Any]


def recomputed(state: Json, requirements: list[Requirement], before: Extraction) -> Json:
    confidences = [r.confidence for r in requirements if r.confidence is not None]
    types = Counter(requirement.rule_type for requirement in requirements)
    levels = Counter(str(entry.get("automation_level")) for entry in state["requirements"])
    named = {requirement.chunk_id for requirement in requirements}
    emptied = dict.fromkeys(r.chunk_id for r in before.requirements if r.chunk_id and r.chunk_id not in named)

    def true(name: str, stated: Any) -> Any:
        match name, stated:
            case "total_requirements" | "total_requirements_extracted", _:
                return len(requirements)
            case "avg_confidence", _:
                return _as_precise(fmean(confidences), stated) if confidences else 0.0 if stated else stated
            case "rule_type_distribution" | "by_rule_type", dict():
                unlisted = types.keys() - set(map(key_of, stated))
                return {key: types[key_of(key)] for key in [*stated, *sorted(unlisted)]}
            case "automation_breakdown", dict() if not levels.keys().isdisjoint(stated):
                return {level: levels[level] for level in stated}
            case "chunks_with_zero_extractions", list():
                still = [chunk for chunk in stated if str(chunk) not in named]
                return still + [chunk for chunk in emptied if chunk not in still]
        return stated

    return state | {
        part: {name: true(name, stated) for name, stated in state[part].items()}
        for part in ("extraction_metadata", "summary")
        if isinstance(state.get(part), dict)
    }


def _as_precise(figure: float, stated: Any) -> float:
    """Round a figure to as many decimals as the one that it replaces, and to at least three."""
    return round(figure, max(3, len(str(stated).partition(".")[2])))
