import pytest

from evaluators.errors import InputError
from evaluators.files import File, read_document
from tests.files.word_files import (
    definition,
    entry,
    instance,
    level,
    numbered,
    paragraph,
    run,
    settings,
    style,
    word_file,
)

CLAUSES = (level(0, "decimal", "%1.", 7), level(1, "decimal", "%1.%2"), level(2, "lowerLetter", "(%3)"))
ONE_LIST = definition(0, *CLAUSES) + instance(1, 0)


def read(*body, **parts):
    return read_document(File.holding("contract.docx", word_file(*body, **parts)))


def markers(numbering, *places):
    blocks = read(*(entry("Words", *place) for place in places), numbering=numbering).blocks
    return " ".join(block.marker for block in blocks)


def field(code, *shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{e}"/></w:r>' for e in ("begin", "separate", "end")
    )
    return (
        f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{''.join(separate + run(s) for s in shown)}{end}"
    )


def test_lower_levels_start_again_and_the_count_runs_on_past_other_paragraphs():
    body = [entry("Rent is due monthly."), entry("Pay:", 1, 1), entry("dues", 1, 2), paragraph("By post.")]
    blocks = read(*body, entry("Term"), entry("A year.", 1, 1), numbering=ONE_LIST).blocks
    assert [(b.marker, b.depth) for b in blocks] == [
        ("7.", 1),
        ("7.1", 2),
        ("(a)", 3),
        ("", 0),
        ("8.", 0),
        ("8.1", 1),
    ]
    assert (blocks[0].kind, blocks[4].kind) == ("li", "h2")  # "Term" is a title.


def test_lists_of_one_definition_share_their_count_unless_one_restarts():
    numbering = ONE_LIST + instance(2, 0) + instance(3, 0, {0: settings(startOverride=1)})
    numbering += instance(4, 0, {0: level(0, "upperRoman", "Part %1")})
    assert markers(numbering, (1,), (2,), (3,), (3,), (4,)) == "7. 8. 1. 2. Part III"


def test_legal_numbering_writes_figures_and_a_level_may_never_restart():
    levels = level(0, "upperRoman", "Article %1"), level(1, "decimalZero", "%1.%2", isLgl=1, lvlRestart=0)
    numbering = definition(0, *levels) + instance(1, 0)
    assert markers(numbering, (1, 0), (1, 1), (1, 0), (1, 1)) == "Article I 1.01 Article II 2.02"


def test_deleted_paragraphs_and_section_breaks_take_no_number():
    deleted = paragraph(f"<w:del>{run('Pets')}</w:del>", properties=numbered(1) + "<w:rPr><w:del/></w:rPr>")
    section_break = paragraph(properties=numbered(1) + "<w:sectPr/>")
    blocks = read(entry("Rent"), deleted, section_break, entry("Term"), numbering=ONE_LIST).blocks
    assert [(b.marker, b.text, b.asides) for b in blocks] == [
        ("7.", "Rent", ()),
        ("", "", (("struck", 0, "Pets"),)),
        ("8.", "Term", ()),
    ]


def test_a_clause_in_a_heading_style_is_a_clause_and_styles_give_the_numbers():
    styles = "".join(style(f"H{n + 1}", f"heading {n + 1}", numbered(1, n)) for n in range(3))
    lines = [
        ("H1", "Limits of Liability."),
        ("Own", "The keeper must insure:"),
        ("H3", "Hives"),
        ("H2", "Caps"),
    ]
    body = [paragraph(text, style=name) for name, text in lines]
    blocks = read(*body, numbering=ONE_LIST, styles=styles + style("Own", basedOn="H2")).blocks
    assert [(b.kind, b.marker) for b in blocks] == [("h1", "7."), ("li", "7.1"), ("li", "(a)"), ("h2", "7.2")]
    [plain] = read(paragraph("The keeper must pay.", style="H"), styles=style("H", "heading 2")).blocks
    assert plain.kind == "p"


def test_struck_deleted_and_hidden_words_are_not_wording():
    changes = [run("not ", strike=1), "pay ", "<w:del><w:r><w:delText>60</w:delText></w:r></w:del>"]
    changes += [f"<w:ins>{run('20')}</w:ins>", run(" (ask Ann)", rStyle="Note"), run(" euros.", strike=0)]
    document = read(paragraph("Do ", *changes), styles=style("Note", look="<w:vanish/>", kind="character"))
    [block] = document.blocks
    assert block.text == "Do pay 20 euros."
    assert block.asides == (("struck", 3, "not"), ("struck", 7, "60"))
    assert document.skipped == ["Hidden text was left out."]


def test_fields_and_equations_keep_their_values():
    simple = f'<w:fldSimple w:instr="DOCPROPERTY Fee">{run("EUR 40")}</w:fldSimple>'
    above, below = (f"<m:r><m:t>{text}</m:t></m:r>" for text in ("d+1", "365"))
    equation = f"<m:oMath><m:f><m:num>{above}</m:num><m:den>{below}</m:den></m:f></m:oMath>"
    document = read(
        paragraph("Under ", field("REF x", "7.1"), ", pay ", simple, " × ", equation, field("LISTNUM"))
    )
    assert document.blocks[0].text == "Under 7.1, pay EUR 40 × (d+1)/365"
    assert document.skipped == ["1 field without a saved value was not read."]


def test_a_footnote_is_a_block_and_its_marker_joins_no_figure():
    body = paragraph("Pay EUR 400", '<w:r><w:footnoteReference w:id="5"/></w:r>', " a month.")
    text, note = read(body, footnotes=f'<w:footnote w:id="5">{paragraph(" Before tax.")}</w:footnote>').blocks
    assert (text.text, text.asides) == ("Pay EUR 400 a month.", (("note", 11, "1"),))
    assert (note.kind, note.marker, note.text) == ("footnote", "1", "Before tax.")


def test_boxes_controls_and_tables_are_read_once_and_the_rest_is_named():
    box = f"<w:pict><v:textbox><w:txbxContent>{paragraph('Boxed')}</w:txbxContent></v:textbox></w:pict>"
    twice = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    twice = f"<mc:AlternateContent>{twice}</mc:AlternateContent>"
    table = f"<w:tbl><w:tr><w:tc>{paragraph()}</w:tc><w:tc>{paragraph('&lt;b&gt;')}</w:tc></w:tr></w:tbl>"
    others = "<w:r><w:pict><v:imagedata/></w:pict><w:object/><w:object/></w:r>"
    document = read(
        paragraph("Text", f"<w:r>{twice}</w:r>", others),
        f"<w:sdt><w:sdtContent>{table}</w:sdtContent></w:sdt>",
    )
    assert [(b.kind, b.text) for b in document.blocks] == [
        ("p", "Text"),
        ("p", "Boxed"),
        ("td", ""),
        ("td", "<b>"),
    ]
    assert document.skipped == ["1 picture was not read.", "2 embedded files were not read."]


@pytest.mark.parametrize(
    ("body", "reason"),
    [("<w:sdt>" * 5000 + "</w:sdt>" * 5000, "nested too deeply"), ("<w:p>", "damaged")],
    ids=["deep", "cut"],
)
def test_broken_xml_is_refused(body, reason):
    with pytest.raises(InputError, match=reason):
        read(body)


def test_a_real_contract_is_numbered_as_its_own_references_say(corpus):
    blocks = read_document(File.at(corpus / "documents" / "cloud-service-agreement.docx")).blocks
    clauses = {block.marker: block for block in blocks}
    assert any("Section 8.4 (Exceptions)" in block.text for block in blocks)
    assert (clauses["8.4"].kind, clauses["8.4"].text[:10]) == ("li", "Exceptions")
