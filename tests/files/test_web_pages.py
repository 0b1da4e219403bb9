import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.document import Block
from evaluators.errors import InputError
from evaluators.files import File, read_document
from evaluators.files.documents.cuts import cut
from secondread.export.documents import as_html, as_pages


def read(content, name="law.xhtml"):
    return read_document(File.holding(name, content.encode()))


def shape(document):
    return [(b.kind, b.marker, b.depth, b.text, b.asides) for b in document.blocks]


def table(label, content):
    return f"<table><tr><td></td><td><p>{label}</p></td><td>{content}</td></tr></table>"


def grid(label, content):
    return f"<div><div><span>{label} </span></div><div>{content}</div></div>"


@pytest.mark.parametrize("point", [table, grid])
def test_points_in_tables_and_grids_are_lists_under_their_paragraph(point):
    html = "<p>1.\xa0\xa0Keepers record:</p>" + point(
        "(a)", "<p>hives, by:</p>" + point("(i)", "<p>site;</p>")
    )
    html += "<p>▼M1 —————</p>" + point("(aa)", "<p>losses.</p>") + "<p>1a. They report.</p><p>Article 2</p>"
    blocks = read(html + point("—", "<p>wax.</p>")).blocks
    assert [(b.marker, b.depth) for b in blocks] == [
        ("1.", 1),
        ("(a)", 2),
        ("(i)", 3),
        ("(aa)", 2),
        ("1a.", 1),
        ("", 0),
        ("•", 1),
    ]
    assert not any(block.cell for block in blocks)


def test_a_table_of_data_stays_a_table():
    blocks = read("<table><tr><td>1.<td>Tug<td>5<tr><td>2.<td>Barge<td>9</table>").blocks
    assert [block.kind for block in blocks] == ["td"] * 6


@pytest.mark.parametrize("name", ["law.html", "law.md", "law.txt"])
def test_amendment_markers_are_not_wording(name):
    assert [b.text for b in read("►C1 Report within ►M12 ten days ◄.", name).blocks] == [
        "Report within ten days."
    ]


@pytest.mark.parametrize(
    "marker",
    [
        ' <a href="#n">(<span class="oj-super">1</span>)</a>',
        ' (<a href="#n">\n<span class="superscript">1</span>\n</a>)',
        ' (<a href="#n"><span style="vertical-align: middle">1</span></a>)',
        "(1)",
    ],
)
def test_footnote_marks_are_asides(marker):
    html = f'<p>See the Hive Act{marker}, in point <a href="#p">2</a>.</p>'
    html += f"<p>{marker} OJ L 9, 1.2.2031, p. 4.</p>"
    assert shape(read(html)) == [
        ("p", "", 0, "See the Hive Act, in point 2.", (("note", 16, "(1)"),)),
        ("footnote", "(1)", 0, "OJ L 9, 1.2.2031, p. 4.", ()),
    ]


def test_a_raised_figure_is_a_power_or_a_marker():
    [block] = read("<p>10<sup>25</sup> cells on 4 m<sup>2</sup> of comb<sup>3</sup>.</p>").blocks
    assert (block.text, block.asides) == ("10²⁵ cells on 4 m2 of comb.", (("note", 26, "3"),))


@pytest.mark.parametrize(
    ("name", "struck"),
    [("a.html", f"<{tag}>{{}}</{tag}>") for tag in ("s", "del", "strike")]
    + [("a.html", '<i style="TEXT-DECORATION: underline line-through">{}</i>'), ("a.md", "~~{}~~")]
    + [("a.html", '<style>p .old {{text-decoration-line: line-through}}</style><i class="old">{}</i>')],
)
def test_struck_words_are_asides(name, struck):
    text = f"Pay within {struck.format('60')} 20 days.\n\n{struck.format('Pay a fee.')}"
    document = read(text if name == "a.md" else "<p>" + text.replace("\n\n", "<p>"), name)
    assert shape(document) == [
        ("p", "", 0, "Pay within 20 days.", (("struck", 10, "60"),)),
        ("p", "", 0, "", (("struck", 0, "Pay a fee."),)),
    ]


def test_markdown_footnotes():
    text, note = read("Pay 400[^a] a year.\n[^a]: Net.", "a.md").blocks
    assert (text.text, note.kind, note.marker, note.text) == ("Pay 400 a year.", "footnote", "a", "Net.")


@given(st.text("ab ,", max_size=20), st.lists(st.integers(0, 20), max_size=6))
def test_a_cut_keeps_asides_beside_their_letters(text, edges):
    edges = sorted(min(edge, len(text)) for edge in edges)
    stretches = list(zip(edges[::2], edges[1::2], strict=False))
    block = cut(Block(id="", text=text, asides=[("note", at, "1") for at in range(len(text) + 1)]), stretches)
    for before, (_, after, _) in enumerate(block.asides):
        kept = [sign for at, sign in enumerate(text[:before]) if not any(a <= at < b for a, b in stretches)]
        assert block.text[:after].replace(" ", "") == "".join(kept).replace(" ", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_decoded_as_it_was_written(encoding):
    assert File.holding("a.txt", "A fine of €500,000.".encode(encoding)).text == "A fine of €500,000."


@pytest.mark.parametrize("content", [bytes(range(256)) * 4, b"PK\3\4\0\0\0\0\0\0"], ids=["any", "zeros"])
def test_a_binary_file_is_no_text(content):
    with pytest.raises(InputError, match="not a text file"):
        read_document(File.holding("a.txt", content))


def test_a_paragraph_runs_on_over_a_form_feed_also_when_exported():
    document = read("The keeper is not\n\fliable to \fAnn.\n\n\fWax is free.", "a.txt")
    assert [(b.text, b.page, b.page_breaks) for b in document.blocks] == [
        ("The keeper is not liable to Ann.", 1, ((18, 2), (28, 3))),
        ("Wax is free.", 4, ()),
    ]
    assert read("".join(as_pages(document)), "a.txt").blocks == document.blocks


def test_an_exported_source_reads_back_the_same():
    html = '<h2><span data-as="marker">7.</span> Dues</h2>'
    html += '<p>1. Pay <s>6 &lt;</s> 2<a href="#n"><sup>1</sup></a>:</p>'
    document = read(
        html + table("(ba)", "<p>dues.</p>") + '<p><s>Gone.</s><p><a href="#r"><sup>1</sup></a> Net.'
    )
    document.skipped = ["1 picture was not read."]
    exported = "".join(as_html(document))
    assert document.skipped[0] in exported
    assert shape(read(exported)) == shape(document)


@pytest.mark.parametrize("name", ["law/gdpr-consolidated.en.xhtml", "documents/cloud-service-agreement.docx"])
def test_a_real_source_reads_back_the_same(corpus, name):
    document = read_document(File.at(corpus / name))
    assert shape(read("".join(as_html(document)))) == shape(document)
