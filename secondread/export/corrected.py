"""Each report's input with its verdicts applied, and a note of what was changed and left out."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from evaluators.correction import Corrected
from evaluators.errors import InputError
from secondread import wording
from secondread.export.folder import NOTES, Folder
from secondread.export.stream import Store, original_of, own_items, reports
from secondread.export.tables import write_text
from secondread.review.corrections import choice_of, decided, fix_of, status_once_fixed
from secondread.review.fixes import corrections_for
from secondread.store.reports.exports import Scope
from secondread.store.reviews.history import Review
from secondread.store.reviews.queue import StoredItem

_ABOUT = (
    "Items without a final verdict are as the pipeline gave them. Totals are recomputed; scores and reports "
    "that the pipeline made of its own output are not."
)


def write_corrected(
    store: Store, scope: Scope, run: str, warnings: list[str], root: Path
) -> tuple[str, list[str]]:
    """Write the output into `root`, with scratch files beside it. Return a summary and the failures."""
    folder, counts, failures = Folder(root, root.parent), Counter[str](), []
    with (root.parent / "notes").open("w+", encoding="utf-8", errors="replace") as notes:
        for head, found in reports(store, scope, to_correct=True):
            if (corrections := corrections_for(head.kind)) is None:
                counts["other"] += 1
                continue
            items = list(found)
            try:
                original, verdicts = original_of(head), decided(items)
                if annotated := corrections.annotate(original, own_items(store, head.id), verdicts):
                    corrected, written = annotated
                else:
                    corrected = corrections.correct(original, verdicts)
                    written = corrections.write(corrected.data, head.subject)
                place = folder.add(written)
            except InputError as error:
                failures.append(f"{head.subject} is not in the export: {error}")
                continue
            counts.update(reports=1, fixed=corrected.fixed, left_out=len(corrected.left_out))
            if lines := list(_changes(corrected, items)):
                notes.write("\n".join(["", f"{_line(head.subject)} (in {place})", *lines, ""]))
        folder.finish()
        done = (
            f"{wording.counted(counts['reports'], 'report')}, with "
            f"{wording.counted(counts['fixed'], 'item')} fixed and {counts['left_out']:,} left out."
        )
        if counts["other"]:
            done += f" Passed over, with no output to correct: {wording.counted(counts['other'], 'report')}."
        heading = [f"Corrected output of the run “{run}”", "", done, *warnings, *failures, _ABOUT]
        notes.seek(0)
        write_text(root / NOTES, chain((f"{_line(line)}\n" for line in heading), notes))
    return done, failures


def _changes(corrected: Corrected, items: list[StoredItem]) -> Iterator[str]:
    verdicts = {item.id: item.standing for item in items if item.position is not None}
    for title, remarks in (("Left out", corrected.left_out), ("To do", corrected.remarks)):
        for remark in remarks:
            yield f"  {title}: {_line(remark.id)}. {_line(remark.why)}{_by(verdicts.get(remark.id))}"
            yield f"    {_line(remark.text)}"
    gone = {remark.id for remark in corrected.left_out}
    for item in items:
        if (review := item.standing) is None:
            continue
        if item.position is None and review.verdict == "reject":
            yield f"  Rejected as a whole, and exported all the same.{_by(review)}"
        elif item.id not in gone and fix_of(item, review):
            still = " The checks still flag it." if status_once_fixed(review) == "flagged" else ""
            yield f"  Fixed: {_line(item.id)}.{still}{_by(review)}"
        if review.correction is not None and not (choice_of(item, review) or fix_of(item, review)):
            yield f"  Not applied: the correction of {_line(item.id)}, which is neither a fix nor an answer."


def _by(review: Review | None) -> str:
    if review is None or review.verdict != "reject":
        return ""
    marks = {
        "name not verified": not review.verified,
        "carried": review.carried_from is not None,
        review.origin: review.origin != "person",
    }
    who = ", ".join([review.reviewer, *(mark for mark, applies in marks.items() if applies)])
    said = [who, review.reason and wording.humanised(review.reason), review.note]
    return f" ({_line('; '.join(filter(None, said)))})"


def _line(text: str) -> str:
    return " ".join(text.split())
