import io
import random

import docx
import pytest

import evaluators
from evaluators import InputError
from evaluators.files import File
from secondread.export.word import reviews_seen_by, word_file
from secondread.intake.pasted import read_pasted
from secondread.review.policy import Policy
from secondread.store.reports.reader import load_report
from tests.invented import decision

SOURCE = """# Invented lease

## Article 1

The tenant pays a rent of 900 euros each month.

## Article 2

The landlord repairs the roof within 30 days.
"""
BACKED = "The tenant pays a rent of 900 euros each month."
CHANGED = "The landlord repairs the roof within 60 days."
MISCITED = "The landlord repairs the roof within 30 days (Article 1)."
FREE = "Upkeep overhead is the owner's business."


def written(summary, **fields):
    report = evaluators.evaluate(
        {"id": "Lease", "summary": summary, "source": SOURCE} | fields, judge="rules"
    )
    return opened(word_file(report, {})), report


def opened(content):
    return docx.Document(io.BytesIO(content))


def commented(document):
    """Map the words between each comment's start and end to what the comment says."""
    words, open_ids = {}, set()
    for element in document.element.body.iter():
        tag, id = element.tag.rpartition("}")[2], next(iter(element.attrib.values()), None)
        if tag == "commentRangeStart":
            open_ids.add(id)
        elif tag == "commentRangeEnd":
            open_ids.remove(id)
        elif tag == "t":
            words |= {id: words.get(id, "") + element.text for id in open_ids}
    assert not open_ids
    return {text: document.comments.get(int(id)).text for id, text in words.items()}


def test_each_flagged_or_unchecked_statement_has_a_comment_with_its_reason_and_passage():
    document, report = written(f"{BACKED} {CHANGED} {FREE}")
    comments = commented(document)
    assert list(comments) == [CHANGED, FREE]
    assert report.items[1].findings[0].message in comments[CHANGED]
    assert "Passage (Article 2): “The landlord repairs the roof within 30 days.”" in comments[CHANGED]
    assert comments[FREE].startswith(f"Not checked: {report.items[2].details['why_unchecked']}")
    assert [one.author for one in document.comments] == ["Second Read: flagged", "Second Read: not checked"]
    _, subject, checked, result, *_, body = (paragraph.text for paragraph in document.paragraphs)
    assert subject == "Text: Lease" and "the rules judge" in checked
    assert "3 statements: 1 backed, 1 flagged, 1 not checked." in result
    assert body == f"{BACKED} {CHANGED} {FREE}"


def test_markdown_comes_out_formatted_and_its_citations_stay():
    document, _ = written(
        "## Terms\n\n- The rent is **900 euros**, *monthly* [1].[^1][^2]\n  - See [the lease](http://x.test/a).\n\n"
        "7. The roof is repaired.\n\n| Duty | Days |\n|---|---|\n| Roof \\| gutter | 60 |\n\n"
        "[^1]: Article 1 of the invented lease, which is long enough to seem to wrap.\n[^2]: Article 2."
    )
    shown = [(paragraph.style.name, paragraph.text) for paragraph in document.paragraphs if paragraph.text]
    assert shown[-6:] == [
        ("Heading 2", "Terms"),
        ("List Bullet", "The rent is 900 euros, monthly [1].1,2"),
        ("List Bullet 2", "See the lease (http://x.test/a)."),
        ("List Paragraph", "7.\tThe roof is repaired."),
        ("Normal", "1 Article 1 of the invented lease, which is long enough to seem to wrap."),
        ("Normal", "2 Article 2."),
    ]
    runs = next(p for p in document.paragraphs if p.style.name == "List Bullet").runs
    assert [run.text for run in runs if run.bold] == ["900 euros"]
    assert [run.text for run in runs if run.italic] == ["monthly"]
    assert "".join(run.text for run in runs if run.font.superscript) == "1,2"
    [table] = document.tables
    assert [[cell.text for cell in row.cells] for row in table.rows] == [
        ["Duty", "Days"],
        ["Roof | gutter", "60"],
    ]


def test_markup_and_control_characters_stay_harmless_text():
    typed = '<w:t>&amp;</w:t> <script>x</script> { INCLUDETEXT "a" } is paid within 60 days.'
    document, _ = written(f"The\x00rent\x0b{typed}", id="<b>\x01" + "x" * 300)
    assert document.paragraphs[1].text == "Text: <b> " + "x" * 300
    assert document.paragraphs[-1].text == f"The rent {typed}"


@pytest.mark.parametrize("seed", range(15))
def test_any_text_keeps_its_words_and_gets_one_comment_for_each_open_statement(seed):
    parts = [
        CHANGED,
        FREE,
        "\n",
        "\n\n",
        "\r\n",
        "# ",
        "- ",
        "1. ",
        "|",
        "|---|",
        "**",
        "_",
        "[^1]",
        "[^1]: ",
        "\x1b",
    ]
    text = " ".join([CHANGED, *random.Random(seed).choices(parts, k=40)])
    document, report = written(text)
    assert len(document.comments) == sum(item.status != "passed" for item in report.items)
    shown = "".join(element.text for element in document.element.body.xpath(".//w:t"))
    assert shown.count("Upkeep overhead") >= text.count("Upkeep overhead")
    assert commented(document)


def comments_for(desk, item, name):
    report = load_report(desk.db, item.report_id)
    return commented(opened(word_file(report, reviews_seen_by(desk.db, report.id, name))))


def test_a_verdict_and_a_fix_are_in_the_comment_and_a_rejection_gives_a_backed_statement_one(desk):
    backed, changed = desk.store({"summary": f"{BACKED} {CHANGED}", "source": SOURCE}, judge="rules")
    desk.fix(changed, "wrong_figure")
    desk.review(backed, "reject", note="That was last year's rent.")
    comments = comments_for(desk, changed, None)
    assert "Rejected by first" in comments[CHANGED] and "Wrong figure" in comments[CHANGED]
    assert f"Fixed to: {CHANGED.replace('60', '30')}" in comments[CHANGED]
    assert "That was last year's rent." in comments[BACKED]


def test_an_answers_comment_names_the_source_and_the_footnote_that_was_fixed(desk):
    text = "The landlord repairs the roof within 30 days.[^1]\n\n[^1]: Article 1."
    [memo] = read_pasted(text, [File.holding("lease.md", SOURCE.encode())], "answers")
    [item] = desk.store(memo.data, judge="rules")
    [before] = comments_for(desk, item, None).values()
    assert "Suggestion: Article 2." in before and "(Invented lease, Article 2): “The landlord" in before
    desk.fix(item)
    [after] = comments_for(desk, item, None).values()
    assert "Footnote 1 fixed to: Article 2." in after and "Fixed to" not in after


def test_a_verdict_that_awaits_a_second_opinion_is_seen_only_by_its_reviewer(desk):
    desk.db.policy = Policy(second_opinions=1)
    [item] = desk.store({"summary": CHANGED, "source": SOURCE}, judge="rules")
    desk.review(item, "approve")
    assert "Approved by first" in comments_for(desk, item, "first")[CHANGED]
    assert "first" not in comments_for(desk, item, "second")[CHANGED]


def test_a_report_without_a_text_is_refused():
    with pytest.raises(InputError, match="Only a summary or an answer"):
        word_file(evaluators.evaluate(decision(), judge="rules"), {})
