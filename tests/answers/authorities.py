"""Invented authorities, laid out as real ones are, and a way to check a text against them."""

import evaluators
from evaluators.answers import EVALUATOR
from evaluators.evaluator import Hints
from evaluators.files import File

REGISTER = "The owner shall register the kiln with the competent authority within 30 days of purchase."
FEE = "The authority may charge a fee of EUR 75 for each entry in the register."
LOGBOOK = "The operator shall keep a logbook of every firing for five years."
REGULATION = f"""REGULATION (EU) 2031/417 OF THE EUROPEAN PARLIAMENT AND OF THE COUNCIL

of 3 March 2031

on the safety of pottery kilns and repealing Directive 2001/999/EC (Kiln Safety Regulation)

Whereas:

(1) Kilns that are badly ventilated endanger the neighbours of a workshop.

(2) A public register lets insurers learn where kilns stand.

HAVE ADOPTED THIS REGULATION:

Article 1

Registration

1. {REGISTER}

2. {FEE}

Article 2

Operation

1. {LOGBOOK}

2. The operator shall:

(a) inspect the chimney before each winter;

(b) store glazes in a locked cupboard.

Article 3

Penalties

Member States shall lay down penalties that are effective and dissuasive.
"""
REFUND = "The seller shall refund the price of cracked tiles within 14 days of the complaint."
DIRECTIVE = f"""DIRECTIVE 2029/12/EU OF THE EUROPEAN PARLIAMENT AND OF THE COUNCIL

of 9 May 2029

on the sale of ceramic tiles

Article 1

1. {REFUND}

2. The buyer shall return the tiles in their crate.

Article 2

This Directive is addressed to the Member States.
"""
PORTABLE = "A portable furnace is a kiln even where it is heated only by wood."
HOBBY = "The duty to register applies also to a kiln that is used as a hobby."
ARGUED = "a kiln on wheels is a vehicle and escapes the duty to register"
SMOKE = "Smoke that drifts over a boundary is damage for which the operator must pay compensation."


def judgment(number, date, parties, first, second):
    return f"""JUDGMENT OF THE COURT (Third Chamber)

{date}

In Case {number},

{parties[0]}

v

{parties[1]},

THE COURT (Third Chamber),

gives the following

Judgment

1 This request for a preliminary ruling concerns the interpretation of Article 1 of Regulation (EU) 2031/417.

### The dispute in the main proceedings

2 The applicant bought a furnace for its workshop and was fined for not registering it.

3 The applicant submits that {ARGUED}.

4 The referring court asks whether a furnace that stands in a garden must have a chimney of brick.

### Consideration of the questions referred

5 {first}

6 {second}

7 Since these proceedings are a step in the national action, the decision on costs is a matter for that court.

On those grounds, the Court (Third Chamber) hereby rules:

Article 1 of Regulation (EU) 2031/417 must be interpreted as covering every furnace for ceramics.
"""


RAKU = judgment("C‑901/32", "4 May 2033", ("Raku Works GmbH", "Kiln Office"), PORTABLE, HOBBY)
SLIP = judgment(
    "C‑902/32", "6 June 2034", ("Slipware Ltd", "Town of Claybury"), SMOKE, "Soot on laundry needs no expert."
)
FRIST = "Der Betreiber muss den Brennofen binnen drei Wochen bei der Behörde anmelden."
STATUTE = f"""# Brennofengesetz (BrOfG)

## § 1 Anmeldung

(1) {FRIST}

(2) Die Behörde führt ein öffentliches Verzeichnis der angemeldeten Öfen.

## § 2 Gebühren

Die Behörde erhebt für jede Eintragung eine Gebühr von 40 Euro.
"""
DELAY = "A delay of nine years in licensing a workshop is not a reasonable time."
STRASBOURG = f"""FIRST SECTION

CASE OF GLAZE COOPERATIVE v. RURITANIA

(Application no. 99514/31)

JUDGMENT

THE FACTS

1. The applicant is a cooperative of potters.

2. It applied for a licence and waited.

THE LAW

3. {DELAY}

4. There has accordingly been a violation.
"""
WARRANTY = "A warranty against cracking does not cover a pot that was dropped."
AMERICAN = f"""Bisque Supply Co. v. Wheelhouse Inc.

998 F.3d 441 (9th Cir. 2031)

*441 The buyer ordered two hundred pots and sued when some of them broke.

*447 We turn to the contract. {WARRANTY}
"""
ALL = {
    "a.txt": REGULATION,
    "b.txt": DIRECTIVE,
    "c.md": RAKU,
    "d.md": SLIP,
    "e.md": STATUTE,
    "f.txt": STRASBOURG,
    "g.txt": AMERICAN,
}
CONTEXTS = [REGISTER, FEE, {"id": "log-7", "title": "Kiln rules, Art. 2(1)", "text": LOGBOOK}]


def answered(text, contexts=CONTEXTS, question="", **options):
    record = {"id": "a", "question": question, "answer": text, "contexts": contexts}
    return evaluators.evaluate(record, **options)


def memo(text, sources=ALL):
    files = [File.holding(name, c if isinstance(c, bytes) else c.encode()) for name, c in sources.items()]
    [bundle] = EVALUATOR.gather(
        [File.holding("memo.md", text.encode())], Hints(kind="answers", sources=files)
    )
    return bundle.data


def checked(text, sources=ALL, **options):
    return evaluators.evaluate(memo(text, sources), kind="answers", **options)


def citing(sentence, citation):
    return f"{sentence[:-1]} ({citation})."


def checks(item):
    return [finding.check for finding in item.findings if finding.flags]
