"""A memo with its authorities."""

import json

import pytest

from evaluators.answers.formats.pair_files import gather
from evaluators.answers.formats.reader import read
from evaluators.answers.formats.writer import with_text, write
from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.files.documents import stored
from tests.files.word_files import definition, entry, instance, level, paragraph, run, style, word_file

ACT = File.holding("a/act.md", b"# Kiln Act\n\nArticle 2\n\nThe owner must register the kiln.")
RULES = File.holding("b/act.md", b"The fee is EUR 75.")
MEMO = File.holding("kiln.md", b"The owner must register the kiln (Article 2).")


def memo(file=MEMO, given=(ACT, RULES), kind="answers"):
    [bundle] = gather([file], Hints(kind, sources=given))
    return bundle.data


def note(kind, id):
    return f'<w:r><w:{kind}Reference w:id="{id}"/></w:r>'


def row(*cells):
    return f"<w:tr>{''.join(f'<w:tc>{paragraph(cell)}</w:tc>' for cell in cells)}</w:tr>"


def test_a_word_memo_becomes_markdown_with_its_notes():
    content = word_file(
        paragraph("Advice", style="Heading2"),
        paragraph("See ", run("Kiln ", i=1), run("Co ", i=1), "on fees.", note("footnote", 5), " Pay."),
        entry("Register it."),
        entry("Keep the receipt."),
        f"<w:tbl>{row('Duty', 'Fee')}{row('A | B', 'EUR 75')}</w:tbl>",
        paragraph("It is due", note("endnote", 2), " now.", note("footnote", 6)),
        styles=style("Heading2", "heading 2"),
        numbering=definition(1, level(0, "decimal", "%1.")) + instance(1, 1),
        footnotes=f'<w:footnote w:id="5">{paragraph("Article 2.")}{paragraph("See also Article 3.")}'
        f'</w:footnote><w:footnote w:id="6">{paragraph(run("Ibid.", i=1))}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{paragraph("Article 4.")}</w:endnote>',
    )
    assert read(memo(File.holding("kiln.docx", content))).text.split("\n\n") == [
        "## Advice",
        "See *Kiln Co* on fees.[^1] Pay.",
        "1. Register it.",
        "2. Keep the receipt.",
        "| Duty | Fee |\n|---|---|\n| A \\| B | EUR 75 |",
        "It is due[^3] now.[^2]",
        "[^1]: Article 2. See also Article 3.",
        "[^2]: *Ibid.*",
        "[^3]: Article 4.",
    ]


def test_a_first_row_that_states_something_is_no_header():
    content = word_file(f"<w:tbl>{row('Fee', 'It is EUR 75.')}{row('Term', 'It is 30 days.')}</w:tbl>")
    assert "---" not in read(memo(File.holding("kiln.docx", content))).text


def test_a_web_page_is_a_memo_too():
    page = File.holding("kiln.html", b"<h1>Advice</h1><ul><li>Pay <b>now</b>.</li></ul>")
    assert read(memo(page)).text == "# Advice\n\n- Pay **now**."


def test_an_unreadable_authority_keeps_its_place_and_a_copy_adds_nothing():
    given = [ACT, File.holding("scan.pdf", b"%PDF"), File.holding("copy.md", ACT.content), RULES, MEMO]
    act, scan, rules = read(memo(given=given)).sources
    assert (scan.id, scan.document, "damaged" in scan.problem) == ("scan.pdf", None, True)
    assert (act.document.title, rules.document.title) == ("Kiln Act (act.md)", "act.md")
    assert act.document.id != rules.document.id
    assert act.document.blocks[0].id != rules.document.blocks[0].id
    assert act.document.blocks[2].place == (("article", "2"),)


def test_an_authority_that_comes_again_is_not_read_again(monkeypatch):
    first = read(data := memo())
    monkeypatch.delattr(stored, "read_document")
    for again in (memo(given=[File.holding(ACT.name, ACT.content)]), json.loads(json.dumps(data))):
        assert read(again).sources[0].document is first.sources[0].document


def test_a_hash_written_into_an_input_does_not_stand_for_another_text():
    real = read(data := memo()).sources[0]
    edited = read(json.loads(json.dumps(data).replace("must register", "may register"))).sources[0]
    assert "may register" in edited.document.blocks[2].text
    assert "must register" in read(data).sources[0].document.blocks[2].text
    assert edited.document.id != real.document.id


def test_too_many_authorities_are_refused_before_any_is_opened():
    unopened = [File(f"{number}.md", None, 1) for number in range(201)]
    assert "limit of 200 authorities" in str(memo(given=unopened))


def test_without_a_kind_it_takes_several_sources_to_make_a_memo():
    assert gather([MEMO], Hints(source=ACT)) == []
    assert len(read(memo(kind=None)).sources) == 2


@pytest.mark.parametrize("files", [[MEMO], [MEMO, ACT, RULES]])
def test_documents_without_sources_are_told_what_to_do(files):
    [bundle] = gather(files, Hints("answers"))
    assert "--source authorities/" in str(bundle.data)


def test_a_record_gets_the_sources_after_its_contexts():
    record = File.holding("a.json", json.dumps({"answer": "Pay [1].", "contexts": ["Pay."]}).encode())
    assert [source.is_context for source in read(memo(record)).sources] == [True, False, False]
    [file] = write(memo(record), "a").files.values()
    assert len(read(memo(File.holding("a.json", "".join(file.text()).encode()), [])).sources) == 3


def test_a_memo_is_written_with_each_authority_under_a_name_of_its_own():
    written = write(with_text(memo(), "Register it."), "kiln")
    assert list(written.files) == ["kiln.md", "act.html", "2-act.html"]
    assert written.files["kiln.md"] == "Register it."
