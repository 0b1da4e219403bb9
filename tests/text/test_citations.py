import pytest

from evaluators.text.sentences import sentences


@pytest.mark.parametrize(
    "citation",
    [
        "Lark v. Finch Mfg. Co., 731 F.3d 208, 214 (7th Cir. 2033)",
        "Wren Bros. Constr. Co. v. Dove, 64 F. Supp. 3d 90 (S.D. Ohio 2032)",
        "Rook v. Nat. Gas Corp., 140 S. Ct. 12 (2034)",
        "In re Tern, 12 B.R. 3 (Bankr. D. Del. Mar. 3, 2030)",
        "Fed. R. Evid. 702",
        "Cal. Lab. Code § 201",
        "29 U.S.C. § 207",
        "88 Fed. Reg. 1234",
        "id. at 450",
        "Id. § 12",
        "[2031] EWCA Civ. 12",
        "[1990] 2 All E.R. 14",
        "BGBl. I S. 123",
        "ABl. L 119",
        "BT-Drs. 19/123",
        "the minutes (Dkt. 10)",
        "the lease (Pl. Ex. B at 3)",
    ],
)
def test_no_sentence_ends_inside_a_citation(citation):
    parts = ["The claim fails.", f"That follows from {citation}.", "Costs are due."]
    assert sentences(" ".join(parts)) == parts


@pytest.mark.parametrize(
    "parts",
    [
        ["It was paid on 3 March.", "The rest was not."],
        ["The case went to Paris.", "Nobody came."],
        ["This breaches the GDPR.", "12 people complained."],
        ["It was signed in Ghent.", "Smith v. Orr says otherwise."],
    ],
)
def test_a_sentence_still_ends_after_a_short_name(parts):
    assert sentences(" ".join(parts)) == parts
