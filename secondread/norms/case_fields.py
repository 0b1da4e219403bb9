"""A use case as a form shows it: a title and a description."""

from evaluators.errors import InputError
from evaluators.norms.case import Case


def case_from(title: str, description: str) -> Case:
    if not description.strip():
        raise InputError("Describe the use case first.")
    return Case.of(f"{title.strip() or 'Untitled use case'}\n\n{description}")


def description_of(case: Case) -> str:
    """Return all but the title. A case that was sent without a title line is all description."""
    first, _, rest = case.text.partition("\n\n")
    return rest if rest and " ".join(first.split()) == case.title else case.text
