"""Says which of a firm's own rules a report was made under, for its page and its certificate."""

from evaluators.firm.rules import Rules
from evaluators.report import Report
from secondread import wording

_ABOUT = {"item": "each {}", "output": "the whole output"}


def rules_in_force(report: Report) -> list[str]:
    """Return a sentence for each changed check and each rubric, and one for the glossary."""
    rules = Rules.of(report.settings)
    lines = [
        f"The check “{wording.check_title(report.kind, check)}” was "
        + ("turned off." if setting == "off" else f"set to {setting}.")
        for check, setting in rules.checks.items()
    ]
    for rubric in rules.rubrics:
        if rules.checks.get(rubric.check) != "off":
            about = _ABOUT[rubric.about].format(wording.item_noun(report.kind))
            unasked = "" if report.judge == "llm" else " It was not checked: only the llm judge can."
            lines.append(
                f"The firm asks of {about}: “{rubric.question}” It expects {rubric.expect}.{unasked}"
            )
    if rules.glossary:
        lines.append(f"The firm's glossary had {wording.counted(len(rules.glossary), 'term')}.")
    return lines
