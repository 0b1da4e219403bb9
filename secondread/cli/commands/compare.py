"""`secondread compare`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from secondread.cli.options import ConfigFile, Db, Exit, database_to_read, plain_errors, printable, say

if TYPE_CHECKING:
    from secondread.analytics.comparison import KindComparison

_LISTED = 10


def compare(
    baseline: Annotated[str, typer.Argument(help="The run to measure against: its label or id.")],
    candidate: Annotated[str, typer.Argument(help="The run in question: its label or id.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one object, with every list whole.")] = False,
    db: Db = None,
    config: ConfigFile = None,
) -> None:
    """Say whether a run is better or worse than another. Exits with 1 if it is significantly worse."""
    from secondread.analytics import comparison
    from secondread.config import load_config
    from secondread.server.access import call

    with plain_errors(), database_to_read(db) as path:
        load_config(config)
        request = comparison.ComparisonRequest(
            baseline=baseline, candidate=candidate, limit=None if as_json else _LISTED
        )
        result = call(path, comparison.compare, request)
    if as_json:
        typer.echo(result.model_dump_json().encode())
    else:
        heading = f"{result.candidate.label} against {result.baseline.label}: {result.verdict}"
        for line in [heading, *(line for kind in result.kinds for line in _lines(kind))]:
            typer.echo(printable(line))
    if not any(kind.method for kind in result.kinds):
        nothing = "nothing that was checked" if any(kind.paired for kind in result.kinds) else "nothing"
        say(f"Warning: these runs have {nothing} in common, so this comparison guards against nothing.")
    raise typer.Exit(Exit.GATE_TRIPPED if result.verdict == "worse" else Exit.DONE)


def _lines(kind: "KindComparison") -> Iterator[str]:
    from secondread import wording
    from secondread.analytics import phrases

    yield ""
    yield f"{wording.humanised(kind.kind)}: {kind.verdict}"
    notes = [
        phrases.movement(kind),
        phrases.certainty(kind),
        phrases.checking(kind),
        "" if kind.same_setup else phrases.OTHER_SETUP,
        f"Left out as incomplete: {wording.counted(kind.incomplete, 'subject')}." if kind.incomplete else "",
    ]
    yield from (f"  {note}" for note in notes if note)
    changes = {
        "Newly flagged": kind.newly_flagged,
        "Newly fixed": kind.newly_fixed,
        "Flagged before, now not checked": kind.now_unchecked,
        "Dropped": kind.dropped,
    }
    for title, some in changes.items():
        yield from _listed(title, some.total, [f"{i.subject}  {i.id}  {i.message or ''}" for i in some.items])
    for title, total, subjects in [
        ("Only in the baseline", kind.only_baseline_count, kind.only_baseline),
        ("Only in the candidate", kind.only_candidate_count, kind.only_candidate),
    ]:
        yield from _listed(title, total, [f"{one.subject}  {one.language or ''}" for one in subjects])


def _listed(title: str, total: int, entries: list[str]) -> Iterator[str]:
    if total:
        yield f"  {title}: {total:,}"
        yield from (f"    {entry}".rstrip() for entry in entries)
    if total > len(entries):
        yield f"    and {total - len(entries):,} more; --json lists them all"
