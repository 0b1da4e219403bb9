import json

import pytest

from evaluators import InputError, evaluate
from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.norms.case import Case, read_case
from evaluators.norms.formats.pack import usable_pack
from evaluators.norms.formats.reader import read
from evaluators.norms.formats.wire import Reference, cited
from secondread.intake import Refusal, norm_files, read_all, walk_files
from tests.norms.building import CASE, norm, request, shared, write


def test_a_ref_keeps_its_id_and_nested_refs_add_only_their_nodes():
    tree = read(request(("allOf", "@x", "a"), shared("x", ("not", "@y")), shared("y", "deep"))).tree
    assert list(tree.leaves) == ["r1-expanded.r1.deep", "a"]
    assert (tree.nodes["r1"].operator, tree.nodes["r1"].children) == ("allOf", ("r1-expanded.n0",))


def test_a_ref_that_is_not_loaded_falls_back_on_the_nodes_own_question():
    data = request("a")
    data["prescriptiveNorm"]["requirements"]["nodes"][0]["ref"] = "qp:absent"
    report = evaluate(data | {"answers": {"a": True}})
    assert report.native["outcome"] == "applies"
    assert [finding.check for finding in report.findings] == ["ref_not_loaded"]


def changed(shape, node, **fields):
    data = request(shape)
    data["prescriptiveNorm"]["requirements"]["nodes"][node].update(fields)
    return data


DOUBLING = [shared(f"s{n}", ("allOf", f"@s{n + 1}", f"@s{n + 1}")) for n in range(30)] + [shared("s30", "a")]
CHAIN = [shared(f"s{n}", f"@s{n + 1}") for n in range(2000)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (changed(("allOf", ("anyOf", "a")), 1, children=["n0"]), r"node n\d: it is part of a cycle"),
        (request("@x", shared("x", "@y"), shared("y", "@x")), "y, node r0: its ref makes a cycle: x > y > x"),
        (changed(("allOf", "a"), 0, children=["a", "gone"]), "node n0: its child gone is missing"),
        (changed(("allOf", "a", "b"), 2, id="a"), "node a: its id is used twice"),
        (request(("allOf", "@x", "r1-expanded.a"), shared("x", "a")), "r1-expanded.a: its id is used twice"),
        (request(("not", "a", "b")), "node n0: a `not` needs exactly one child"),
        (request(("allOf",)), "node n0: it is a composite without children"),
        (request(("nand", "a")), r"nodes\[0\].operator"),
        (request("@x"), "node r0: its ref x isn't loaded"),
        (request("@s0", *DOUBLING), "passes the limit of 10,000 nodes"),
        (request("@s0", *CHAIN), "100 levels"),
        (request("a", case=" \n"), "caseInput: the use case is empty"),
        (request("a", case="x" * 200_001), "longer than the limit"),
        (request("a", answers={"a": "false"}), "answers.a: should be a valid boolean"),
        (request("a", answers={"b": True}), "answers: b is not a question"),
        (request(("not", "a"), answers={"n0": True}), "answers: n0 is computed"),
        (
            request(
                ("xor", "@x", "@x"), shared("x", "a"), answers={"r1-expanded.a": True, "r2-expanded.a": False}
            ),
            "one shared question, answered both ways",
        ),
        (norm("a"), "--norms PATH"),
    ],
)
def test_a_faulty_request_is_refused_by_name(data, message):
    with pytest.raises(InputError, match=message):
        evaluate(data)


def test_letter_case_nulls_and_numbers_as_ids_read_like_the_clean_form():
    data = changed(("allOf", "7"), 0, operator="ALL_OF", kind="Composite", children=[7], question=None)
    data["prescriptiveNorm"]["type"] = "Duty"
    assert read(data).tree.fingerprint == read(request(("allOf", "7"))).tree.fingerprint


@pytest.mark.parametrize(
    ("quote", "words"),
    [
        ("based in Lie\u0300ge", ["based in Liège"]),
        ("“the firm  ranks … a model.”", ["The firm ranks", "a model"]),
        ("Liège. It never", ["Liège.", "It never"]),
        ("ever sells it", []),
        ("a model ... ranks", []),
        ("...", []),
    ],
)
def test_a_quote_is_located_only_if_its_words_stand_in_the_case(quote, words):
    case = Case.of(CASE)
    assert [case.words_at(span) for span in case.locate(quote)] == words


@pytest.mark.parametrize(("written", "found"), [("30", 1), ("130", 0), ("1.30", 0), ("-30", 0)])
def test_a_quote_from_the_case_has_whole_figures(written, found):
    assert len(Case.of(f"Fees\n\nIt charges {written} euros a month.").locate("30 euros a month")) == found


def test_a_case_file_is_titled_by_its_first_line_or_else_by_its_name():
    windows = ("\ufeff" + CASE.replace("\n", "\r\n")).encode("utf-16-le")
    assert read_case(File.holding("a.txt", windows)) == Case.of(CASE)
    assert read_case(File.holding("a.md", b"# Chatbot\n\nIt talks.")).text == "Chatbot\n\nIt talks."
    assert read_case(File.holding("cases/shop.txt", b"It talks.")).text == "shop\n\nIt talks."


def test_one_faulty_file_refuses_the_pack_and_is_named(tmp_path):
    folder = write(tmp_path / "pack", norm("a", "A"), {"id": "index", "groups": []})
    assert list(usable_pack(norm_files(str(folder))).trees) == ["A"]
    (folder / "B.json").write_text('{"id": "B", ')
    with pytest.raises(InputError, match=r"B\.json: is not valid JSON"):
        usable_pack(norm_files(str(folder)))


def test_a_file_of_many_norms_with_its_case_gives_one_self_contained_input_each():
    many = {
        "pns": [norm("@x", "A"), norm("b", "B")],
        "sharedPrimitives": [shared("x", "a")],
        "caseInput": CASE,
    }
    inputs = list(read_all(walk_files([File.holding("all.json", json.dumps(many).encode())]), Hints()))
    copies = [json.loads(json.dumps(given.data)) for given in inputs]
    assert [evaluate(data).subject for data in copies] == ["Hiring tool · A", "Hiring tool · B"]
    assert [len(data["sharedPrimitives"]) for data in copies] == [1, 0]


def test_a_bad_line_of_cases_is_refused_by_itself(tmp_path):
    lines = b'{"title": "One", "description": "It talks."}\r\r{"title": "Two"}\r\n{oops\n'
    hints = Hints("norms", norms=norm_files(str(write(tmp_path / "pack", norm("a")))))
    first, *refused = read_all(walk_files([File.holding("cases.jsonl", lines)]), hints)
    assert evaluate(first.data).subject == "One · N"
    assert [(type(one), one.name) for one in refused] == [(Refusal, f"cases.jsonl, line {n}") for n in (3, 4)]


def test_references_to_one_article_are_cited_together():
    places = [
        {"article": 26, "paragraph": 1},
        {"annex": "III", "point": "4(a)"},
        {"article": 26, "paragraph": 5, "point": "(b)"},
    ]
    assert cited([Reference(**place) for place in places]) == "Article 26(1), (5)(b); Annex III, point 4(a)"
