import pytest

from evaluators.errors import InputError
from evaluators.files.documents.html import MAX_NESTING, html_blocks


def test_a_nested_block_knows_its_place_in_its_parent():
    outer, inner = html_blocks(
        '<ol start="3"><li data-id="a"> Vu <p data-id="b"> la <em>loi</em></p></li></ol>'
    )
    assert (outer.text, outer.marker) == ("Vu  la loi", "3.")
    assert (inner.text, inner.inside, inner.styles) == ("la loi", (0, 4), (("em", 3, 6),))


def test_text_outside_blocks_is_kept_without_an_id():
    blocks = html_blocks("<h2>Title</h2><table><tr><td></td><td>7</td></tr></table><p data-id='a'>x</p>")
    assert [(b.id, b.text, b.kind, b.cell) for b in blocks] == [
        ("", "Title", "h2", None),
        ("", "", "td", (1, 1)),
        ("", "7", "td", (1, 1)),
        ("a", "x", "p", None),
    ]


def test_scripts_and_styles_are_no_text():
    [block] = html_blocks("<p data-id='a'>one<script>two</script><style>p{}</style><!-- three --></p>")
    assert block.text == "one"


def test_endless_nesting_is_refused():
    with pytest.raises(InputError, match="nested deeper"):
        html_blocks("<div>" * (MAX_NESTING + 2))
