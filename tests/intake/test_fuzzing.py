"""Any input gives a report that can be stored, or an `InputError`. The profile in conftest fixes the seed."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluators import InputError, Report, evaluate
from evaluators.citations.checks.case_law import find_decision
from evaluators.citations.checks.provisions import find_provision
from evaluators.citations.model import CitedDecision, Provision
from evaluators.files import read_document
from evaluators.judges.calibration.labelled import read_labelled
from evaluators.norms.formats import wire
from evaluators.norms.logic.tree import expand
from evaluators.summaries.pointers import find_pointers
from secondread.config import load_config
from tests.intake.uploads import brought, data, file, text, workbook

HUGE = "9" * 5000
ODD = ["\0", "\n", "\r", "\f", "\xa0", "\u2028", "İ", "ß", "²", "٣", "😀", HUGE]


def written(*pieces, most=12):
    """Text of a notation's own pieces, which random characters would never spell."""
    piece = st.sampled_from([*pieces, *ODD]) | st.sampled_from(pieces) | st.text(max_size=2)
    return st.lists(st.tuples(piece, st.sampled_from(["", " "])).map("".join), max_size=most).map("".join)


def storable(reports):
    return all(Report.model_validate_json(report.model_dump_json()).kind == report.kind for report in reports)


VALUES = st.recursive(
    st.sampled_from(
        [None, True, 0, -1, 1.5, 10**400, 1e308, float("nan"), "", " ", "\ud83d", "a.pdf", "{", *ODD]
    ),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["id", "text", "nodes"]), inner)
    ),
    max_leaves=3,
)
GRAPH = {
    "nodes": [{"id": "n1", "type": "text", "content": "The appeal is dismissed.", "page": 1}],
    "edges": [{"source": "n1", "target": "n1", "type": "follows"}],
}
GROUNDED = {"graph": GRAPH, "grounding": [{"statementIndex": 1, "sourceNodes": ["n1"], "pages": [1]}]}
STATE = {
    "extraction_metadata": {"total_chunks_processed": 2, "skipped_chunks": []},
    "gate_decision": "accept",
}
SAMPLES = {
    "citations": data("decision.json"),
    "requirements": data("extraction.json") | STATE | {"secondread": {"lines": [1, 2], "file": "a"}},
    "summaries": data("summary.json") | GROUNDED | {"metadata": {"edgesTraversed": ["n1->n1"]}},
    "norms": data("assessment.json"),
}


def test_an_endless_count_of_edges():
    with pytest.raises(InputError, match="edgesTraversed"):
        evaluate(SAMPLES["summaries"] | {"metadata": {"edgesTraversed": 10**400}})


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        yield from places(value) if isinstance(value, dict | list) else ()


@pytest.mark.parametrize("kind", SAMPLES)
@given(changes=st.lists(st.tuples(st.integers(0, 999), VALUES, st.booleans()), min_size=1, max_size=3))
def test_any_value_in_any_field(kind, changes):
    sample = json.loads(json.dumps(SAMPLES[kind]))
    for number, value, appended in changes:
        holder, key = (found := list(places(sample)))[number % len(found)]
        both_text = isinstance(value, str) and isinstance(holder[key], str)
        holder[key] = f"{holder[key]} {value}" if appended and both_text else json.loads(json.dumps(value))
    reports, refusals = brought(file("a.json", sample))
    assert (reports or refusals) and storable(reports)
    with suppress(InputError):
        assert storable([evaluate(sample, kind=kind)])


def sheet(book):
    rows = book.add_worksheet()
    for number, row in enumerate(text("requirements.csv").splitlines()):
        rows.write_row(number, 0, row.split(","))


FILES = [
    *map(file, ["requirements.csv", "summaries.csv", "labelled.csv", "decision.json", "assessment.json"]),
    file(
        "a.jsonl",
        "\n".join(map(json.dumps, [*SAMPLES["requirements"]["requirements"], SAMPLES["summaries"]])),
    ),
    file("step-interpret-provisions.json", {"citedProvisions": SAMPLES["citations"]["citedProvisions"]}),
    workbook(sheet),
]
BYTES = st.sampled_from(
    [b'"', b",", b";", b"\n", b"\r", b"\0", b"{", b"]", b"\xff\xfe", b"\x81"]
) | st.binary(max_size=3)
DAMAGE = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 200), BYTES), min_size=1, max_size=3)


def damaged(content, damage):
    for place, length, put in damage:
        place %= len(content) + 1
        content = content[:place] + put + content[place + length :]
    return content


@settings(max_examples=200)
@given(st.sampled_from(FILES), DAMAGE, st.sampled_from([None, *SAMPLES]))
def test_a_damaged_file(original, damage, kind):
    broken = file(original.name, damaged(original.content, damage))
    reports, refusals = brought(broken, kind=kind)
    assert (reports or refusals) and storable(reports)
    with suppress(InputError):
        assert all(row.claim for row in read_labelled(broken))


YAML = ["judge:", "norms:", "eval:", "name:", "\n  ", "[", "]", "{", "}", "&a", "*a", "<<:", "?", "-", "0,5"]


@given(content=written(*YAML, "!!set", "!!int", "2026-13-45", "rules"))
def test_any_settings(content, tmp_path_factory):
    (path := tmp_path_factory.getbasetemp() / "fuzzed.yaml").write_bytes(content.encode())
    try:
        assert isinstance(load_config(path), dict)
    except InputError as error:
        assert str(error).startswith(str(path))


HTML = [
    "<p data-id='b'>",
    "</p>",
    "<ol start='",
    "'>",
    "<li>",
    "<li value=",
    ">",
    "<table>",
    "<td>",
    "<b>",
    "<br>",
]
TYPED = [
    "# ",
    "- ",
    "1. ",
    "(a) ",
    "(iv) ",
    "Article 1",
    "\n\n",
    "| a |\n",
    "|---|\n",
    "**",
    "![a](b)",
    "must",
]


@settings(max_examples=200)
@given(written(*HTML, *TYPED, most=20), st.sampled_from(["a.html", "a.md", "a.txt", "a.docx", "a.pdf"]))
def test_any_document(content, name):
    with suppress(InputError):
        blocks = read_document(file(name, content)).blocks
        assert len({block.id for block in blocks}) == len(blocks) > 0
        assert all(0 <= start <= end <= len(b.text) for b in blocks for _, start, end in b.styles)


def inside(span, words):
    return span is None or 0 <= span[0] < span[1] <= len(words)


PROVISIONS = written(
    "article", "artikelen", "art.", "§", "12", "1er", "5.58", "XII.25", "bis", "/", ",", "à", "et"
)
DECISIONS = written(
    "Cass.", "Cour de cassation", "C.19.0123.F", "n°", "12", "mars", "2020", "2020-03-12", "/", "$"
)


@given(PROVISIONS, PROVISIONS)
def test_any_provision_in_any_text(name, words):
    provision = Provision(internalProvisionId="a", provisionNumber=name)
    assert all(inside(find_provision(provision, each), each) for each in (words, f"{words} {name}"))


@given(DECISIONS, DECISIONS, DECISIONS | st.just("2020-03-12"), DECISIONS)
def test_any_decision_in_any_text(court, number, day, words):
    decision = CitedDecision(internalDecisionId="a", courtName=court, caseNumber=number, date=day)
    assert all(inside(find_decision(decision, each), each) for each in (words, f"{court} {words} {number}"))


@given(
    written(
        "see", "p.", "pp.", "Table", "Figure", "Section", "node", "3", "2.1", "-", ",", ";", "and", most=5
    )
)
def test_any_reference_in_a_summary(reference):
    summary = f"The appeal is dismissed ({reference}). It is so [p. {reference}]."
    assert all(inside(span, summary) for span in find_pointers(summary)[1])
    assert storable([evaluate({"summary": summary, "source": "One.\fThe appeal is dismissed."})])


IDS, REFS = st.sampled_from(["a", "b", "c", "a-expanded.a"]), st.sampled_from(["x", "y", "gone"])
NODE = st.one_of(
    st.just({"kind": "primitive", "question": {"prompt": "Is it?"}}),
    st.fixed_dictionaries(
        {"kind": st.just("primitive"), "ref": REFS, "question": st.just({"prompt": "So?"})}
    ),
    st.fixed_dictionaries(
        {
            "kind": st.just("composite"),
            "operator": st.sampled_from(["allOf", "anyOf", "xor", "not"]),
            "children": st.lists(IDS, min_size=1, max_size=2),
        }
    ),
)
LOGIC = st.dictionaries(IDS, NODE, min_size=3).map(
    lambda nodes: {"root": min(nodes), "nodes": [node | {"id": id} for id, node in nodes.items()]}
)


@given(LOGIC, LOGIC, LOGIC)
def test_any_graph_expands_to_a_tree_or_names_the_node_at_fault(own, x, y):
    norm, shared = {"id": "N", "requirements": own}, [{"id": "x", "logic": x}, {"id": "y", "logic": y}]
    try:
        tree = expand(wire.Norm(**norm), {each["id"]: wire.Shared(**each) for each in shared})
    except InputError as error:
        assert ", node " in str(error)
    else:
        order = list(tree.nodes)
        assert all(
            order.index(child) < at for at, id in enumerate(order) for child in tree.nodes[id].children
        )
        assert storable(
            [evaluate({"prescriptiveNorm": norm, "sharedPrimitives": shared, "caseInput": "A case."})]
        )
