"""Puts a pipeline's step files together as one input per decision.

Several steps share a key, so a step's name settles what a file is, and content does for a file that has
lost it. Which decision a file belongs to is always read from the ids in it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import Bundle, File
from evaluators.files.origin import ORIGIN, Origin
from evaluators.files.surrogates import well_formed

_STEPS = {
    "transformedHtml": ("step-convert-md-to-html", "full_html"),
    "legalTeachingsInput": ("step-extract-legal-teachings", "legalTeachings"),
    "citedProvisions": ("step-interpret-provisions", "citedProvisions"),
    "citedDecisions": ("step-extract-cited-decisions", "citedDecisions"),
    "extracted_output": ("step-enrich-teaching-citations", "legalTeachings"),
}
"""For each field of the single object: the step that gives it, and the key in that step's file."""
_STATE = "state"
_OTHER_STEP = re.compile(r"step-[a-z]+-[a-z]")
_BLOCK_ID = re.compile(r"""data-id=["']?([^"'<>]{1,200}):block-\d""")
_ENTRY_ID = re.compile(r"[A-Z]+-(.+)-\d+")


class StepsOrigin(Origin, total=False):
    """It leaves out the folder's name, so that the same files are the same input wherever they lie."""

    steps: dict[str, str]
    """The name of the file that gave each field."""
    around_html: dict[str, Any] | None
    """The rest of the file that held the HTML."""
    others: dict[str, Any]
    """The content of the files that weren't evaluated, by name."""


@dataclass(frozen=True)
class _Part:
    role: str
    file: File
    decision: str | None
    """None for a file without ids, such as an empty list."""


def gather(files: Sequence[File], hints: Hints) -> list[Bundle]:
    if hints.kind not in (None, "citations"):
        return []
    roles = {file: role for file in files if file.suffix == ".json" and (role := _role(file))}
    if not any(role in _STEPS for role in roles.values()):
        return []
    passed_over = [file for file, role in roles.items() if role == "other"]
    folder = next(iter(roles)).folder
    name = folder if folder != "." else "the step files"
    try:
        groups = _by_decision([_part(role, file) for file, role in roles.items() if role != "other"])
    except InputError as error:
        return [Bundle(name, list(roles), error)]
    bundles = []
    for decision, parts in groups.items():
        if isinstance(data := _joined(parts, folder), dict):
            # Among several decisions' files, those of other steps can't be told apart.
            data[ORIGIN] = _origin(parts, passed_over if len(groups) == 1 else [])
        used = [*(part.file for part in parts), *passed_over]
        bundles.append(Bundle(name if len(groups) == 1 else f"{name} ({decision})", used, data))
    return bundles


def _origin(parts: list[_Part], passed_over: list[File]) -> StepsOrigin:
    roles = {part.file: part.role for part in {p.role: p for p in reversed(parts)}.values()}
    origin = StepsOrigin(steps={}, around_html=None, others={})
    for file in sorted([*(part.file for part in parts), *passed_over], key=lambda file: file.basename):
        if (role := roles.get(file)) in _STEPS:
            origin["steps"][role] = file.basename
            if role == "transformedHtml" and isinstance(file.json, dict):
                origin["around_html"] = file.json | {"full_html": None}
        else:
            with suppress(InputError):  # A step that is passed over may be damaged.
                origin["others"][file.basename] = file.json
    return origin


def _role(file: File) -> str | None:
    name = file.basename.lower()
    if name.startswith("."):
        return None
    for role, (step, _) in _STEPS.items():
        if step in name:
            return role
    if _OTHER_STEP.match(name):
        return "other"
    try:
        data = file.json
    except InputError:
        return "other" if name.startswith(_STATE) else None
    return _role_by_content(data) if isinstance(data, dict) else None


def _role_by_content(data: dict[str, Any]) -> str | None:
    if "decisionId" in data and "steps" in data:
        return _STATE
    match sorted(data.keys() - {"metadata", "_tokenUsage", "extractedReferences"}):
        case ["full_html"]:
            return "transformedHtml"
        case ["citedProvisions" | "citedDecisions" as role]:
            return str(role)
        case ["legalTeachings"]:
            entries = data["legalTeachings"] if isinstance(data["legalTeachings"], list) else []
            cites = any(isinstance(entry, dict) and "citations" in entry for entry in entries)
            counts = isinstance(data.get("metadata"), dict) and "citationStatistics" in data["metadata"]
            return "extracted_output" if cites or counts else "legalTeachingsInput"
        case ["microSummary"]:
            return "other"
    return None


def _part(role: str, file: File) -> _Part:
    try:
        data = file.json
    except InputError as error:
        raise InputError(f"{file.basename} {error}") from None
    if role == _STATE:
        return _Part(role, file, str(well_formed(data["decisionId"])))
    key = _STEPS[role][1]
    content = data.get(key) if isinstance(data, dict) else data
    if content is None and role != "extracted_output":
        raise InputError(f"{file.basename}: {key}: is missing")
    found = None
    if isinstance(content, str):
        found = _BLOCK_ID.search(content)
    elif isinstance(content, list) and content and isinstance(first := content[0], dict):
        ids = (first.get(name) for name in ("teachingId", "internalProvisionId", "internalDecisionId"))
        found = _ENTRY_ID.fullmatch(str(next(filter(None, ids), "")))
    return _Part(role, file, well_formed(found[1]) if found else None)


def _by_decision(parts: list[_Part]) -> dict[str, list[_Part]]:
    if len({part.role for part in parts}) == len(parts):
        return {"": parts}
    groups: dict[str, list[_Part]] = {}
    for part in parts:
        if part.decision:
            groups.setdefault(part.decision, []).append(part)
    if len(groups) < 2:
        return {"": parts}
    for role in _STEPS:
        # Empty lists name no decision, but any one of them serves any decision that lacks the step.
        spare = [part for part in parts if part.role == role and not part.decision]
        lacking = [group for group in groups.values() if all(part.role != role for part in group)]
        if spare and (len(spare) != len(lacking) or any(_holds_entries(part) for part in spare)):
            raise _ambiguous(spare)
        for group, part in zip(lacking, spare, strict=False):
            group.append(part)
    return groups


def _holds_entries(part: _Part) -> bool:
    data = part.file.json
    return bool(data.get(_STEPS[part.role][1]) if isinstance(data, dict) else data)


def _ambiguous(parts: Sequence[_Part]) -> InputError:
    names = ", ".join(part.file.basename for part in parts)
    return InputError(f"can't tell which run these belong to: {names}. Put each run in a folder and zip them")


def _joined(parts: list[_Part], folder: str) -> dict[str, Any] | InputError:
    found: dict[str, Any] = {}
    for part in parts:
        if found.setdefault(part.role, part.file.json) != part.file.json:
            return _ambiguous([other for other in parts if other.role == part.role])
    if missing := [f"{step}.json" for role, (step, _) in _STEPS.items() if role not in found]:
        return InputError(f"{', '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    named = {
        part.decision for part in parts if part.role in (_STATE, "transformedHtml", "legalTeachingsInput")
    }
    if len(decisions := sorted(name for name in named if name and ":" in name)) > 1:
        return InputError(f"the step files are of different decisions: {', '.join(decisions)}")
    state, html = found.pop(_STATE, {}), found["transformedHtml"]
    suffix = re.search(r"_(FR|NL|DE)$", PurePosixPath(folder).name)
    return {
        "ecli": state.get("decisionId"),
        "proceduralLanguage": state.get("language") or (suffix[1] if suffix else None),
        **found,
        "transformedHtml": html["full_html"] if isinstance(html, dict) else html,
    }
