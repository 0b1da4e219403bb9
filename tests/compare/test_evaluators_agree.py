# ruff: noqa: E501
"""One table of invented sentences gives the same answer as a summary and as a requirement."""

import pytest

import evaluators
from evaluators.compare.difference import CHECKS
from evaluators.registry import EVALUATORS

TABLE = """
en | negation_changed | The bank shall hold capital of at least EUR 5 million. | The bank shall hold capital of at most EUR 5 million.
en | negation_changed | The bank shall report the incident within 30 days. | The bank shall report the incident after 30 days.
en | negation_changed | The bank shall report the incident, unless the incident is minor. | The bank shall report the incident.
en | negation_changed | The tenant may keep a dog, provided that the neighbours consent. | The tenant may keep a dog.
en | number_changed | The index shall be adjusted by -5% each year. | The index shall be adjusted by 5% each year.
en | number_changed | The licence shall be renewed after three tests. | The licence shall be renewed after three years.
en | number_changed | The operator shall file three reports with the port. | The operator shall file three plans with the port.
en | number_changed | The bank shall warn the client within 2 days and shall refund the fee within 14 days. | The bank shall refund the fee within 2 days.
en | number_changed | The bank shall publish its tariff. A client must return stolen cards within 14 days. | The bank shall publish its tariff within 14 days.
en | party_changed | The disclosing party shall destroy all copies. | The receiving party shall destroy all copies.
en | party_changed | The tenant shall notify the landlord of any leak. | The landlord shall notify the tenant of any leak.
en | party_changed | The landlord shall repair the roof, and the tenant shall clean the yard. | The roof must be repaired by the tenant.
en | conjunction_changed | The applicant shall show a passport and a permit. | The applicant shall show a passport or a permit.
en | modality_changed | The bank may close the account. | The bank must close the account.
en | contradicted | The costs of transport shall be included in the price. | The costs of transport shall be excluded from the price.
en | | The bank shall hold capital of EUR 5 million. | The bank must hold capital of EUR 5m.
en | | The tenant shall notify the landlord of any leak. | The landlord must be notified of any leak by the tenant.
en | | The receiving party shall destroy all copies. | The recipient must destroy all copies.
en | | The buyer and the seller shall sign the deed of sale. | The seller and the buyer must sign the deed of sale.
en | | The tenant shall give notice no later than two months before the expiry. | The tenant must give notice at least two months before the expiry.
en | | The bank shall not keep the logs for more than one year. | The bank must keep the logs for at most 12 months.
en | | The bank shall pay the fee, even if the client withdraws the order. | The bank must pay the fee.
fr | modality_changed | Le responsable conserve le registre des incidents. | Le responsable peut conserver le registre des incidents.
fr | negation_changed | La banque détient un capital d'au moins 5 millions d'euros. | La banque détient un capital d'au plus 5 millions d'euros.
fr | negation_changed | La banque signale l'incident, sauf si l'incident est mineur. | La banque signale l'incident.
fr | negation_changed | Le locataire ne peut pas sous-louer le logement. | Le locataire peut sous-louer le logement.
fr | number_changed | La licence est renouvelée après trois essais. | La licence est renouvelée après trois ans.
fr | number_changed | La banque avertit le client dans les 2 jours et rembourse les frais dans les 14 jours. | La banque rembourse les frais dans les 2 jours.
fr | party_changed | Le bailleur paie les réparations de la toiture. | Le locataire paie les réparations de la toiture.
fr | conjunction_changed | Le demandeur présente un passeport et un permis. | Le demandeur présente un passeport ou un permis.
fr | | La banque détient un capital de 5 000 000 euros. | La banque doit détenir un capital de 5 millions d'euros.
nl | modality_changed | De bank bewaart het register van de incidenten. | De bank mag het register van de incidenten bewaren.
nl | negation_changed | De bank meldt het incident binnen 30 dagen. | De bank meldt het incident na 30 dagen.
nl | negation_changed | De bank meldt het incident, tenzij het incident gering is. | De bank meldt het incident.
nl | negation_changed | De huurder mag de woning niet onderverhuren. | De huurder mag de woning onderverhuren.
nl | number_changed | De index wordt jaarlijks met -5% aangepast. | De index wordt jaarlijks met 5% aangepast.
nl | party_changed | De verhuurder betaalt de herstelling van het dak. | De huurder betaalt de herstelling van het dak.
nl | conjunction_changed | De aanvrager toont een paspoort en een vergunning. | De aanvrager toont een paspoort of een vergunning.
nl | | De bank bewaart het register gedurende anderhalf jaar. | De bank moet het register gedurende 18 maanden bewaren.
de | negation_changed | Der Mieter darf die Wohnung nicht untervermieten. | Der Mieter darf die Wohnung untervermieten.
de | negation_changed | Die Bank hält ein Kapital von mindestens 5 Mio. Euro. | Die Bank hält ein Kapital von höchstens 5 Mio. Euro.
de | negation_changed | Die Bank meldet den Vorfall, es sei denn, der Vorfall ist geringfügig. | Die Bank meldet den Vorfall.
de | number_changed | Der Bericht ist bis zum 31. März vorzulegen. | Der Bericht ist bis zum 31. Mai vorzulegen.
de | number_changed | Die Bank muss den Vorfall binnen dreißig Tagen melden. | Die Bank muss den Vorfall binnen vierzig Tagen melden.
de | number_changed | Die Meldung nach § 4 Abs. 1 muss schriftlich erfolgen. | Die Meldung nach § 4 Abs. 2 muss schriftlich erfolgen.
de | modality_changed | Der Bericht ist der Behörde jährlich vorzulegen. | Der Bericht kann der Behörde jährlich vorgelegt werden.
de | modality_changed | Die Behörde kann die Erlaubnis widerrufen. | Die Behörde hat die Erlaubnis zu widerrufen.
de | party_changed | Der Arbeitgeber trägt die Kosten der Schulung. | Der Arbeitnehmer trägt die Kosten der Schulung.
de | conjunction_changed | Der Antragsteller legt einen Pass und eine Erlaubnis vor. | Der Antragsteller legt einen Pass oder eine Erlaubnis vor.
de | | Die Bank hat den Vorfall binnen zwei Wochen zu melden. | Die Bank muss den Vorfall innerhalb von 14 Tagen melden.
de | | Der Bericht ist bis zum 31. März 2027 vorzulegen. | Der Bericht ist bis zum 31.03.2027 vorzulegen.
"""
ROWS = [[cell.strip() for cell in line.split("|")] for line in TABLE.strip().splitlines()]


def as_summary(source, output):
    return evaluators.evaluate({"summary": output, "source": source})


def as_requirement(source, output):
    row = {"rule_type": "duty", "rule_description": output, "grounded_in": source}
    return evaluators.evaluate({"requirements": [row], "source_text": source})


@pytest.mark.parametrize(("language", "check", "source", "output"), ROWS)
def test_a_sentence_gets_the_same_check_and_message_in_both(language, check, source, output):
    reports = as_summary(source, output), as_requirement(source, output)
    summary, requirement = (
        {(f.check, f.message) for f in report.items[0].findings if f.check in CHECKS} for report in reports
    )
    assert summary == requirement
    assert {name for name, _ in summary} == ({check} if check else set())
    one, other = (report.items[0].status for report in reports)
    assert one == other and (one == "flagged") == bool(check)
    assert [report.tags["language"] for report in reports] == [language] * 2


@pytest.mark.parametrize("evaluate", [as_summary, as_requirement])
def test_the_suggested_fix_takes_every_difference_and_reads_no_message(evaluate):
    source = "The tenant may inspect the roof of the house within 30 days."
    report = evaluate(source, "The landlord must inspect the roof of the house within 60 days.")
    item = report.items[0]
    for finding in item.findings:
        finding.message = ""
    assert EVALUATORS[report.kind].corrections.offer(item).suggested.text == source


def test_a_summarys_figure_stored_without_its_difference_is_still_mended():
    item = as_summary("The fee is EUR 300 a year.", "The fee is EUR 800 a year.").items[0]
    item.findings[0].difference, item.findings[0].suggestion = [], None  # As release 0.1.0 stored it.
    assert EVALUATORS["summaries"].corrections.offer(item).suggested.text == "The fee is EUR 300 a year."
