import pickle

from evaluators.files import mapped, read_table
from secondread.intake.layouts import headers_for, layouts
from tests.intake.uploads import brought, data, file, text

REQUIREMENTS, CHUNKS, SUMMARIES, *_ = layouts()


def said(table, layout, **chosen):
    """As it reaches a worker."""
    return pickle.loads(pickle.dumps(mapped(table, headers_for(layout, chosen, read_table(table).columns))))


def test_a_chosen_column_wins_over_one_that_has_the_fields_name():
    table = file("t.csv", "Title\n\nid;Nr;rule_description;Eis\nx;R-1;Reports;The operator shall report.\n")
    (report,), _ = brought(said(table, REQUIREMENTS, rule_description="eis", requirement_id="nr"))
    assert [(item.id, item.text) for item in report.items] == [("R-1", "The operator shall report.")]


def test_summaries_stay_summaries_beside_a_column_of_requirements():
    rows = text("summaries.csv").splitlines()[1:]
    table = file("t.csv", "\n".join(["Zaak,Kort,Lang,rule_type", *rows]))
    reports, _ = brought(said(table, SUMMARIES, id="zaak", summary="kort", source="lang"))
    assert [(r.subject, r.kind, r.status) for r in reports] == [
        (f"invented-{number}", "summaries", "passed") for number in (1, 2)
    ]


def test_mapped_chunks_pair_with_their_requirements():
    state = data("extraction.json")
    table = file(
        "t.csv", "Deel;Tekst\n" + "\n".join("{chunk_id};{content_text}".format(**c) for c in state["chunks"])
    )
    chunks = said(table, CHUNKS, chunk_id="deel", content_text="tekst")
    (report,), refusals = brought(file("r.json", state["requirements"]), chunks)
    assert (report.status, report.metrics["coverage"], refusals) == ("passed", 1, [])


def test_a_mapping_needs_the_text_and_uses_a_column_once():
    assert SUMMARIES.problem({"summary": "a"}) == "Choose a column for: Source text or file."
    assert SUMMARIES.problem({"summary": "a", "source": "a"}) == "A column can hold only one of these."
    assert SUMMARIES.problem({"summary": "a", "source": "b"}) is None
