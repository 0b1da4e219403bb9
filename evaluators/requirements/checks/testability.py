"""Could someone test the requirement? And the smaller faults of its wording."""

import re
from dataclasses import dataclass

from evaluators.compare.wording import Wording, wording
from evaluators.report import Finding
from evaluators.requirements.model import Requirement

_NEEDED = {
    "data_quality_threshold": ("threshold_value", "metric"),
    "documentation_requirement": ("documentation_type", "applies_when"),
    "update_timeline": ("threshold_value",),
}
# For the other types, any one of a group will do.
_EXPECTED: dict[str, list[tuple[str, ...]]] = {
    "update_requirement": [("applies_when", "update_trigger", "update_frequency")],
    "enumeration_constraint": [("field_name",), ("permitted_values",)],
    "referential_integrity": [("source_field",), ("target_file", "target_field")],
    "ownership_category": [("ownership_type", "ownership_category")],
    "beneficial_ownership_threshold": [("threshold_value",)],
    "control_requirement": [("control_type", "control_mechanism")],
}
_DEFINES = re.compile(
    r"(?<!\bby )(?<!\bthe )(?<!\bany )(?<!\bother )\b(?:shall )?means?\b(?! (?:of|that)\b)"
    r"|\b(?:is|are|shall be) defined as\b|\brefers to\b|\bha(?:s|ve) the (?:same )?meaning\b"
    r"|\bon entend par\b|\bs['’]entend\b|\bsignifie\b(?! que)|\best définie? comme\b"
    r"|\b(?:wordt|worden)\b[^.;]{0,80}\bverstaan\b|\bbetekent\b(?! dat)|\bgedefinieerd als\b",
    re.IGNORECASE,
)
_VAGUE = re.compile(
    r"\b(?:appropriate(?:ly)?|adequate(?:ly)?|reasonabl[ey]|sufficient(?:ly)?|timely|promptly|regularly"
    r"|periodically|as (?:needed|necessary)|(?:where|if|when) possible|best efforts?|high quality|etc"
    r"|appropriée?s?|adéquate?s?|raisonnables?|régulièrement|en temps utile|si possible"
    r"|passende?|adequaat|redelijke?|voldoende|tijdig|regelmatig|zo mogelijk)\b",
    re.IGNORECASE,
)
_QUALITY = re.compile(
    r"\b(?:accura\w+|complete(?:ness)?|good|high|quality|reliable|correct|acceptable)\b", re.I
)
_CONDITION = re.compile(
    r"\b(?:when(?:ever)?|if|where|upon|before|after|for (?:each|every|any|all)|lorsqu\w*|si|avant|après"
    r"|wanneer|indien|zodra|voordat|na)\b[^,.;:]{3,120}",
    re.IGNORECASE,
)
_NAMED = {
    "metric": re.compile(
        r"\b(?:accura|complete|unique|consisten|valid|timeli|availab|reconcil|error)\w*", re.I
    ),
    "documentation_type": re.compile(
        r"\b(?:\w+ )?(?:report|certificat\w+|log|register|record|card|notice|documentation"
        r"|rapport|verslag)s?\b",
        re.IGNORECASE,
    ),
    "applies_when": _CONDITION,
}
_FEWEST_WORDS = 4


@dataclass(frozen=True)
class Testability:
    issues: list[str]
    """They count for routing."""
    findings: list[Finding]


def check_testability(requirement: Requirement, language: str) -> Testability:
    text = wording(requirement.description, language)
    missing = [key for key in _NEEDED.get(requirement.rule_type, ()) if key not in requirement.attributes]
    issues = [f"missing {key}" for key in missing]
    findings = [_unfilled("untestable", key, text) for key in missing]
    if requirement.rule_type == "unknown":
        issues.insert(0, "unknown rule type")
        findings.append(Finding(check="untestable", severity="low", message="It has no rule type."))
    reason = None
    if _is_definition(text):
        issues.append("defines a term and obliges nobody")
        reason = "This defines a term and obliges nobody."
    elif issues:
        reason = _nothing_to_test(text, requirement.rule_type, missing)
    if reason:
        findings.insert(0, Finding(check="untestable", severity="medium", message=reason))
    for group in _EXPECTED.get(requirement.rule_type, []):
        if not any(key in requirement.attributes for key in group):
            findings.append(_unfilled("attribute_missing", group[0], text))
    return Testability(issues, findings + _wording(text))


def _is_definition(text: Wording) -> bool:
    """A "may" inside a definition describes the thing defined; it gives nobody a right."""
    match = _DEFINES.search(text.text)
    return match is not None and not any(
        modal.end < match.start()
        or (modal.start > match.end() and modal.force != "may" and _in_main_clause(text, modal.start))
        for modal in text.modals
    )


def _in_main_clause(text: Wording, offset: int) -> bool:
    return not re.search(r"\b(?:that|which|who|qui|die|dat)\b(?:(?!\band\b)[^.;])*$", text.text[:offset])


def _nothing_to_test(text: Wording, rule_type: str, missing: list[str]) -> str | None:
    figures = any(measure.kind != "reference" for measure in text.measures)
    if figures:
        return None
    vague = None if text.denials else _VAGUE.search(text.text) or _QUALITY.search(text.text)
    wants_figure = "threshold_value" in missing
    if wants_figure and len(text.stems) <= 8 and vague:
        return f"It gives no figure or deadline to test against, only “{vague[0]}”."
    if wants_figure and rule_type == "update_timeline" and not (text.bounds or _CONDITION.search(text.text)):
        return "It is a timeline, but gives no deadline or period."
    if vague and len(text.stems) <= 4:
        return f"It gives nothing to test against, only “{vague[0]}”."
    if not text.modals and not text.denials and len(text.stems) <= 8 and not _CONDITION.search(text.text):
        return "It names no duty, figure or condition to test against."
    return None


def _unfilled(check: str, key: str, text: Wording) -> Finding:
    value = None
    if key == "threshold_value":
        figures = [m for m in text.measures if m.kind not in ("number", "reference")]
        value = text.text[figures[0].start : figures[0].end] if figures else None
    elif key in _NAMED and (match := _NAMED[key].search(text.text)):
        value = re.sub(r"(?i)^(?:an?|the) | (?:must|shall|may)\b.*", "", match[0]).strip()
    hint = f" The text says “{value}”." if value else ""
    message = f"The attribute “{key.replace('_', ' ')}” is not filled in.{hint}"
    return Finding(check=check, severity="low", message=message, suggestion=value)


def _wording(text: Wording) -> list[Finding]:
    findings = []
    if vague := list(dict.fromkeys(match[0].lower() for match in _VAGUE.finditer(text.text))):
        message = f"Open to interpretation: {', '.join(f'“{word}”' for word in vague)}."
        findings.append(Finding(check="vague_wording", severity="low", message=message))
    dangling = re.match(r"(?:This|These|Such|It|They) (?:must|shall|may)\b|[a-z]+\b ", text.text)
    if (
        len(text.text.split()) < _FEWEST_WORDS
        or dangling
        or text.text.endswith((",", ":", ";", " and", " or"))
    ):
        message = "This doesn't read as a sentence that stands on its own."
        findings.append(Finding(check="fragment", severity="low", message=message))
    return findings
