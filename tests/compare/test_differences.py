# ruff: noqa: E501
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.compare.differences import differences
from evaluators.text.modals import modals, negations


def rows(table):
    return [tuple(cell.strip() for cell in line.split("|")) for line in table.strip().splitlines()]


FAITHFUL = """
en | The bank shall reply within thirty (30) days. | The bank must reply within 30 days.
en | The bank shall reply within 30 days. | Within thirty calendar days, the bank is required to reply.
en | The bank shall reply within 30 days. | A reply must be sent no later than 30 days.
en | Logs shall be kept for twelve months. | Logs must be kept for one year.
en | Logs shall be kept for a year. | Logs must be kept for 12 months.
en | The plan shall be reviewed annually. | The plan must be reviewed once a year.
en | The fine shall not exceed EUR 1 500 000. | The fine must be at most €1.5 million.
en | The error rate shall not be more than 2 per cent. | The error rate must be no more than 2%.
en | Owners of 25 percent or more shall be named. | Owners of at least 25% must be named.
en | Staff shall not share passwords. | Staff are prohibited from sharing passwords.
en | No employee shall share passwords. | Employees must not share passwords.
en | Staff shall not share passwords. | Passwords must never be shared by staff.
en | Tickets may only be sold to adults. | Tickets must be sold to adults alone.
en | The rule applies from 2 August 2026. | From August 2, 2026, the rule applies.
en | Ships shall pay unless they are exempt. | Ships must pay if they are not exempt.
en | Ships shall pay, except in a storm. | Unless in a storm, ships must pay.
en | Ships shall pay dues. Pilots may not board at night. | Ships must pay dues.
en | The owner shall file a plan and may amend it. | The owner may amend the plan.
en | The owner shall file a plan and shall not amend it. | The owner must file a plan.
en | A six-month pause shall follow. | A pause of 6 months must follow.
en | Ships shall pay within 30 days and trucks within 60 days. | Trucks must pay within 60 days, ships within 30 days.
en | The system must reject a form that is not signed by its owner. | A form must be signed by its owner.
en | Ships shall pay within 5 days after arrival. | Under Article 9, ships must pay within five days of arrival.
fr | Le port doit répondre dans les trente (30) jours. | Le port est tenu de répondre dans un délai de 30 jours.
fr | Le pilote ne peut pas monter à bord. | Il est interdit au pilote de monter à bord.
fr | Nul ne peut fumer sur le quai. | Il est interdit de fumer sur le quai.
fr | La caution doit être de 2 500,50 euros. | La caution doit être de 2.500,50 €.
nl | De haven moet binnen vierentwintig uur antwoorden. | De haven dient binnen 24 uur te antwoorden.
nl | De loods mag het schip niet verlaten. | Het is de loods verboden het schip te verlaten.
nl | De loods mag het schip niet verlaten. | Het schip mag niet door de loods worden verlaten.
"""
CHANGED = """
en | figure | The bank shall reply within thirty (30) days. | The bank must reply within 60 days.
en | figure | The bank shall reply within thirty (30) days. | The bank shall reply within thirty (60) days.
en | figure | The bank shall reply within 5 business days. | The bank must reply within 5 days.
en | figure | The bank shall reply within one month. | The bank must reply within 30 days.
en | figure | The plan shall be reviewed annually. | The plan must be reviewed quarterly.
en | figure | The fine shall be EUR 5 000. | The fine must be $5,000.
en | figure | The fine shall be 15 million euros. | The fine must be 15 billion euros.
en | figure | Reports are due by 31 March each year. | Reports are due by 31 May each year.
en | figure | The bank shall reply. | The bank must reply within 10 days.
en | figure | Two officers shall sign the form. | Three officers must sign the form.
en | figure | Fees under Article 10 shall be paid. | Fees under Article 12 must be paid.
en | figure | Ships shall pay dues within 30 days and trucks pay tolls within 60 days. | Ships shall pay dues within 60 days and trucks pay tolls within 60 days.
en | figure | Ships shall pay dues within 30 days and trucks pay tolls within 60 days. | Ships shall pay dues within 60 days and trucks pay tolls within 30 days.
en | figure | Ships shall pay within 30 days and trucks within 60 days. | Ships must pay within 60 days.
en | modality | The port may inspect ships. | The port is required to inspect ships.
en | modality | The port may inspect ships. | Ships must be inspected by the port.
en | modality | The owner shall file a plan and may amend it. | The owner must file a plan and must amend it.
en | modality | The port may require a deposit. | The port shall require a deposit.
en | negation | Staff shall not share passwords. | Staff may share passwords.
en | negation | Staff shall not share passwords. | Passwords must be shared by staff.
en | negation | No employee shall share passwords. | An employee shall share passwords.
en | negation | Smoking on the quay is prohibited. | Smoking on the quay is permitted.
en | negation | Ships that are not insured shall leave. | Ships that are insured must leave.
en | negation | Ships shall pay dues. | Ships are not required to pay dues.
en | condition | Ships shall pay dues, unless they seek shelter. | Ships must pay dues.
en | condition | Except in a storm, ships shall pay dues. | Ships must pay dues.
en | condition | Ships shall pay dues. | Ships must pay dues, except on Sundays.
en | bound | Logs shall be kept for at least six months. | Logs must be kept for no more than six months.
en | bound | The fine shall not exceed 2% of turnover. | The fine must exceed 2% of turnover.
en | bound | Ships shall pay before departure. | Ships must pay after departure.
fr | figure | Le port doit répondre dans les dix jours ouvrables. | Le port doit répondre dans les dix jours.
fr | modality | Le port peut inspecter le navire. | Le port est tenu d'inspecter le navire.
fr | modality | Le port informe le pilote. | Le port peut informer le pilote.
fr | modality | Le port peut informer le pilote. | Le port informe le pilote.
fr | negation | Le pilote ne peut pas monter à bord. | Le pilote peut monter à bord.
fr | bound | La suspension dure six mois au maximum. | La suspension dure six mois au minimum.
nl | modality | De haven kan het schip keuren. | De haven dient het schip te keuren.
nl | negation | De loods mag het schip niet verlaten. | De loods mag het schip verlaten.
"""


@pytest.mark.parametrize(("language", "source", "output"), rows(FAITHFUL))
def test_a_faithful_rewording_changes_nothing(language, source, output):
    assert differences(output, source, language) == []


@pytest.mark.parametrize(("language", "kind", "source", "output"), rows(CHANGED))
def test_a_change_is_found_as_its_kind(language, kind, source, output):
    assert {difference.kind for difference in differences(output, source, language)} == {kind}


def test_a_figure_may_come_from_around_the_passage_unless_it_replaces_one():
    around = "The term is 10 days. Ships shall pay in the term. Trucks shall pay in 3 days."
    assert differences("Ships must pay in 10 days.", "Ships shall pay in the term.", "en", around) == []
    assert differences("Trucks must pay in 10 days.", "Trucks shall pay in 3 days.", "en", around) != []


@pytest.mark.parametrize(
    ("language", "text", "forces", "denials"),
    [
        ("en", "By 2 May 2027 it may sell, no later than noon.", ["may"], []),
        ("en", "No bank shall be required to file.", ["may"], ["No"]),
        ("en", "It shall not require a fee.", ["prohibited"], ["not"]),
        (
            "en",
            "It shall be entitled to a fee, and shall be prohibited from lending.",
            ["may", "prohibited"],
            [],
        ),
        ("fr", "Il ne peut vendre que du pain.", ["may"], []),
        ("fr", "Il n'est pas tenu de payer.", ["may"], ["pas"]),
        ("nl", "De bank mag de gegevens niet delen.", ["prohibited"], ["niet"]),
    ],
)
def test_modals_and_denials(language, text, forces, denials):
    assert [modal.force for modal in modals(text, language)] == forces
    assert [text[start:end] for start, end in negations(text, language)] == denials


VOCABULARY = "shall may not no unless ships pay dues within at least 30 thirty (30) days % , . only after €5"


@given(
    st.lists(st.sampled_from(VOCABULARY.split()), max_size=14).map(" ".join),
    st.sampled_from(["en", "fr", "nl", "de"]),
)
def test_a_text_never_differs_from_itself(text, language):
    assert differences(text, text, language) == []
