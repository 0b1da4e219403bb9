# ruff: noqa: E501
"""What `rules` backs, flags and leaves unchecked, on invented sentences."""

import pytest

import evaluators

TABLE = """
passed | The Supplier shall store all data in Belgium. | Also, the Supplier must store all data in Belgium.
passed | The bank shall keep the logs for five years. | The bank must keep the logs for 5 years.
passed | The bank shall refund the fee within 14 days. | Within two weeks, the bank must refund the fee.
passed | The bank shall refund the fee within 14 days. | The bank must refund the fee.
passed | The bank shall refund the fee and shall close the account. | The bank must close the account.
passed | The tenant shall pay the rent under this Agreement by transfer. | The tenant must pay the rent by transfer.
passed | Late payments bear interest at 8%. | **Late payment:** Late payments bear interest at 8%.
passed | For these reasons, the court allows the appeal and sets aside the order. | The court allows the appeal.
passed | Le locataire paie le loyer dans un délai de dix jours. | Le locataire paie le loyer dans un délai de 10 jours.
passed | Der Mieter darf die Wohnung nicht untervermieten. | Der Mieter darf die Wohnung nicht untervermieten
passed | The duty referred to in paragraph 1 of this Article shall not apply to banks. | The duty does not apply to banks.
unassessed | The fee must be refunded once the seller has been informed by the buyer. | The fee must be refunded once the buyer has informed the seller.
passed | The tenant will notify the landlord with respect to any leak. | The tenant must inform the landlord of any leak.
unassessed | Subject to Article 4, the bank shall refund the fee. | The bank must refund the fee.
unassessed | Night work is work of more than two hours. | Night work is work of at least two hours.
unassessed | The annex prevails over the order. | The order prevails over the annex.
passed | The tenant shall pay the rent. | According to the document, the tenant shall pay the rent [1].
unassessed | Alpha was acquired by Beta in 2019. | Alpha acquired Beta in 2019.
unassessed | The buyer shall be indemnified by the seller. | The buyer shall indemnify the seller.
unassessed | Le bailleur est informé par le preneur dans les huit jours. | Le bailleur informe le preneur dans les huit jours.
unassessed | Dem Mieter muss der Vermieter die Kosten erstatten. | Der Mieter muss dem Vermieter die Kosten erstatten.
unassessed | The founder was a director of the company. | The founder is a director of the company.
unassessed | The supplier shall bear its costs. | The supplier shall bear the costs.
unassessed | The contract was void for mistake, according to the appellant. | The contract was void for mistake.
unassessed | The contract was void for mistake, the appellant argues. | The contract was void for mistake.
unassessed | The claimant argues that he was misled. The defendant knew of the defect. | The defendant knew of the defect.
unassessed | The supplier is liable for all losses; this does not apply to indirect losses. | The supplier is liable for all losses.
unassessed | The shop shall not sell alcohol to minors. | The shop must not sell alcohol.
unassessed | The bank may close the account for fraud. | The bank may close the account.
unassessed | Providers of high-risk systems shall keep logs. | Providers of systems must keep logs.
unassessed | The bank shall report large payments to the police. | The bank must report payments to the police.
unassessed | The bank shall report payments that exceed the threshold. | The bank must report payments.
unassessed | The bank shall notify the client. | The bank must notify the client in writing.
flagged | Acme shall deliver the crates to Borealis. | Borealis must deliver the crates to Acme.
unassessed | The deposit shall be paid to the notary. | The deposit must be paid by the notary.
unassessed | The claimant argues that the notice was late and the lease has ended. | The lease has ended.
unassessed | Was the notice given in time? | The notice was given in time.
unassessed | Liability is limited to the annual fee. | **Unlimited liability:** Liability is limited to the annual fee.
unassessed | The bank shall refund the fee. | Customers get their money back.
unassessed | The bank shall refund the fee. | La banque rembourse les frais au client sans délai.
flagged | The bank shall refund the fee within 14 days. | Customers get their money back within 30 days.
flagged | The bank shall refund the fee at once. | The bank promises "a full and unconditional refund" of the fee.
"""
LAW = """Article 1

1. The keeper shall register each hive with the inspector within 30 days.

2. The keeper shall treat each colony against mites twice a year.

Article 2

The inspector may seize a hive if:

(a) the colony is diseased; and

(b) the keeper refuses treatment.

Article 3

The keeper shall not:

(a) move a diseased colony;

(b) sell untested honey.

Article 4

An appeal against a seizure shall be lodged with the tribunal within six weeks."""


def item(source, statement):
    return evaluators.evaluate({"summary": statement, "source": source}).items[0]


@pytest.mark.parametrize(
    ("status", "source", "statement"), [line.split(" | ") for line in TABLE.strip().splitlines()]
)
def test_only_a_close_restatement_is_backed(status, source, statement):
    assert item(source, statement).status == status


@pytest.mark.parametrize(
    "statement",
    [
        "According to Article 1(2), the keeper must treat each colony against mites twice a year.",
        "Article 1 provides that the keeper shall treat each colony against mites twice a year.",
        "The keeper must treat each colony against mites twice a year (Art. 1(2)).",
        "The keeper must not sell untested honey.",
        "The keeper must not:\n- sell untested honey",
    ],
)
def test_a_statement_is_backed_with_its_own_reference_or_its_lead_in(statement):
    assert item(LAW, statement).status == "passed"


@pytest.mark.parametrize(
    "statement",
    [
        "The inspector may seize a hive if the colony is diseased.",
        "Sell untested honey.",
        "The keeper must:\n- sell untested honey",
    ],
)
def test_an_entry_is_not_backed_without_its_lead_in_or_its_fellow_conditions(statement):
    assert item(LAW, statement).status != "passed"


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("Under Article 4, colonies need treating against mites by their keeper.", "Cites Article 4, but this stands in Article 1(2)."),
        ("Article 9 makes keepers answer for stings.", "Cites Article 9, which the source neither has nor mentions."),
        ("Article 1(7) makes keepers answer for stings.", "Cites Article 1(7), which the source neither has nor mentions."),
        ("Whoever keeps a hive has six weeks to register it with the inspector.", "Says six weeks, the source says 30 days."),
    ],
)  # fmt: skip
def test_a_paraphrase_is_flagged_for_a_provision_or_figure_that_is_not_there(statement, message):
    assert [finding.message for finding in item(LAW, statement).findings] == [message]


@pytest.mark.parametrize(("number", "flagged"), [(2, False), (8, True)])
def test_a_paragraph_cited_without_its_article_is_absent_only_if_no_article_has_it(number, flagged):
    statement = f"Mites are for the keeper to deal with (paragraph {number})."
    assert (item(LAW, statement).status == "flagged") == flagged


@pytest.mark.parametrize("opening", ["The", "According to Article 7(1), the"])
def test_a_summary_passes_that_names_its_own_article_and_leaves_out_a_cross_reference(opening):
    law = "Article 7\n\nSwarms\n\n1. The keeper shall report a swarm to the inspector responsible under Article 20 within 36 hours."
    summary = f"{opening} keeper shall report a swarm to the responsible inspector within 36 hours."
    assert evaluators.evaluate({"summary": summary, "source": law}).status == "passed"


def test_a_reference_that_the_provision_makes_itself_is_not_wrong():
    law = "Article 1\n\n1. Hives shall be registered.\n\n2. Where paragraph 1 is breached, the inspector may burn frames and destroy honey."
    assert (
        item(law, "If Article 1(1) gets breached, an inspector can burn frames and destroy honey.").status
        != "flagged"
    )


def test_an_unchecked_statement_gets_whole_provisions_with_the_one_that_it_cites_first():
    unchecked = item(LAW, "Article 3 stops a sick colony from travelling.")
    assert (unchecked.status, unchecked.needs_reading) == ("unassessed", True)
    first = unchecked.details["passages"][0]
    assert first["name"] == "Article 3"
    assert first["text"].startswith("The keeper shall not:") and "untested honey" in first["text"]


def test_a_partys_words_are_not_backed_as_the_courts():
    judgment = (
        "JUDGMENT OF THE COURT\n\nArguments of the parties\n\n"
        "1 The applicant submits that the fine is void. The notice was served too late.\n\n"
        "Findings of the Court\n\n2 The fine is proportionate.\n\n3 The plea must be rejected.\n\n"
        "On those grounds, the Court hereby rules:\n\nThe action is dismissed."
    )
    assert item(judgment, "The notice was served too late.").status == "unassessed"
    assert item(judgment, "The fine is proportionate.").status == "passed"


@pytest.mark.parametrize(
    ("source", "statement"),
    [
        ("## During probation\nThe notice is one week.\n## After probation\nThe notice is three months.", "**After probation:** The notice is one week."),
        ("# Policy\n\nExclusions\n\n- Damage caused by flood\n- Damage caused by war", "The policy covers:\n- Damage caused by flood"),
        ("## The claimant's case\n\nThe seller knew of the defect.\n\n## Findings\n\nI find no such knowledge.", "The seller knew of the defect."),
        ("~~The notice period is 30 days.~~ The notice period is 60 days.", "The notice period is 30 days."),
    ],
)  # fmt: skip
def test_words_that_mean_something_else_where_they_stand_are_not_backed(source, statement):
    assert item(source, statement).status != "passed"


@pytest.mark.parametrize(
    "source",
    [
        "Das Gesetz gilt nicht für Verträge über Honig, die vor dem 1.\nDezember 2031 zwischen Imkern und Händlern nach § 17 Abs.\n1 geschlossen sind.",
        "# Gesetz\n\nAbreden, die offen gegen das\nVerbot der Werbung verstoßen, sind unwirksam.",
        "# Gesetz\n\n(1) Das Verbot gilt nicht\n\n1. für Imker,\n\n2. für Fischer.\n\n(2) Der Halter muss jedes Volk anmelden.",
    ],
)  # fmt: skip
def test_a_verbatim_sentence_is_backed_however_its_lines_wrap_and_whatever_list_precedes_it(source):
    assert item(source, " ".join(source.split("\n\n")[-1].removeprefix("(2) ").split())).status == "passed"


def test_an_unknown_language_is_named_and_only_its_verbatim_sentences_are_backed():
    rule = "El arrendatario deberá pagar la renta al propietario durante los primeros días de cada año."
    report = evaluators.evaluate({"summary": f"{rule} {rule.replace(' al propietario', '')}", "source": rule})
    assert [one.status for one in report.items] == ["passed", "unassessed"]
    assert "language_unknown" in {finding.check for finding in report.findings}
