import pytest
from typer.testing import CliRunner

from evaluators.files import File, read_document
from evaluators.norms.formats.pack import read_pack
from evaluators.norms.formats.wire import Reference
from evaluators.norms.law import Law
from evaluators.norms.lint import lint
from secondread.cli import app
from secondread.intake import norm_files
from tests.norms.building import norm, shared, write

LAW = """Article 9

1. Kites shall be registered.

2. A kite may not be flown:

(g) at night;

(h) near a tower, unless:

(i) the keeper agrees; or

(ii) the wind is low;

(i) in a storm.

ANNEX II

1. Box kites.
"""


def run(*arguments):
    return CliRunner().invoke(app, ["norms", "lint", *map(str, arguments)])


def test_the_bundled_pack_lints_clean_and_each_norm_has_test_cases_on_both_sides():
    pack = read_pack(norm_files("ai-act"))
    found = lint(pack)
    assert (found.errors, found.warnings) == ([], [])
    assert found.test_cases == sum(len(tree.norm.test_vectors) for tree in pack.trees.values()) > 0
    for tree in pack.trees.values():
        assert {vector.expected_applies for vector in tree.norm.test_vectors} >= {True, False}, tree.norm.id
    assert "no lawyer" in pack.about.notice


def test_against_the_act_the_bundled_pack_holds_and_the_real_ones_miscitation_is_found(corpus):
    assert run("ai-act", "--law", corpus / "law" / "ai-act-2026.en.xhtml").exit_code == 0
    law = Law(read_document(File.at(corpus / "norms" / "ai-act.html")))
    assert any(
        "there is no Article 4a" in error for error in lint(read_pack(norm_files("ai-act")), law).errors
    )
    errors = lint(read_pack(norm_files(str(corpus / "norms" / "pack"))), law).errors
    assert any(error.endswith("is not in Article 3(2), but in Article 3(3)") for error in errors)


@pytest.mark.parametrize(
    ("reference", "fault"),
    [
        ({"article": 9, "paragraph": 2, "point": "(h)(ii)", "quote": "The wind is low"}, None),
        ({"article": 9, "paragraph": 2, "point": "i", "quote": "in a storm"}, None),
        ({"article": 9, "paragraph": 2, "quote": "may not be flown: (g) at night … tower"}, None),
        ({"annex": "II", "point": "1"}, None),
        ({"article": 0, "quote": "Recital (3)"}, None),
        ({"article": 10}, "there is no Article 10"),
        ({"article": 9, "paragraph": 3}, "there is no Article 9(3)"),
        ({"article": 9, "paragraph": 1, "point": "(g)"}, "there is no Article 9(1)(g)"),
        ({"annex": "II", "point": "2(a)"}, "there is no Annex II, point 2(a)"),
        ({"article": 9, "quote": "may be flown"}, "“may be flown” is not in Article 9"),
        ({"annex": "II", "quote": "at night"}, "“at night” is not in Annex II, but in Article 9(2)(g)"),
    ],
)
def test_references_and_quotes_are_checked_against_the_law(reference, fault):
    law = Law(read_document(File.holding("law.txt", LAW.encode())))
    assert law.fault(Reference(**reference)) == fault


def test_lint_names_every_fault_with_its_file_and_exits_with_1(tmp_path):
    vectors = [
        {"answers": {"a": True, "x#s": True}, "expected_applies": True},
        {"name": "wrong", "answers": {"a": False}, "expected_applies": True},
        {"answers": {"a": True}, "expected_applies": True},
        {"answers": {"typo": True}, "expected_applies": True},
    ]
    good = norm(("allOf", "a", "@x"), "A", test_vectors=vectors[:1])
    (tmp_path / "law.txt").write_text(LAW)
    folder = write(tmp_path / "pack", good, shared("x", "s"))
    assert run(folder, "--law", tmp_path / "law.txt").exit_code == 0

    write(folder, good | {"test_vectors": vectors}, norm("@gone", "B"), shared("unused", ("not", "a", "b")))
    result = run(folder)
    assert result.exit_code == 1
    assert [line.removeprefix(f"error: {folder.as_posix()}/") for line in result.stdout.splitlines()] == [
        "B.json: B, node r0: its ref gone isn't loaded, and it has no question of its own",
        "unused.json: unused, node n0: a `not` needs exactly one child, and it has 2",
        "A.json: A, test case 2 (wrong): expected applies, but it gives does_not_apply",
        "A.json: A, test case 3: expected applies, but it gives undetermined; it lacks x#s",
        "A.json: A, test case 4: answers: typo is not a question of the norm",
    ]
    assert run(tmp_path / "nowhere").exit_code == 2
