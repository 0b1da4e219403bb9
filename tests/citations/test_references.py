import json
import re

import pytest

from evaluators.citations.checks.case_law import find_decision
from evaluators.citations.checks.provisions import find_provision
from evaluators.citations.model import CitedDecision, Provision
from tests.citations.building import FACTS, RULE, block, extraction, findings


def names(number, text, act=""):
    provision = Provision(internalProvisionId="A", provisionNumber=number, parentActName=act)
    return find_provision(provision, text) is not None


def mentions(text, **fields):
    return find_decision(CitedDecision(internalDecisionId="D", **fields), text) is not None


@pytest.mark.parametrize(
    ("number", "text"),
    [
        ("article 31", "l'art.31, § 2"),
        ("31", "Artikel\n31 van de wet"),
        ("article 1er", "de l'article 1 du décret"),
        ("article 1", "l'article premier"),
        ("article 15bis", "art. 15 bis"),
        ("article 1369*bis*/1", "l'article 1369bis/1, § 3"),
        ("article 11", "les articles 10, 11 et 191"),
        ("article 47", "les articles 6 de la Convention et 47 de la Charte"),
        ("article 15", "les articles 14, § 1er, alinéa 2, et 15"),
        ("artikel 17", "art. 16 en 17"),
        ("article 12", "les articles 10 à 14"),
        ("artikel 795", "de artikelen 794 tot en met 796"),
        ("artikel 795", "artikelen 794-796"),
        ("article 1675/4", "les articles 1675/2 à 1675/9"),
        ("article 6.1", "l'article 6, § 1er"),
        ("artikel 6.1.c", "artikel 6, lid 1, onder c)"),
        ("article 6, paragraphe 1", "l'article 6.1"),
        ("artikel XII.25, § 7", "art. XII.25"),
        ("considérant 20", "les considérants 19 et 20"),
        ("artikel 5", "artikel 5 ter zake"),
    ],
)
def test_a_provision_is_found_however_it_is_spelled(number, text):
    assert names(number, text)


@pytest.mark.parametrize(
    ("number", "text"),
    [
        *[
            ("article 31", f"l'article {other} du code")
            for other in ("310", "131", "31bis", "31 bis", "31/1")
        ],
        ("article 31bis", "l'article 31"),
        ("article 31", "le 31 mai, en vertu de l'article 4"),
        ("article 31", "les articles 4 et 5 des lois du 2 mai et 31 mai 2001"),
        ("article 2", "les articles 14, alinéas 1 et 2, et 15"),
        ("artikel 9", "de artikelen 2, 9° en 16"),
        ("artikel 2", "artikel 21, 2de lid"),
        ("artikel 577", "artikel 577-2"),
        ("article 6.1", "l'article 6.3"),
        ("artikel 5.58", "artikel 5"),
        ("artikel XII.25", "artikel XI.25"),
        ("considérant 20", "l'article 20"),
        ("", "l'article 20"),
    ],
)
def test_a_near_miss_is_another_provision(number, text):
    assert not names(number, text)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Cass., 1er mars 2019, inédit", True),
        ("het Hof van Cassatie op 1 maart 2019", True),
        ("Cass. 01.03.2019", True),
        ("Par son arrêt du 1er mars 2019, la Cour a jugé", True),
        ("rôle C. 18.0042 F", True),
        ("ECLI:BE:DEMO:2019:ARR.1", True),
        ("ECLI:BE:DEMO:2019:ARR.12", False),
        ("Cass., 11 mars 2019, C.18.0043.F", False),
        ("la cour d'appel, le 1er mars 2019", False),
        ("Cass., appliquant la loi du 1er mars 2019", False),
    ],
)
def test_a_decision_is_found_by_ecli_number_or_court_and_date(text, found):
    fields = {"date": "2019-03-01", "caseNumber": "C.18.0042.F", "ecli": "ECLI:BE:DEMO:2019:ARR.1"}
    assert mentions(text, courtName="Cour de cassation", **fields) == found


def test_every_real_spelling_is_found_and_no_longer_number_is(corpus):
    spellings = json.loads((corpus / "citations" / "reference-spellings.json").read_text(encoding="utf-8"))
    assert spellings["provisionNumbers"] and spellings["caseNumbers"]
    for number in spellings["provisionNumbers"]:
        assert names(number, f"zie {number} hier"), number
        if head := re.match(r"(?i)(art\S+) (\S*?\d+)", number):
            assert not names(number, number.replace(head[0], f"{head[0]}0")), number
            rest = number.removeprefix(head[1])
            is_point = rest.startswith(f" {head[2]}°")  # In a list, 24° is a point of the article before.
            assert names(number, f"ARTICLES 9999 et{rest}") != is_point, number
    for number in spellings["caseNumbers"]:
        assert mentions(f"(zie {number}, hier)", caseNumber=number), number
        assert not mentions(re.sub(r"\d+", r"\g<0>0", number), caseNumber=number), number


def test_a_provision_in_the_preamble_only_is_said_to_be_there():
    rule = RULE.replace("31", "310")
    (finding,) = findings(extraction(["Vu l'article 31 du Code fictif ;", rule], [(2, rule)]))
    assert (finding.check, finding.severity, finding.suggestion) == ("provision_not_found", "low", block(1))
    assert "only in the “Vu” part" in finding.message


def test_a_footnote_mark_is_no_part_of_the_number():
    data = extraction(cites=[(2, RULE[19:])])
    html = RULE.replace("31", "31<sup>4</sup>")
    data["transformedHtml"] = f'<p data-id="{block(1)}">{FACTS}</p><p data-id="{block(2)}">{html}</p>'
    assert findings(data) == []


def test_a_link_to_nothing_is_its_own_finding():
    assert [f.check for f in findings(extraction(relatedCitedDecisionsId=["DEC-7"]))] == ["link_unknown"]
