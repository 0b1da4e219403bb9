import pytest

from evaluators import InputError
from tests.summaries.texts import FAITHFUL, FAULTY, GRAPH, REPORT, checks, evaluate, marked

REVENUE = "Revenue rose by 25% to EUR 48.5 million"
ROUTE = "Revenue on the Outer Skerry route was EUR 16.1 million"
EDGES = {
    "contains": "HIERARCHICAL",
    "references": "REFERENCE",
    "similar": "SEMANTIC",
    "follows": "SEQUENTIAL",
}


def as_map(graph):
    def node(given):
        metadata = {"page": given["position"]["page"], "isHeading": given["type"] == "section"}
        if given["type"] in ("table", "image"):
            metadata[f"{given['type']}Caption"] = given["label"]
        edges = [e for e in graph["edges"] if e["source"] == given["id"]]
        return {
            "type": {"table": "TABLE", "image": "IMAGE"}.get(given["type"], "TEXT"),
            "content": given["label"] if given["type"] == "section" else given.get("content", ""),
            "metadata": metadata,
            "edges": [{"targetNodeId": e["target"], "type": EDGES[e["type"]]} for e in edges],
        }

    return {"nodes": {given["id"]: node(given) for given in graph["nodes"]}}


@pytest.mark.parametrize("summary", [FAITHFUL[2]["summary"], FAULTY[2]["summary"]])
def test_both_shapes_give_the_same_report(summary):
    report = evaluate(summary, graph=GRAPH)
    assert evaluate(summary, graph=as_map(GRAPH)) == report == evaluate(summary, graph={"graph_data": GRAPH})


@pytest.mark.parametrize(
    ("citation", "grounded", "found"),
    [
        ("[Node: p1]", 1, set()),
        ("(Source: Text Node 1, Page 1)", 1, set()),
        ("(Source: Section 2, Page 1)", 1, set()),
        ("[p. 1]", 1, set()),
        ("(Source: Text Node 1, Page 3)", 1, {"reference_wrong"}),
        ("[Node: p1, p9]", 1, {"reference_wrong"}),
        ("[Node: p3]", 0, {"ungrounded"}),
        ("[Node: 99]", 0, {"ungrounded"}),
        ("(Source: Section 3, Page 2)", 0, {"ungrounded"}),
        ("[p. 3]", 0, {"ungrounded"}),
        ("[p. 40]", 0, {"ungrounded"}),
    ],
)
def test_a_cited_node_must_exist_and_bear_the_sentence_out(citation, grounded, found):
    report = evaluate(f"{REVENUE} {citation}.", graph=GRAPH)
    assert (report.metrics["faithfulness"], report.metrics["grounding"]) == (1, grounded)
    assert checks(report.items[0]) == found


def test_many_entries_for_one_sentence_count_once_and_a_sentence_without_any_is_ungrounded():
    grounding = [
        {"statement": REVENUE, "sourceNodes": ["p1"], "pageNumbers": [1], "confidence": 0.9},
        {"statementIndex": 0, "sourceNodes": ["p1", "s1"]},
        {"statement": "Penguins were seen on deck.", "sourceNodes": ["p1"]},
    ]
    report = evaluate(f"{REVENUE}. Emissions per passenger fell by 18%.", graph=GRAPH, grounding=grounding)
    assert report.metrics["grounding"] == 0.5
    assert report.items[1].findings[0].message.startswith("Cites no source. It is stated in node p2")
    assert "grounding_unmatched" in checks(report)


def test_node_ids_without_their_graph_cannot_be_held_against_a_summary():
    report = evaluate(f"{REVENUE} [Node: 12].", grounding=[{"statementIndex": 0, "sourceNodes": ["n7"]}])
    assert (report.metrics["grounding"], report.tags["grounding"]) == (1, "inferred")


def test_a_node_that_misquotes_the_source_supports_nothing():
    graph = {
        "nodes": [{"id": "a", "type": "paragraph", "content": "Revenue rose by 30% to EUR 48.5 million."}]
    }
    report = evaluate("Revenue rose by 30% to EUR 48.5 million [Node: a].", REPORT + " ", graph=graph)
    assert (report.metrics["faithfulness"], report.metrics["grounding"]) == (0, 0)


def test_a_node_that_repeats_the_source_is_shown_once():
    graph = {"nodes": [{"id": "a", "content": "The appeal is dismissed.", "position": {"page": 4}}]}
    report = evaluate("The appeal is dismissed [Node: a].", "Facts\n\nThe appeal is dismissed.", graph=graph)
    assert [[block.label for block in d.blocks] for d in report.documents] == [["1", "p. 4"]]


@pytest.mark.parametrize(
    ("sentence", "nodes", "results"),
    [
        (f"{ROUTE} (see Table 1).", ["t1"], (True, True, True)),
        (f"{ROUTE} (see Table 7).", ["t1"], (False, False, False)),
        (f"{ROUTE} (see Table 1).", ["p1"], (True, False, True)),
        (f"{ROUTE} (Source: Table 1, Page 9).", ["t1"], (True, True, False)),
        ("Table 1 puts the revenue of Outer Skerry at EUR 61.1 million.", ["t1"], (True, True, False)),
    ],
)
def test_a_table_reference_has_three_results(sentence, nodes, results):
    report = evaluate(sentence, graph=GRAPH, grounding=[{"statementIndex": 0, "sourceNodes": nodes}])
    [proof] = report.native["proof"]["table_accuracy"]["references"]
    assert (proof["exists"], proof["amongSources"], proof["agrees"]) == results
    assert (report.metrics["table_accuracy"], report.metrics["image_accuracy"]) == (all(results), None)
    assert ("reference_wrong" in checks(report.items[0])) != all(results)


def test_a_figure_about_something_else_is_a_wrong_reference():
    report = evaluate("The harbour authority fined the company EUR 120,000 (see Figure 1).")
    assert (report.metrics["image_accuracy"], report.items[0].status) == (0, "flagged")


def test_a_table_that_gives_its_unit_in_the_header_supports_the_whole_amount():
    source = "Table 1: Revenue (EUR million)\n\n| Route | 2025 |\n|---|---|\n| Outer Skerry | 16.1 |"
    report = evaluate(f"{ROUTE} (see Table 1).", source)
    assert (report.metrics["table_accuracy"], report.metrics["faithfulness"]) == (1, 1)
    assert "16.1" in marked(report, report.items[0], "snippet")
    assert evaluate(ROUTE.replace("million", "billion"), source).metrics["faithfulness"] == 0
    [finding] = evaluate(ROUTE.replace("16.1", "61.1"), source).items[0].findings
    assert finding.message == "Says EUR 61.1 million, the source says 16.1 million."


def test_a_changed_figure_is_compared_with_the_cell_that_the_sentence_names():
    report = evaluate("In 2025, revenue on the Gullhaven route was EUR 19.9 million.")
    assert marked(report, report.items[0], "mismatch") == ["EUR 9.1 million"]


def test_a_supplied_graph_is_covered_in_full_and_keywords_are_a_setting():
    summary, settings = f"{REVENUE} [Node: p1].", {"summaries": {"keywords": ["Harbour  authority"]}}
    report = evaluate(summary, graph=GRAPH, settings=settings)
    assert report.metrics["coverage"] == 2 / 8
    assert report.native["proof"]["coverage"]["categories"] == {
        "sections": {"used": 1, "total": 4},
        "connected": {"used": 1, "total": 1},
        "tables": {"used": 0, "total": 1},
        "images": {"used": 0, "total": 1},
        "keyword": {"used": 0, "total": 1},
    }
    assert marked(report, report.items[0], "cited")[0].startswith(REVENUE)


@pytest.mark.parametrize(
    ("traversed", "expected", "note"),
    [
        (None, None, "without traversal data"),
        (0, 0, "underused"),
        (6, 0.5, ""),
        (40, 1, "too much detail"),
        (
            ["s1->p1", {"source": "s1", "target": "p1"}, ["p1", "t1"], {"from": "p1", "to": "p4"}, "x"],
            0.25,
            "",
        ),
    ],
)
def test_utilization_counts_distinct_edges(traversed, expected, note):
    report = evaluate(f"{REVENUE}.", graph=GRAPH, metadata={"edgesTraversed": traversed})
    proof = report.native["proof"]["graph_utilization"]
    assert report.metrics["graph_utilization"] == expected
    assert note in proof["note"] and bool(note) == bool(proof["note"])
    if isinstance(traversed, list):
        assert proof["edgeTypes"]["contains"] == {"traversed": 1, "total": 6}


def test_sections_that_contain_each_other_end():
    nodes = [{"id": id, "type": "section", "label": "Part", "content": f"{REVENUE}."} for id in "ab"]
    edges = [{"source": one, "target": other, "type": "contains"} for one, other in ("ab", "ba")]
    assert evaluate(f"{REVENUE} [Node: a].", graph={"nodes": nodes, "edges": edges}).metrics["coverage"] == 1


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        ({"nodes": "none"}, r"graph\.nodes: should be a list"),
        ({"nodes": [{"type": "table"}]}, r"graph\.nodes\[0\]\.id: is missing"),
        ({"nodes": [{"id": 1}, {"id": "1"}]}, "two nodes have the id '1'"),
        ({"nodes": [{"id": 1}]}, "none has any content"),
        ({"nodes": []}, "source: is missing"),
        ({"nodes": [{"id": 1}], "edges": [{"source": 1}]}, r"graph\.edges\[0\]\.target"),
    ],
)
def test_a_bad_graph_is_refused_by_its_field(graph, message):
    with pytest.raises(InputError, match=message):
        evaluate("It rose.", graph=graph)
