"""The evaluators name a passage by the document's own numbers."""

from evaluators import evaluate
from evaluators.files import File, read_document
from evaluators.requirements.formats.chunks import split

LAW = (
    "Article 33\n\n1. The owner shall register each kite.\n\f2. The keeper shall inspect each tower yearly.\n"
)


def test_a_chunk_is_named_by_its_provision_and_page():
    chunks = split(read_document(File.holding("law.txt", LAW.encode()))).chunks
    assert [chunk.label for chunk in chunks] == ["Article 33(1), page 1", "Article 33(2), page 2"]


def test_a_summarys_source_keeps_its_own_numbers_also_where_it_has_pages():
    report = evaluate(
        {"summary": "The keeper shall inspect each tower yearly.", "source": LAW}, kind="summaries"
    )
    assert [block.label for block in report.documents[0].blocks] == ["33", "33(1)", "33(2)"]
    passage = report.items[0].details["passages"][0]
    assert (passage["name"], passage["page"]) == ("Article 33(2)", 2)
