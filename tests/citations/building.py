"""Small invented inputs, sound unless a test says otherwise."""

import evaluators

ECLI = "ECLI:BE:DEMO:2026:ARR.9"
RULE = (
    "Selon l'article 31 du Code fictif, le bailleur ne peut pas résilier le bail sans un préavis de 30 jours "
    "notifié par écrit au preneur."
)
FACTS = "Les lieux loués consistent en un atelier de reliure et sa cave, occupés depuis le printemps."
COSTS = "Chacune des parties succombant sur quelque chef, les frais de l'instance sont partagés par moitié."
TEACHING = "Le bailleur qui veut résilier le bail doit notifier au preneur un préavis écrit."


def block(number):
    return f"{ECLI}:block-{number:03}"


def extraction(texts=(FACTS, RULE, COSTS), cites=((2, RULE),), teachings=1, **teaching):
    """Each teaching is the same and cites the same. A text that starts with "# " is a heading."""
    links = {"relatedCitedProvisionsId": ["ART-1"], "relatedCitedDecisionsId": []} | teaching
    provisions, decisions = len(links["relatedCitedProvisionsId"]), len(links["relatedCitedDecisionsId"])
    names = [f"T{number}" for number in range(1, teachings + 1)]
    return {
        "ecli": ECLI,
        "proceduralLanguage": "FR",
        "blocks": [
            {
                "blockId": block(n),
                "plainText": text.removeprefix("# "),
                "elementType": "h2" if text[0] == "#" else "p",
            }
            for n, text in enumerate(texts, 1)
        ],
        "legalTeachingsInput": [
            {"teachingId": name, "text": TEACHING, "courtVerbatim": RULE, **links} for name in names
        ],
        "citedProvisions": [
            {"internalProvisionId": "ART-1", "provisionNumber": "article 31", "parentActName": "Code fictif"}
        ],
        "citedDecisions": [],
        "extracted_output": {
            "legalTeachings": [
                {
                    "teachingId": name,
                    "citations": [{"blockId": block(n), "relevantSnippet": quote} for n, quote in cites],
                    "relationshipValidation": {
                        "provisionsValidated": provisions,
                        "provisionsNotFoundInCitations": [],
                        "decisionsValidated": decisions,
                        "decisionsNotFoundInCitations": [],
                    },
                }
                for name in names
            ],
            "metadata": {
                "totalTeachings": teachings,
                "citationStatistics": {
                    "totalCitations": teachings * len(cites),
                    "avgCitationsPerTeaching": len(cites) if teachings else 0,
                    "teachingsWithMinimalCitations": teachings if len(cites) in (1, 2) else 0,
                    "teachingsWithNoCitations": 0 if cites else teachings,
                },
                "validationSummary": {
                    "totalProvisionsValidated": teachings * provisions,
                    "totalProvisionsNotFound": 0,
                    "totalDecisionsValidated": teachings * decisions,
                    "totalDecisionsNotFound": 0,
                },
            },
        },
    }


def entry(data, index=0):
    return data["extracted_output"]["legalTeachings"][index]


def findings(data, check=None, **options):
    report = evaluators.evaluate(data, **options)
    return [f for item in report.items for f in item.findings if check in (None, f.check)]


def marked(report, role):
    texts = {block.id: block.text for block in report.documents[0].blocks}
    spans = [mark.span for item in report.items for mark in item.marks if mark.role == role]
    return [texts[span.block][span.start : span.end] for span in spans]
