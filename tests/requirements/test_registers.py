import json
import random
from importlib.util import find_spec

import pytest

from evaluators import InputError, evaluate
from evaluators.files.provisions import place_name
from evaluators.requirements.law.cells import read_cell
from tests.intake.uploads import brought, file
from tests.requirements.making import gather
from tests.requirements.registers import HEADER, LAW, LOG, NOTIFY, PILOT, checked, flags, row, table


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ("Art. 13(1), 14(1) GDPR", "Article 13(1) GDPR; Article 14(1) GDPR"),
        ("GDPR Art. 5, AI Act Art. 10", "Article 5 GDPR; Article 10 AI Act"),
        ("Art. 5 GDPR; Art. 10 AI Act", "Article 5 GDPR; Article 10 AI Act"),
        ("12(3); 12(4)", "Article 12(3); Article 12(4)"),
        ("Art. 33(1); (3)", "Article 33(1); Article 33(3)"),
        ("Art.\xa09(2)\nArt 9 (3)", "Article 9(2); Article 9(3)"),
        ("Article 28(3)(a) of Regulation (EU) 2016/679", "Article 28(3)(a) Regulation (EU) 2016/679"),
        ("Art. 32 Security of processing", "Article 32"),
        ("article 33, paragraphe 1, du RGPD", "Article 33(1) RGPD"),
        ("artikel 5, eerste lid, onder b AVG", "Article 5(1)(b) AVG"),
        ("§ 5 Abs. 1, 2 ArbZG", "§ 5(1) ArbZG; § 5(2) ArbZG"),
        ("Art. 13 i.V.m. Art. 12 DSGVO", "Article 13 DSGVO; Article 12 DSGVO"),
        ("§ 5 I, II ArbZG; § 7 IV 2 SGB IX", "§ 5(1) ArbZG; § 5(2) ArbZG; § 7(4) SGB IX"),
        ("Art. 6 I lit. f DSGVO", "Article 6(1)(f) DSGVO"),
        ("page 4", ""),
    ],
)
def test_references_as_people_type_them(cell, meant):
    found = (f"{place_name(one.reference.place)} {one.act or ''}".strip() for one in read_cell(cell))
    assert "; ".join(found) == meant


def test_any_cell_is_read_without_an_error():
    pieces = [
        "Art.",
        "§",
        "§§",
        "1",
        "2(1)",
        "(a)",
        "lid",
        "Abs.",
        "and",
        "HSR",
        "2031/77",
        "Annex",
        *",;/-()\n&.",
    ]
    chance = random.Random(0)
    cells = [
        chance.choice(["", " "]).join(chance.choices(pieces, k=chance.randint(1, 8))) for _ in range(400)
    ]
    report = checked(*(row(f"R{n}", cell, f"Crew{n} must clean deck{n}.") for n, cell in enumerate(cells)))
    assert not any(item.status == "passed" for item in report.items)


def test_a_row_is_judged_against_its_provision():
    report = checked(
        row("same", "Art. 1(1) HSR", NOTIFY),
        row("figure", "1(2)", "Keep the spill log for 3 years."),
        row("free", "Article 2(2)", "Put every box on the scales first.", "Shipper"),
        row("lead-in", "Art. 2(1)(a)", "The shipper may load leaking drums.", "Shipper"),
    )
    same, figure, free, lead_in = report.items[:4]
    assert (same.status, free.status) == ("passed", "unassessed")
    assert flags(figure) == {"number_changed": "Keep the spill log for 5 years."}
    assert set(flags(lead_in)) <= {"modality_changed", "negation_changed"} and lead_in.status == "flagged"
    assert same.details["kept"] == {"Owner": "Legal", "Review date": "2027-03-31"}
    assert report.native["testability_issues"] == [] and report.status == "flagged"


@pytest.mark.parametrize(
    ("reference", "text", "found"),
    [
        ("Art. 99(9)", PILOT, {"reference_not_found": "Article 3"}),
        ("Art. 1(7)", "Crews must wear hats.", {"reference_not_found": None}),
        ("Art. 1(1)", PILOT, {"reference_elsewhere": "Article 3"}),
        ("Art. 1(1)", LOG, {"reference_elsewhere": "Article 1(2)"}),
        ("Art. 1(1)", "Crews must wear hats.", {}),
        ("Art. 1(2); Art. 3", PILOT, {}),
        ("Art. 1/3", PILOT, {}),
        ("Art. 1-1", NOTIFY, {}),
    ],
)
def test_a_wrong_reference_is_flagged_with_the_right_one_where_that_is_plain(reference, text, found):
    assert flags(checked(row("R", reference, text)).items[0]) == found


@pytest.mark.parametrize("reference", ["Art. 99 GDPR", "Article 3 of Directive 2029/12", "Internal policy"])
def test_what_the_source_cannot_show_is_not_checked(reference):
    item = checked(row("R", reference, "Erase personal data after 30 days."), row("S", "3", PILOT)).items[0]
    assert item.status == "unassessed" and item.details["why_unchecked"]


def test_a_quote_must_stand_where_its_reference_says():
    header = ["Ref", "Obligation", "Legal text", "Article"]
    quote = LOG.replace("must", "shall")
    found = [
        flags(checked(["R", LOG, quote, place], header=header).items[0])
        for place in ("1(2)", "1", "3", "9(9)")
    ]
    assert found == [{}, {}, {"reference_elsewhere": "Article 1(2)"}, {"reference_not_found": "Article 1(2)"}]


@pytest.mark.parametrize(
    ("addressee", "suggested"),
    [
        ("Shippers", "Carrier"),
        ("Harbour authority", "Carrier"),
        ("Carrier / Shipper", None),
        ("All staff", None),
        ("Fleet operations", None),
    ],
)
def test_an_addressee_is_flagged_only_if_the_provision_plainly_binds_another(addressee, suggested):
    assert flags(checked(row("R", "1(1)", NOTIFY, addressee)).items[0]).get("addressee_changed") == suggested


@pytest.mark.parametrize(
    ("header", "law", "wrong"),
    [
        (
            "N°;Article;Obligation;S'applique à",
            "Article 1\n\nLe transporteur informe l'expéditeur de tout retard.\n\n"
            "Article 2\n\nL'expéditeur pèse chaque conteneur avant le chargement.",
            "Expéditeur",
        ),
        (
            "Nr;Artikel;Verplichting;Van toepassing op",
            "Artikel 1\n\nDe vervoerder meldt elke vertraging aan de afzender.\n\n"
            "Artikel 2\n\nDe afzender weegt elke container voor het laden.",
            "Afzender",
        ),
        (
            "Nr.;Fundstelle;Pflicht;Adressat",
            "§ 1\n\nDer Frachtführer muss dem Absender jede Verspätung melden.\n\n"
            "§ 2\n\nDer Absender muss jeden Container vor dem Verladen wiegen.",
            "Absender",
        ),
    ],
    ids=["fr", "nl", "de"],
)
def test_headers_and_addressees_in_other_languages(header, law, wrong):
    one, first, two, second = law.split("\n\n")
    report = checked(["A", one, first, wrong], ["B", two, second, wrong], header=header.split(";"), law=law)
    assert [(item.id, item.status, list(flags(item))) for item in report.items] == [
        ("A", "flagged", ["addressee_changed"]),
        ("B", "passed", []),
    ]


@pytest.mark.parametrize(
    "provision",
    [
        "Member States shall ensure that breaks are granted.",
        "Workers shall have a break of 30 minutes.",
        "Providers of ferries who are employers shall grant breaks, and the employer shall record them.",
        "Providers of employer services shall grant breaks.",
        "The shipper shall be told of each break.",
    ],
)
def test_a_provision_may_bind_someone_whom_its_subject_does_not_name(provision):
    law = f"Article 1\n\n{provision}\n\nArticle 2\n\nThe employer shall keep a roster."
    assert flags(checked(row("R", "1", "Give breaks.", "Employer"), law=law).items[0]) == {}


def test_a_later_duty_without_a_subject_is_that_of_the_first_party():
    def found(later):
        law = LAW.replace("for 5 years.", f"for 5 years. {later}")
        return list(flags(checked(row("R", "1(2)", LOG, "Shipper"), law=law).items[0]))

    assert found("It shall be signed each month.") == ["addressee_changed"]
    assert found("It shall be signed by the shipper.") == []


def test_coverage_defaults_to_the_articles_cited_and_the_addressees_named():
    (bundle,) = gather(table([row("R", "Art. 1(1)", NOTIFY)]), file("law.md", LAW))

    def uncovered(**scope):
        report = evaluate(json.loads(json.dumps(bundle.data)), settings={"eval": {"scope": scope}})
        return report, [item.id for item in report.items[1:]]

    report, missed = uncovered()
    assert missed == ["Article 1(2)"] and report.metrics["coverage"] == 1 / 2
    assert "the one article that the register cites" in report.native["coverage_scope"]
    assert [(e["label"], e["rows"], e["counts"]) for e in report.native["law_map"]] == [
        ("Article 1(1)", ["R"], True),
        ("Article 1(2)", [], True),
        ("Article 1(3)", [], False),
    ]
    assert uncovered(articles="all")[1] == ["Article 1(2)", "Article 3"]
    assert uncovered(articles=["2-4"], addressees="shippers")[1] == ["Article 2(1)", "Article 2(2)"]
    assert uncovered(addressees=["Carrier", "Third parties"])[1] == ["Article 1(2)"]
    assert uncovered(addressees="all")[1] == ["Article 1(2)", "Article 1(3)"]
    with pytest.raises(InputError, match="the source has no provision '9'"):
        uncovered(articles=[9])


def test_a_legal_figure_is_checked_and_a_planning_date_is_not():
    header = [*HEADER, "Time limit", "Deadline"]
    (finding,) = (
        checked([*row("R", "1(1)", NOTIFY), "8 hours", "2027-01-31"], header=header).items[0].findings
    )
    assert finding.message == "Its time limit is “8 hours”, where its provision says “4 hours”."


def test_without_its_law_a_register_is_not_checked():
    (report,), _ = brought(table([["Part 1"], row("R", "1(1)", NOTIFY)]))
    assert [(item.status, flags(item)) for item in report.items] == [("unassessed", {})]


def test_a_law_without_numbers_gives_no_flags_and_no_coverage():
    report = checked(row("R", "1(1)", NOTIFY), law="The carrier shall report spills.")
    assert ([item.status for item in report.items], report.metrics["coverage"]) == (["unassessed"], None)


def test_of_several_laws_the_one_that_its_references_fit_is_taken():
    other = file("a.md", "Article 1\n\n1. Bakers shall weigh loaves.\n2. Bakers shall sweep floors.")
    (bundle,) = gather(table([row("R", "1(2)", "Keep a written spill log.")]), other, file("b.md", LAW))
    assert [one.name for one in bundle.files] == ["register.csv", "b.md"]


def test_id_text_and_quote_are_a_requirement_and_no_chunk():
    rows = table([["R1", LOG.replace("5", "9"), LOG.replace("must", "shall")]], ["id", "text", "quote"])
    for hints in ({}, {"kind": "requirements"}):
        (report,), _ = brought(rows, file("law.md", LAW), **hints)
        assert list(flags(report.items[0])) == ["number_changed"]


def test_bookkeeping_leaves_a_fingerprint_alone_and_a_reference_does_not():
    def fingerprint(reference, owner):
        return checked(["R", reference, NOTIFY, "Carrier", owner, ""]).items[0].fingerprint

    assert fingerprint("1(1)", "Legal") == fingerprint("1(1)", "Fleet") != fingerprint("3", "Legal")


def under_rules(rows, law=LAW, **settings):
    (bundle,) = gather(table(rows), file("law.md", law))
    return evaluate(bundle.data, settings=settings)


def test_with_the_check_off_the_map_still_counts_a_duty_and_names_no_item():
    report = under_rules([row("R", "1(1)", NOTIFY)], checks={"chunk_uncovered": "off"})
    assert [item.id for item in report.items] == ["R"] and report.metrics["coverage"] == 1 / 2
    assert [entry["item"] for entry in report.native["law_map"]] == [None, None, None]


def test_house_terms_hold_in_a_rows_words_its_addressee_and_its_act():
    rows = [
        row("words", "Art. 1(1) PortReg", NOTIFY.replace("harbour authority", "HA"), "Acme"),
        row("party", "Art. 2(2)", "The shipper must weigh each container before loading.", "Acme"),
        row("place", "Art. 2(2)", "Acme must engage an LP for VEIBs at night.", "Acme"),
    ]
    terms = {"HA": "harbour authority", "Acme": "the carrier", "PortReg": "Harbour Safety Regulation"}
    terms |= {"LP": "licensed pilot", "VEIB": "vessels entering the inner basin"}
    plain, report = under_rules(rows), under_rules(rows, glossary=terms)
    assert [item.status for item in plain.items[:3]] == ["unassessed", "passed", "unassessed"]
    assert [(item.status, flags(item)) for item in report.items[:3]] == [
        ("passed", {}),
        ("flagged", {"addressee_changed": "Shipper"}),
        ("flagged", {"reference_elsewhere": "Article 3"}),
    ]
    assert "that it names (The carrier)" in report.native["coverage_scope"]


def test_a_duty_without_a_subject_counts_for_the_party_in_its_condition():
    later = "4. Where the carrier refuses an inspection, it shall give reasons.\n5. It shall be free.\n\n"
    report = under_rules([row("R", "1(1)", NOTIFY)], LAW.replace("\n## Article 2", f"{later}## Article 2"))
    assert [item.id for item in report.items[1:]] == ["Article 1(2)", "Article 1(4)"]
    assert report.native["law_map"][-1]["binds"] == ["harbour authority"]


def test_one_row_that_shares_words_does_not_make_a_second_name_the_laws():
    rows = row("ours", "Art. 3 HSR", PILOT), row("theirs", "Art. 1(2) RSA", LOG)
    assert [item.status for item in checked(*rows).items[:2]] == ["passed", "unassessed"]


def test_a_register_whose_references_are_still_to_be_filled_in_is_read():
    assert flags(checked(row("R", "", LOG)).items[0]).keys() == {"quote_missing"}


@pytest.mark.parametrize(
    ("addressee", "why"),
    [
        ("Carriers", None),
        ("Carriers other than small ferries", None),
        ("Fleet operations", None),
        ("Small ferries", "whom the provision seems to leave out"),
        ("Manufacturers", "who may not be the provision's “carriers”"),
    ],
)
def test_a_row_is_not_backed_where_it_may_apply_to_the_wrong_party(addressee, why):
    duty = "Carriers other than small ferries shall keep a written log of spills."
    law = f"Article 1\n\n{duty}\n\nArticle 2\n\nThe shipper shall name the manufacturer of each drum."
    [item] = checked(row("R", "1", duty, addressee), law=law).items
    assert item.status == ("unassessed" if why else "passed")
    assert not why or why in item.details["why_unchecked"]


@pytest.mark.skipif(not find_spec("torch"), reason="the local extra is not installed")
def test_the_local_judge_backs_a_terse_row_on_a_short_provision_of_a_long_law():
    law = LAW + "".join(
        f"\n## Article {n}\n\nBerth {n} is kept for {'fishing boats and ' * 8}tugs.\n" for n in range(5, 65)
    )
    rows = [
        row("terse", "Art. 3", "Hire a licensed pilot before taking a ship into the inner basin at night."),
        row("wrong", "Art. 2(2)", "Weighing containers before they go on board is optional.", "Shipper"),
    ]
    (bundle,) = gather(table(rows), file("law.md", law))
    assert [item.status for item in evaluate(bundle.data, judge="local").items[:2]] == ["passed", "flagged"]


def test_a_close_rival_in_the_cited_article_is_suggested_before_a_long_provision(corpus):
    text = (
        "Anonymise personal data before giving it to a public body; "
        "if the request cannot be met without personal data, pseudonymise instead."
    )
    law = file("law.xhtml", (corpus / "law" / "data-act.en.xhtml").read_bytes())
    (report,), _ = brought(table([row("R", "Art. 18(1)", text, "Data holders")]), law)
    assert flags(report.items[0]) == {"reference_elsewhere": "Article 18(4)"}
