from datetime import date

import pytest

from evaluators.norms.guide import conclude, paragraphs
from tests.norms.interviewing import (
    CHATBOT,
    CV_BUYER,
    CV_RANKER,
    CV_SELLER,
    OWN_SYSTEM,
    SPAM_FILTER,
    TODAY,
    facts_of,
    guide,
    interview,
)

LITERACY, DISCLOSE, MARK = "art-04-literacy", "art-50-1-disclose-interaction", "art-50-2-mark-content"
DEPLOYER = {
    "art-26-deployer-duties",
    "art-26-04-input-data",
    "art-26-06-deployer-logs",
    "art-26-09-data-protection-assessment",
    "art-26-11-inform-people",
    "art-86-explanation",
}
PROVIDER = {
    "art-16-provider-duties",
    "art-16-e-provider-logs",
    "art-16-i-provider-registration",
    "art-72-post-market-monitoring",
    "art-73-serious-incidents",
}
DEVICE = f"{OWN_SYSTEM} supplied_to_others regulated_product third_party_assessment"
RESELLER = "ai_system based_in_eu acts_for_other_provider resells"
CUT_OFFS = [
    date(2026, 8, 1),
    date(2026, 8, 2),
    date(2027, 12, 1),
    date(2027, 12, 2),
    date(2028, 8, 1),
    date(2028, 8, 2),
]


def concluded(true, released=TODAY, as_of=TODAY, most=15):
    answers, screens = interview(facts_of(true, released), released)
    assert len(screens) <= most
    return conclude(guide(), answers, as_of)


def ids(conclusion, status):
    return {norm.id for norm in conclusion.having(status)}


def said(conclusion, topic):
    return " ".join(str(paragraph) for paragraph in paragraphs(conclusion) if paragraph.topic == topic)


def timing(conclusion, id):
    return next(norm.timing for norm in conclusion.norms if norm.id == id)


@pytest.mark.parametrize("released", CUT_OFFS)
@pytest.mark.parametrize(
    ("case", "role", "duties"), [(CV_BUYER, "deployer", DEPLOYER), (CV_SELLER, "provider", PROVIDER)]
)
def test_a_cv_ranker_is_high_risk_and_spared_if_released_before_december_2027(case, role, duties, released):
    conclusion = concluded(case, released, most=10)
    assert [one.id for one in conclusion.roles] == [role]
    assert (
        said(conclusion, "class")
        == "The system is high-risk as a listed use (Article 6(2); Annex III, point 4(a))."
    )
    assert ids(conclusion, "binds_now") == {LITERACY}
    assert not (conclusion.prohibited or conclusion.unknown or conclusion.disputed)
    if released < date(2027, 12, 2):
        assert (ids(conclusion, "spared"), ids(conclusion, "binds_from")) == (duties, set())
        assert "unless the system's design changes significantly on or after 2 December 2027" in said(
            conclusion, "spared"
        )
    else:
        assert (ids(conclusion, "spared"), ids(conclusion, "binds_from")) == (set(), duties)
        assert said(conclusion, "later").startswith("From 2 December 2027, the organisation must:")


@pytest.mark.parametrize("released", CUT_OFFS)
def test_a_spam_filter_needs_only_literacy(released):
    conclusion = concluded(SPAM_FILTER, released, most=10)
    assert [one.id for one in conclusion.classes] == ["minimal"]
    assert {norm.id for norm in conclusion.norms if norm.timing.status != "does_not_apply"} == {LITERACY}
    assert said(conclusion, "prohibited") == "On these answers nothing is prohibited."


@pytest.mark.parametrize("released", CUT_OFFS)
@pytest.mark.parametrize("sold", ["", "supplied_to_others"])
def test_a_chatbot_has_the_grace_for_marking_only_if_on_the_market_before_august_2026(released, sold):
    today = concluded(f"{CHATBOT} {sold}", released, most=10)
    assert [one.id for one in today.classes] == ["transparency"]
    assert ids(today, "binds_now") == {LITERACY, DISCLOSE, MARK}
    early = released < date(2026, 8, 2)
    october = concluded(f"{CHATBOT} {sold}", released, date(2026, 10, 1))
    assert ids(october, "binds_from") == ({MARK} if early and sold else set())
    assert bool(october.disputed) == (early and not sold)


@pytest.mark.parametrize(
    ("case", "released", "day"),
    [
        (f"{CV_SELLER} design_changes", date(2024, 5, 1), date(2027, 12, 2)),
        (f"{CV_SELLER} for_authorities", date(2027, 12, 1), date(2030, 8, 2)),
        (f"{CV_SELLER} for_authorities", date(2027, 12, 2), date(2027, 12, 2)),
        (DEVICE, date(2028, 8, 2), date(2028, 8, 2)),
        (f"{DEVICE} essential_services emergency profiling", date(2028, 8, 2), date(2027, 12, 2)),
    ],
)
def test_a_duty_binds_from_the_day_of_its_earliest_route(case, released, day):
    for as_of, status in [(day.replace(day=1), "binds_from"), (day, "binds_now")]:
        found = timing(concluded(case, released, as_of), "art-16-provider-duties")
        assert (found.status, found.binds_from) == (status, day)


def test_older_systems_are_told_what_would_end_their_grace():
    assert "on or after 2 August 2028" in said(concluded(DEVICE, date(2028, 8, 1)), "spared")
    assert said(concluded(f"{CV_SELLER} for_authorities"), "later").startswith(
        "From 2 August 2030, or sooner if the system's design changes significantly "
        "on or after 2 December 2027,"
    )
    unsure = facts_of(CV_SELLER, TODAY) | guide().keyed({"qp:listed_dates#design_changes": None})
    conclusion = conclude(guide(), unsure, TODAY)
    assert ids(conclusion, "spared") == PROVIDER
    assert "Has the system's design changed" in said(conclusion, "unknown")


@pytest.mark.parametrize(
    ("role", "duty"),
    [("", "art-24-distributor-duties"), ("imports", "art-23-importer-duties")],
)
def test_the_deadline_of_2030_binds_only_providers_and_deployers(role, duty):
    conclusion = concluded(f"{RESELLER} {role} {CV_RANKER} for_authorities")
    assert (ids(conclusion, "spared"), ids(conclusion, "binds_from")) == ({duty}, set())


def test_a_reseller_that_modifies_the_system_is_its_provider_only():
    case = f"{RESELLER} {CV_RANKER} altered substantially_modified released_in_eu"
    conclusion = concluded(case, date(2028, 1, 1))
    assert [one.id for one in conclusion.roles] == ["deemed_provider"]
    assert ids(conclusion, "binds_from") == PROVIDER


def test_a_public_water_utility_registers_its_system():
    case = f"{SPAM_FILTER} area_infrastructure significant_risk public_authority public_service"
    assert ids(concluded(case, date(2028, 1, 1)), "binds_from") == {
        "art-26-deployer-duties",
        "art-26-08-public-registration",
    }


@pytest.mark.parametrize(
    "case",
    [
        f"{RESELLER} scores_people disproportionate",
        f"{SPAM_FILTER} generates_content intimate_material intimate_foreseeable",
    ],
)
def test_a_banned_system_is_not_called_harmless_to_one_whom_the_ban_does_not_bind(case):
    conclusion = concluded(case)
    assert [one.id for one in conclusion.classes] == ["banned_kind"]
    assert not conclusion.prohibited


def test_a_ban_on_use_leaves_the_providers_high_risk_duties():
    live = "biometrics identifies_remotely real_time public_space for_law_enforcement significant_risk"
    conclusion = concluded(f"{OWN_SYSTEM} {live} controls_logs", date(2028, 1, 1))
    assert (ids(conclusion, "binds_from"), conclusion.prohibited) == (PROVIDER, [])


def test_an_older_border_system_is_told_that_annex_x_was_not_checked():
    assert "Annex X" in said(concluded(f"{SPAM_FILTER} migration entry_risk profiling"), "scope")
    assert "Annex X" not in said(concluded(CV_BUYER), "scope")


def test_the_new_bans_have_their_own_day():
    app = f"{OWN_SYSTEM} generates_content intimate_material intimate_intended"
    assert said(concluded(app), "prohibited").startswith("The following is prohibited now: Intimate material")
    assert "prohibited from 2 December 2026" in said(concluded(app, as_of=date(2026, 12, 1)), "prohibited")


@pytest.mark.parametrize(
    ("case", "words"),
    [
        (f"{OWN_SYSTEM} regulated_product self_assessment_option", "Article 43(3)"),
        (f"{OWN_SYSTEM} education grading significant_risk preparatory_task", "Article 6(3)"),
        (f"{SPAM_FILTER} emotions_otherwise work_or_school", "Article 5(1)(f)"),
    ],
)
def test_a_disputed_reading_is_marked_where_the_other_reading_would_change_the_result(case, words):
    assert words in concluded(case).disputed[0]


@pytest.mark.parametrize(
    ("size", "ban", "duty"),
    [
        ("sme", "lower", "lower"),
        ("smc", "higher", "lower"),
        ("", "higher", "higher"),
        ("public_body", "national", "national"),
    ],
)
def test_the_fines_ceiling_goes_by_size(size, ban, duty):
    conclusion = concluded(f"{CV_BUYER} biometrics infers_emotions work_or_school {size}")
    assert [(one.amount, one.percent, one.rule.id) for one in conclusion.ceilings[:2]] == [
        (35_000_000, 7, ban),
        (15_000_000, 3, duty),
    ]


def test_the_conclusion_is_short_and_repeats_nothing():
    found = paragraphs(concluded(f"{CV_BUYER} {CV_SELLER} uses_suppliers employer_use sme"))
    parts = [part for paragraph in found for part in (*paragraph.text.split(". "), *paragraph.points)]
    assert len(parts) == len(set(parts))
    assert sum(len(part.split()) for part in parts) < 600
    assert "Regulation (EU) 2026/1744" in found[-1].text
