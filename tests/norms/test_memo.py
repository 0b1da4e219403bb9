import io
import re
from collections import Counter
from contextlib import closing
from html import unescape

import docx
import pytest

from evaluators.text.sentences import sentences
from secondread import norms
from secondread.norms.interview import open_screen
from secondread.norms.memo import memo_of
from secondread.norms.memo.model import Text
from secondread.norms.memo.word import word_file
from secondread.paths import ROOT
from secondread.samples.norms import store
from secondread.store.database import Database
from secondread.ui.assess.rendering import render
from tests.norms.building import norm, request
from tests.norms.steps import FIRST, begin, pack_of, say


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    with closing(Database(tmp_path_factory.mktemp("samples") / "db")) as db:
        store(db, ROOT / "data" / "norms")
        yield db


def word_text(content):
    body = docx.Document(io.BytesIO(content)).element.body
    return " ".join("".join(p.xpath(".//w:t/text()")) for p in body.xpath(".//w:p"))


def test_the_samples_show_a_spared_system_a_prohibition_and_an_interview_to_finish(samples):
    ranker, mood, chat = (
        norms.current(samples, f"sample-{name}")
        for name in ("cv-ranker", "mood-monitoring", "chat-assistant")
    )
    assert [said.id for said in ranker.conclusion.classes] == ["high_risk_listed"]
    assert ranker.conclusion.having("spared") and not ranker.conclusion.unknown
    assert [one.id for one in mood.conclusion.prohibited] == ["art-05-1-f-emotions"]
    assert (open_screen(mood), open_screen(chat).id) == (None, "circumstances")


@pytest.mark.parametrize("id", ["sample-cv-ranker", "sample-mood-monitoring"])
def test_the_memo_opens_with_the_conclusion_and_says_no_sentence_twice(samples, id):
    assessment = norms.current(samples, id)
    memo = memo_of(samples, assessment)
    assert (memo.body[0].text, memo.author) == ("Conclusion", "Sample reviewer A")
    texts = [block.text for block in [*memo.body, *memo.annex] if isinstance(block, Text)]
    assert [s for s, n in Counter(s for text in texts for s in sentences(text)).items() if n > 1] == []
    assert " ".join(texts).count(assessment.conclusion.follows) == 1


def test_the_word_file_and_the_page_hold_the_same_words_and_no_link(samples):
    memo = memo_of(samples, norms.current(samples, "sample-cv-ranker"))
    page = render("memo.html", memo=memo)
    on_the_page = unescape(re.sub("<[^>]*>", " ", page.partition("</h1>")[2])).split()
    assert word_text(word_file(memo)).split()[-len(on_the_page) :] == on_the_page
    assert "href" not in page and "1 May 2024" in page and "Spared for now" in page


def test_answers_that_were_replaced_or_withdrawn_are_named_once(db):
    id = begin(db, {}, pack_of(norm("a")))
    for answer, note in [("yes", "One."), ("yes", "Two."), ("yes", "Three.")]:
        say(db, {}, id, "a?", answer, note=note)
    norms.withdraw(db, {}, FIRST, id, *norms.current(db, id).questions)
    say(db, {}, id, "a?", "no")
    [row] = memo_of(db, norms.current(db, id)).annex[2].rows
    assert row.answer == "No" and re.fullmatch(r"Earlier: Yes \(second, [\w ]+\)\.", *row.remarks)


def test_the_api_names_both_files_after_the_case_and_keeps_its_text_as_text(server, run):
    body = request("a", case='Prüfung <b>"1/2"\n\nIt \x01costs $5.', evaluationId=run, asOf="2030-01-02")
    server.http.post("/api/evaluate", json=body | {"answers": {"a": True}}).raise_for_status()
    word, page = (server.http.get(f"/api/evaluations/{run}/memo{end}") for end in ("/docx", ""))
    name = "filename*=UTF-8''Pr%C3%BCfung%20_b_1_2_%20%28memo%29"
    assert word.headers["content-disposition"] == f"attachment; {name}.docx"
    assert page.headers["content-disposition"] == f"inline; {name}.html"
    assert 'Prüfung <b>"1/2"' in word_text(word.content) and "Prüfung &lt;b&gt;" in page.text
    stored = server.http.get(f"/api/evaluations/{run}").json()
    assert (stored["as_of"], stored["older_law"]) == ("2030-01-02", False)
    assert stored["conclusion"][0]["text"] == "As of 2 January 2030, the organisation must:"
