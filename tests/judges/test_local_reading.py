"""The local judge on freely worded statements about a law and a judgment. Every text here is invented."""

from importlib.util import find_spec

import pytest

import evaluators
from evaluators.files.documents.formats import read_text
from evaluators.judges import Claim, make_judge
from evaluators.judges.local import models
from evaluators.progress import watching

pytestmark = pytest.mark.skipif(not find_spec("torch"), reason="the local extra is not installed")

ACT = """Article 1

Definitions

1. ‘keeper’ means a person who runs a marina or a boatyard for profit.

2. ‘craft’ means any vessel of less than 24 metres in length.

Article 2

Berths

1. The keeper shall give the owner of a craft written notice before moving it to another berth.

2. The harbour authority may close a berth where its pontoon is unsafe.

Article 3

Abandoned craft

1. The keeper may sell a craft whose fees are unpaid, provided that a court has authorised the sale.

2. The keeper shall pay any surplus from the sale to the owner without delay.

Article 4

Pollution

1. The owner shall report any spill of fuel to the harbour authority immediately.

2. The harbour authority shall publish a yearly report on the quality of the water in each of its basins.

3. The cost of cleaning shall be borne by the person who caused the spill, unless it resulted from a storm.
"""
JUDGMENT = """JUDGMENT OF THE COURT

The dispute in the main proceedings

1 The applicant booked a ferry crossing, which the carrier cancelled on the morning of departure.

2 The referring court considers that a strike by the carrier's own crew is an extraordinary circumstance.

3 The carrier refunded the ticket, but refused any further payment for the hotel that had been booked.

Consideration of the questions referred

4 The duty to assist passengers serves to keep them safe and informed while they wait in the port.

5 It follows that a carrier must offer meals and accommodation whenever a crossing is put off overnight.

6 It is unnecessary to decide on the cause of the cancellation, since assistance is owed in every case.

7 The amount to be repaid for a hotel is limited to what was necessary and reasonable for the passenger.

On those grounds, the Court hereby rules:

A carrier must offer meals and accommodation whenever a crossing is put off overnight.
"""


@pytest.fixture(scope="module")
def judge():
    return make_judge("local")


def ask(judge, source, text):
    blocks = read_text(source).blocks
    (answer,) = judge.judge([Claim(text, blocks)])
    return answer, {block.id: block.text for block in blocks}[answer.evidence[0].block]


@pytest.mark.parametrize(
    ("text", "passage"),
    [
        ("A boat's owner has to be told in writing before it is shifted to a different mooring.", "notice"),
        ("Under Article 4(1), owners must alert the port at once when fuel leaks.", "spill of fuel"),
        ("Le port doit publier chaque année un rapport sur la qualité de l'eau.", "yearly report"),
        ("Ist ein Steg unsicher, darf die Hafenbehörde den Liegeplatz sperren.", "unsafe"),
    ],
)
def test_a_free_paraphrase_is_backed_by_its_provision(judge, text, passage):
    answer, shown = ask(judge, ACT, text)
    assert answer.outcome == "backed", answer
    assert passage in shown


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("A marina can sell off a boat with unpaid fees without going to court.", "Article 3(1)"),
        ("A marina gets to keep the surplus from selling a boat.", "Article 3(2)"),
        ("Publishing an annual account of water quality is optional for the port.", "Article 4(2)"),
        ("Wer Treibstoff verliert, braucht das der Hafenbehörde nicht zu melden.", "Article 4(1)"),
    ],
)
def test_a_fault_in_other_words_is_flagged_with_its_provision(judge, text, place):
    answer, _ = ask(judge, ACT, text)
    assert (answer.outcome, answer.label) == ("flagged", "contradicted"), answer
    assert place in answer.reason


def test_the_likeliest_provisions_are_found_by_meaning(judge):
    blocks = read_text(ACT).blocks
    (answer,) = judge.judge([Claim("Qui paie le nettoyage après une fuite de carburant ?", blocks)])
    texts = {block.id: block.text for block in blocks}
    assert any("cost of cleaning" in texts[span.block] for span in answer.likeliest)


def test_an_added_detail_is_named(judge):
    text = "The keeper shall pay any surplus from the sale to the owner, together with statutory interest."
    answer, _ = ask(judge, ACT, text)
    assert (answer.outcome, answer.label) == ("flagged", "not_stated"), answer
    assert "statutory interest" in answer.reason


def test_a_true_statement_under_the_wrong_article_is_flagged_in_any_language(judge):
    answer, shown = ask(
        judge, ACT, "Selon l'article 2, le port publie un bilan annuel de la qualité de l'eau."
    )
    assert answer.outcome == "flagged"
    assert "this stands in Article 4(2)" in answer.reason
    assert "yearly report" in shown


def test_the_referring_courts_view_is_not_the_courts(judge):
    view = "a walkout by the ferry's own staff counts as an extraordinary circumstance."
    assert ask(judge, JUDGMENT, f"The referring court considers that {view}")[0].outcome == "backed"
    assert ask(judge, JUDGMENT, view.capitalize())[0].outcome != "backed"
    answer, _ = ask(judge, JUDGMENT, f"The Court held that {view}")
    assert answer.outcome == "flagged"
    assert "as the court's own" in answer.reason
    assert "paragraph 2" in answer.reason.lower()


@pytest.mark.parametrize("opening", ["The court considers", "In paragraph 2 the Court notes"])
def test_a_reported_view_is_never_backed_as_the_courts(judge, opening):
    text = f"{opening} that a strike by the ferry's crew is an extraordinary circumstance."
    assert ask(judge, JUDGMENT, text)[0].outcome != "backed"


def test_the_court_may_report_what_another_thinks(judge):
    text = "The Court noted that the referring court considers a crew strike an extraordinary circumstance."
    assert ask(judge, JUDGMENT, text)[0].outcome != "flagged"


def test_a_reference_that_cannot_be_followed_is_never_backed(judge):
    text = "Under Article 24, owners must alert the port at once when fuel leaks."
    assert ask(judge, ACT, text)[0].outcome != "backed"


def test_a_folder_without_the_english_model_reads_english_with_the_other_and_says_so(tmp_path):
    from evaluators.judges.local.downloads import fetch

    for name in (models.ENTAILMENT, models.EMBEDDING):
        (tmp_path / name.partition("/")[2]).symlink_to(fetch(name, models.REVISIONS[name], None))
    judge = make_judge("local", {"judge": {"local": {"folder": str(tmp_path)}}})
    answer, _ = ask(judge, ACT, "Whatever is left over after the sale goes promptly to the owner.")
    assert (answer.label, judge.settings["english_model"]) == ("supported", models.ENTAILMENT)
    assert len(list(tmp_path.iterdir())) == 2


def test_the_courts_own_holding_is_backed(judge):
    text = "The Court held that passengers stranded for the night must be given food and a bed."
    assert ask(judge, JUDGMENT, text)[0].outcome == "backed"


def test_a_summary_shows_the_judges_reason(judge):
    data = {"source": ACT, "summary": "A marina can sell off a boat with unpaid fees without going to court."}
    (item,) = evaluators.evaluate(data, kind="summaries", judge=judge).items
    assert item.status == "flagged"
    assert any("authorised" in finding.message for finding in item.findings)


def test_long_work_reports_its_progress_up_to_the_end():
    judge = make_judge("local", {"judge": {"local": {"batch_tokens": 512}}})
    blocks, steps = read_text(ACT).blocks, []
    with watching(steps.append):
        judge.judge([Claim(f"Le port surveille le bassin {name}.", blocks) for name in "ABCDEFGHIJKLMNOP"])
    own = [step for step in steps if step.what == "Reading the statements"]
    assert 0 < own[0].done < own[0].total
    assert any(step.done == step.total for step in own)


def test_a_download_reports_its_progress_and_is_not_repeated(tmp_path):
    from evaluators.judges.local.downloads import fetch

    steps = []
    with watching(steps.append):
        folder = fetch("sentence-transformers/all-MiniLM-L6-v2", "main", tmp_path)
        megabytes, seen = (folder / "model.safetensors").stat().st_size // 10**6, len(steps)
        assert fetch("sentence-transformers/all-MiniLM-L6-v2", "main", tmp_path) == folder
    assert len(steps) == seen
    assert (steps[-1].what, steps[-1].done, steps[-1].total) == (
        "Downloading the model all-MiniLM-L6-v2",
        megabytes,
        megabytes,
    )


def test_the_adapters_stay_within_twenty_megabytes():
    assert sum(file.stat().st_size for file in models.ADAPTERS.values()) <= 20 * 10**6
