"""What a reviewer is asked about a duplicate."""

from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from evaluators.compare.wording import wording
from evaluators.report import Change, Choice, Finding
from evaluators.requirements.checks.duplicates import Duplicates
from evaluators.requirements.model import Requirement

_ASPECTS = ("a figure", "must or may", "a negation or an exception", "the direction of a limit")


@dataclass(frozen=True)
class Question:
    finding: Finding
    other: Requirement | None = None
    choices: list[Choice] = field(default_factory=list)
    copies: int = 1
    """How many word-for-word copies the answer stands for."""


def duplicate_questions(
    requirements: list[Requirement], languages: list[str], duplicates: Duplicates
) -> dict[int, Question]:
    """One question per repetition, put on the later of the two. Word-for-word copies share a single one."""

    def copy_of(index: int) -> tuple[str, str]:
        return requirements[index].rule_type, " ".join(requirements[index].description.lower().split())

    copies = Counter(copy_of(index) for index, (_, alike) in duplicates.likest.items() if alike == 1)
    asked: dict[tuple[str, str], Requirement] = {}
    questions = {}
    for index, (earlier, similarity) in sorted(duplicates.likest.items()):
        this, other, key = requirements[index], requirements[earlier], copy_of(index)
        if similarity == 1 and asked.setdefault(key, this) is not this:
            message = f"A further copy of {other.id}. The copies are decided together, at {asked[key].id}."
            questions[index] = Question(Finding(check="duplicate", severity="low", message=message), other)
        elif key == copy_of(earlier):
            questions[index] = _copies(this, other, copies[key])
        else:
            questions[index] = _near(this, other, languages[index])
    for index, (earlier, _) in sorted(duplicates.likest.items()):
        if earlier not in questions:
            message = f"{requirements[index].id} repeats this, or nearly. The two are decided there."
            questions[earlier] = Question(Finding(check="duplicate", severity="low", message=message))
    return questions


def _copies(this: Requirement, other: Requirement, count: int) -> Question:
    message = f"This repeats {other.id} word for word."
    if count > 1:
        message = f"This and {count - 1:,} more repeat {other.id} word for word. One answer settles them all."
    finding = Finding(check="duplicate", severity="medium", message=message)
    return Question(finding, other, _keep(this, other, "Keep both" if count == 1 else "Keep all"), count)


def _near(this: Requirement, other: Requirement, language: str) -> Question:
    ours, theirs = (wording(requirement.description, language).substance for requirement in (this, other))
    differing = [aspect for aspect, a, b in zip(_ASPECTS, ours, theirs, strict=True) if a != b]
    message = f"This is nearly the same as {other.id}."
    choices = _keep(this, other, "Keep both")
    if differing:
        message = (
            f"This is nearly {other.id}, but differs in {' and '.join(differing)}. The two may conflict."
        )
        choices = [
            Choice(value="both_right", label="Both are right", verdict="approve"),
            Choice(value=f"wrong:{this.id}", label=f"This one is wrong ({this.id})", verdict="reject"),
            Choice(value=f"wrong:{other.id}", label=f"The other is wrong ({other.id})", verdict="approve"),
        ]
    finding = Finding(check="duplicate", severity="medium", message=message, difference=_changes(this, other))
    return Question(finding, other, choices)


def _keep(this: Requirement, other: Requirement, both: str) -> list[Choice]:
    return [
        Choice(value=f"keep:{this.id}", label=f"Keep this one ({this.id})", verdict="approve"),
        keeping_the_other(other.id),
        Choice(value="keep_both", label=both, verdict="approve"),
    ]


def keeping_the_other(id: str) -> Choice:
    return Choice(value=f"keep:{id}", label=f"Keep the other ({id})", verdict="reject")


def _changes(this: Requirement, other: Requirement) -> list[Change]:
    ours, theirs = ([f"{word} " for word in r.description.split()] for r in (this, other))
    return [
        Change(output="".join(ours[a:b]), source="".join(theirs[c:d]))
        for _, a, b, c, d in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    ]
