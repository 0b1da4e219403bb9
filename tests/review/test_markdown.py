from hypothesis import given
from hypothesis import strategies as st

from secondread.markdown import laid_out, plain


def test_lines_lose_their_signs_and_keep_their_items():
    text = "## Terms\n\n- **Rent:** EUR 900\n\n| Topic | Rule |\n|---|---|\n| Notice | a \\| b |"
    rent, figure = text.index("**Rent"), text.index("900")
    lines = laid_out(
        text, {7: (rent, figure + 3), 8: (text.index("Notice"), len(text))}, [(figure, figure + 3)]
    )
    assert [
        (line.kind, ["".join(p.text for p in cell).strip() for cell in line.cells]) for line in lines
    ] == [
        ("heading", ["Terms"]),
        ("entry", ["Rent: EUR 900"]),
        ("header", ["Topic", "Rule"]),
        ("row", ["Notice", "a | b"]),
    ]
    assert [(p.text, p.item, p.style, p.differs) for p in lines[1].cells[0]] == [
        ("Rent:", 7, "strong", False),
        (" EUR ", 7, None, False),
        ("900", 7, None, True),
    ]
    assert {piece.item for cell in lines[2].cells for piece in cell} == {None}


def test_a_statement_in_a_list_is_plain():
    assert plain("**Notice** | 72 hours") == "Notice · 72 hours"
    assert plain("2 * 3 <b>and</b> snake_case") == "2 * 3 <b>and</b> snake_case"


@given(st.text("ab*_|#-\\ \n", max_size=40), st.integers(0, 50), st.integers(0, 50))
def test_no_letter_is_lost(text, start, end):
    lines = laid_out(text, {1: (start, end)})
    shown = "".join(piece.text for line in lines for cell in line.cells for piece in cell)
    assert [c for c in shown if c.isalpha()] == [c for c in text if c.isalpha()]
