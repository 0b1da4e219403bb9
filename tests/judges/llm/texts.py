"""Invented texts."""

from evaluators import Block
from evaluators.judges import Claim, Failure


def blocks(*texts):
    return [Block(id=f"b{number}", text=text) for number, text in enumerate(texts, 1)]


RULING = blocks(
    "The appeal is dismissed.",
    "The tenant shall pay EUR 1,200 in arrears.",
    "The landlord keeps the deposit.",
    "Each party bears its own costs.",
)
CLAIMS = [Claim(block.text, RULING) for block in RULING]


def long_ruling(paragraphs):
    """About 20 paragraphs to a page."""
    return blocks(
        *(
            f"The holder of parcel {n} shall keep the ditch along it clear of reeds, and answers to the "
            f"water board for any flooding of the neighbouring land that follows from neglect."
            for n in range(paragraphs)
        )
    )


def labels(results):
    return ["failure" if isinstance(result, Failure) else result.label for result in results]


def quoted(judgment, source):
    texts = {block.id: block.text for block in source}
    return [texts[span.block][span.start : span.end] for span in judgment.evidence]


def decision():
    """A citations input. The second teaching's quote is in block 3, and is cited to block 2."""
    ecli = "ECLI:BE:XX:2026:ARR.1"
    texts = [
        "Le bailleur qui conserve la garantie locative doit établir la réalité des dégâts qu'il invoque.",
        "Les parties ont été entendues à l'audience publique, après quoi la cause fut prise en délibéré.",
        "Le congé donné sans motif ne prend effet qu'à l'expiration du délai convenu entre les parties.",
    ]
    ids = [f"{ecli}:block-00{number}" for number in (1, 2, 3)]
    teachings = {"TEACH-1": (texts[0], ids[0]), "TEACH-2": (texts[2], ids[1])}
    provisions = {"provisionsValidated": 0, "provisionsNotFoundInCitations": []}
    decisions = {"decisionsValidated": 0, "decisionsNotFoundInCitations": []}
    totals = ["ProvisionsValidated", "ProvisionsNotFound", "DecisionsValidated", "DecisionsNotFound"]
    return {
        "ecli": ecli,
        "proceduralLanguage": "FR",
        "blocks": [{"blockId": id, "plainText": text} for id, text in zip(ids, texts, strict=True)],
        "legalTeachingsInput": [
            {"teachingId": id, "text": text, "courtVerbatim": text} for id, (text, _) in teachings.items()
        ],
        "citedProvisions": [],
        "citedDecisions": [],
        "extracted_output": {
            "legalTeachings": [
                {
                    "teachingId": id,
                    "citations": [{"blockId": block, "relevantSnippet": text}],
                    "relationshipValidation": provisions | decisions,
                }
                for id, (text, block) in teachings.items()
            ],
            "metadata": {
                "totalTeachings": 2,
                "citationStatistics": {
                    "totalCitations": 2,
                    "avgCitationsPerTeaching": 1,
                    "teachingsWithMinimalCitations": 2,
                    "teachingsWithNoCitations": 0,
                },
                "validationSummary": {f"total{name}": 0 for name in totals},
            },
        },
    }
