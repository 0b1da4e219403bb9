"""Small invented pipeline output for the application's tests."""

from html import escape
from random import Random
from string import ascii_lowercase

TOPICS = ["bail", "prêt", "mandat", "dépôt", "gage", "cautionnement", "louage", "partage"]


def rule(number, name=""):
    """Each is unlike all others, so that no verdict carries from one decision to another."""
    topic = TOPICS[number % len(TOPICS)]
    town = "".join(Random(f"{name} {number}").choices(ascii_lowercase, k=8)).capitalize()
    return f"En matière de {topic}, le recours doit être introduit à {town} dans un délai de 30 jours."


def decision(name="1", wrong=3, right=0, html="", rules=None, teaching=None):
    """Each of the first `wrong` teachings quotes 60 days where its block says 30."""
    ecli = f"ECLI:BE:TEST:2026:ARR.{name}"
    rules = rules or [rule(number, name) for number in range(wrong + right)]
    ids = [f"{ecli}:block-{number + 1:03}" for number in range(len(rules))]
    snippets = [text.replace("30", "60") if number < wrong else text for number, text in enumerate(rules)]
    validation = {
        "provisionsValidated": 0,
        "provisionsNotFoundInCitations": [],
        "decisionsValidated": 0,
        "decisionsNotFoundInCitations": [],
    }
    blocks = (f'<p data-id="{escape(id)}">{escape(text)}</p>' for id, text in zip(ids, rules, strict=True))
    return {
        "decision_id": ecli,
        "language": "FR",
        "full_html": "".join(blocks) + html,
        "legalTeachings": [
            {"teachingId": f"T-{name}-{number}", "text": teaching or text, "courtVerbatim": text}
            for number, text in enumerate(rules)
        ],
        "citedProvisions": [],
        "citedDecisions": [],
        "relatedCitationsLegalTeachings": [
            {
                "teachingId": f"T-{name}-{number}",
                "citations": [{"blockId": ids[number], "relevantSnippet": snippet}],
                "relationshipValidation": validation,
            }
            for number, snippet in enumerate(snippets)
        ],
    }
