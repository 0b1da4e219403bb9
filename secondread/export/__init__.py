"""Exports a run: its corrected output, findings, verdicts or labelled claims."""

import shutil
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from evaluators.errors import InputError
from secondread import wording
from secondread.export import rows
from secondread.export.corrected import write_corrected
from secondread.export.names import numbered, safe_name
from secondread.export.stream import Store, ask
from secondread.export.tables import write_rows
from secondread.review.fixes import corrections_for
from secondread.store.reports.exports import Progress, Scope, progress

What = Literal["corrected", "findings", "verdicts", "claims"]
Format = Literal["csv", "xlsx", "jsonl"]

_FORMATS: dict[str, Format] = {".csv": "csv", ".xlsx": "xlsx", ".jsonl": "jsonl"}
_TABLES = {
    "findings": (rows.FINDING_COLUMNS, rows.findings),
    "verdicts": (rows.VERDICT_COLUMNS, rows.verdicts),
    "claims": (rows.CLAIM_COLUMNS, rows.claims),
}


@dataclass(frozen=True)
class Exported:
    path: Path
    done: str
    warnings: list[str]
    failures: list[str]
    """Reports that are missing from it, each with why."""


def export(
    store: Store,
    scope: Scope,
    what: What | None = None,
    format: Format | None = None,
    output: Path = Path(),
    *,
    zipped: bool = False,
) -> Exported:
    """Export to `output`, or into it under an unused name if it is a folder.

    The export appears whole or not at all.
    """
    state = ask(store, progress, scope)
    named = None if output.is_dir() else _FORMATS.get(output.suffix.lower())
    if named and format and named != format:
        raise InputError(f"{output.name} is no name for a file of the format {format}")
    format = format or named
    what = what or ("corrected" if correctable(state) and not format else "verdicts")
    if what == "corrected":
        _refuse_corrected(state, format)
        suffix = ".zip" if zipped or output.suffix.lower() == ".zip" else ""
    else:
        format = format or ("jsonl" if what == "claims" else "xlsx")
        suffix = f".{format}"
    target = _target(output, safe_name(state.subject or state.run.label, 80), f"-{what}{suffix}")
    scope, warnings, failures = Scope(run=state.run.id, report=scope.report), unfinished(state), list[str]()
    refused = [f"Refused: {refusal}" for refusal in state.refusals]
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".export-", dir=target.parent) as scratch:
            draft = Path(scratch, "draft")
            if what == "corrected":
                done, failures = write_corrected(store, scope, state.run.label, [*warnings, *refused], draft)
                draft = Path(shutil.make_archive(str(draft), "zip", draft)) if suffix else draft
            else:
                columns, read = _TABLES[what]
                found = read(store, scope, state.run.label)
                if what != "claims":
                    found = chain(rows.refused(state.refusals, state.run.label), found)
                count = write_rows(draft, suffix, columns, found, read_back=what == "claims")
                count -= 0 if what == "claims" else len(refused)
                done = f"{wording.counted(count, what.removesuffix('s'))}."
                if what == "claims" and not count:
                    raise InputError(
                        "No verdict says yet whether a text is supported, so there are no claims."
                    )
            _refuse_existing(target)  # A long export gives others time to take the name.
            draft.rename(target)
    except OSError as error:
        raise InputError(f"{target} can't be written: {error.strerror or error}") from None
    return Exported(target, done, warnings, failures)


def correctable(state: Progress) -> bool:
    return any(map(corrections_for, state.kinds))


def unfinished(state: Progress) -> list[str]:
    """List the warnings for someone who would take the export as fully reviewed."""
    warnings = []
    if state.refusals:
        warnings.append(f"Files or rows that were refused, and so not checked: {len(state.refusals):,}.")
    if state.unreviewed:
        warnings.append(f"Flagged items still unreviewed: {state.unreviewed:,} of {state.flagged:,}.")
    if state.unread:
        warnings.append(f"Items not checked and still unreviewed: {state.unread:,} of {state.unchecked:,}.")
    if state.unsettled:
        warnings.append(
            f"Verdicts not final, as a second opinion is awaited or differs: {state.unsettled:,}. "
            "They are not applied."
        )
    if state.incomplete:
        warnings.append(f"Reports not fully checked, as the judge failed: {state.incomplete:,}.")
    return warnings


def _refuse_corrected(state: Progress, format: Format | None) -> None:
    if not state.kinds:
        raise InputError("Every input of this run was refused. Export its findings to list them.")
    if not correctable(state):
        kinds = " and ".join(state.kinds)
        raise InputError(f"Reports on {kinds} have no output to correct. Export findings or verdicts.")
    if format:
        raise InputError(
            f"Corrected output keeps the format it came in. It goes to a folder or a .zip, not to {format}."
        )


def _target(output: Path, name: str, ending: str) -> Path:
    if output.is_dir():
        return next(path for one in numbered(name + ending) if not (path := output / one).exists())
    _refuse_existing(output)
    return output


def _refuse_existing(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise InputError(f"{path} exists already. Choose another name, or remove it.")
