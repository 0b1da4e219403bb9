"""What a report says about languages that limit what could be checked."""

from evaluators.languages import LANGUAGES
from evaluators.report import Finding

LANGUAGE_CHECKS = {
    "language_unknown": "Language not known",
    "language_differs": "Another language than the source",
}
_ONLY_VERBATIM = "The rules judge backs only what is verbatim here."


def language_findings(output: str, source: str) -> list[Finding]:
    """Name a language that has no file, and an output in another language than its source."""
    findings = [
        Finding(
            check="language_unknown",
            severity="low",
            message=f"The language “{code}” has no word lists, so negations, duties and limits are not "
            f"compared in it. {_ONLY_VERBATIM}",
        )
        for code in dict.fromkeys((output, source))
        if code not in LANGUAGES
    ]
    if output != source:
        message = f"The output is in {_name(output)} and its source in {_name(source)}. {_ONLY_VERBATIM}"
        findings.append(Finding(check="language_differs", severity="low", message=message))
    return findings


def _name(code: str) -> str:
    return LANGUAGES[code].title if code in LANGUAGES and LANGUAGES[code].title else f"“{code}”"
