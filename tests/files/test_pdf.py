import io
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

from evaluators.errors import InputError
from tests.files.pdfs import lines, pdf, read, texts

LONG = (
    "The owner of a berth shall keep a record of each ship that uses it, " * 3
    + "and shall show it on request."
)


def layout(document):
    return [(block.kind, block.marker, block.text) for block in document.blocks]


def test_pdf_lines_become_paragraphs_without_running_heads():
    styles, content = getSampleStyleSheet(), io.BytesIO()
    story = [Paragraph("Harbour dues", styles["Heading1"])]
    story += [Paragraph(text, styles["BodyText"]) for text in (LONG, "(a) Tugs pay half.")]
    story += [
        PageBreak(),
        Table([["Ship", "Fee"], ["Tug", "5"]], style=[("GRID", (0, 0), (-1, -1), 1, "black")]),
    ]

    def foot(canvas, document):
        canvas.drawString(72, 30, f"Harbour Gazette, page {document.page}")

    SimpleDocTemplate(content).build(story, onFirstPage=foot, onLaterPages=foot)
    document = read(content.getvalue())
    assert layout(document)[:3] == [
        ("h1", "", "Harbour dues"),
        ("p", "", LONG),
        ("li", "(a)", "Tugs pay half."),
    ]
    assert [(b.text, b.page, b.cell) for b in document.blocks[3:]] == [
        ("Ship", 2, (1, 1)),
        ("Fee", 2, (1, 1)),
        ("Tug", 2, (1, 2)),
        ("5", 2, (1, 2)),
    ]


def test_a_sentence_runs_on_over_a_page_and_each_part_keeps_its_page():
    [block] = read(pdf([lines("The landlord is not", y=90)], [lines("entitled to terminate.")])).blocks
    assert block.text == "The landlord is not entitled to terminate."
    assert (block.page_at(0), block.page_at(19), block.page_at(20)) == (1, 1, 2)


def test_a_short_line_at_a_pages_end_runs_on_into_a_figure():
    assert texts([lines(ORDER[0], "office within")], [lines("21 days.")]) == [
        f"{ORDER[0]} office within 21 days."
    ]


@pytest.mark.parametrize("y", [770, 680, 110, 30])
def test_a_running_head_near_any_edge_is_not_wording(y):
    body = ["The pilot must board the ship", "before it passes the outer", "buoy of the channel."]
    pages = [[lines(f"Quay v. Tug {n}", y=y, size=9), lines(text, y=400)] for n, text in enumerate(body, 7)]
    assert texts(*pages) == [" ".join(body)]


def test_heads_that_alternate_or_change_with_the_chapter_are_not_wording():
    heads = ["Dues", "Port Rules", "Dues", "Port Rules", "Pilots"]
    body = ["The pilot must", "board the ship", "before it passes", "the outer buoy", "of the channel."]
    pages = [[lines(head, y=740, size=9), lines(text)] for head, text in zip(heads, body, strict=True)]
    assert texts(*pages) == [" ".join(body)]


@pytest.mark.parametrize("opening", ["Article {}", "The fee is EUR {}.", "The fee is due at once."])
def test_wording_that_opens_every_page_stays(opening):
    rest = ["Tugs pay half.", "Ferries pay all.", "Yachts pay double."]
    pages = [[lines(opening.format(n), y=700), lines(text)] for n, text in enumerate(rest, 1)]
    assert texts(*pages)[::2] == [opening.format(n) for n in (1, 2, 3)]


def test_a_stamp_a_page_number_and_watermarks_on_a_single_page_are_not_wording():
    page = [
        lines("Case 31-7 Filed 02/02/31 Page 1 of 1", y=775),
        lambda canvas: (canvas.setFillGray(0.8), lines("COPY", y=650, size=60)(canvas)),
        lines("The pilot must board the ship before it passes", "the outer buoy."),
        lines("NOT FINAL", y=500, size=50, angle=40),
        lines("Received by the registry", x=25, y=300, angle=90),
        lines("- 1 -", x=300, y=40),
    ]
    document = read(pdf(page))
    assert [b.text for b in document.blocks] == [
        "The pilot must board the ship before it passes the outer buoy."
    ]
    assert document.skipped == ["A watermark or stamp was left out: “NOT FINAL / COPY”."]


ORDER = ["The master must hand the cargo papers to the", "harbour office within 21 days of the arrival and"]
ORDER += ["must keep a copy of every paper on board for", "5 years."]


@pytest.mark.parametrize(
    "page",
    [
        [lines(*map(str, range(1, 26)), x=40, step=24), lines(*ORDER, step=24)],
        [lines(*map(str, range(1, 26)), x=40, step=11), lines(*ORDER)],
        [lines(*ORDER), lines("1", "2", "3", "4", x=560)],
        [lines(*(f"{number} {text}" for number, text in enumerate(ORDER, 1)))],
    ],
    ids=["pleading paper", "out of step", "right margin", "typed"],
)
def test_line_numbers_are_not_wording(page):
    assert texts(page) == [" ".join(ORDER)]


@pytest.mark.parametrize("x", [40, 560])
def test_paragraph_numbers_stay_and_open_their_paragraphs(x):
    page = [lines(*ORDER[:2], "pay.", y=y) for y in (600, 540, 480)] + [
        lines("7", "8", "9", x=x, y=600, step=60)
    ]
    found = [f"{block.marker} {block.text}".strip() for block in read(pdf(page)).blocks]
    assert found == [f"{number} {ORDER[0]} {ORDER[1]} pay." for number in (7, 8, 9)]


@pytest.mark.parametrize("marker", ["^1^", "¹", " (^1^)"])
def test_a_footnote_joins_no_figure_and_interrupts_no_sentence(marker):
    first = [
        lines(f"The deposit is EUR 400{marker} and it is not", y=140),
        lines("1 Indexed yearly.", y=90, size=8),
    ]
    body, note = read(pdf(first, [lines("returned to the holder.")])).blocks
    assert body.text == "The deposit is EUR 400 and it is not returned to the holder."
    assert body.asides == (("note", 22, "1"),)
    assert (note.kind, note.marker, note.text, note.page) == ("footnote", "1", "Indexed yearly.", 1)


def test_a_footnote_runs_on_to_the_next_page():
    def rule(canvas):
        canvas.line(72, 105, 200, 105)

    first = [
        lines("The deposit^1^ that the holder has paid is not"),
        rule,
        lines("^1^ It is set by", y=90, size=8),
    ]
    second = [lines("returned to the holder."), rule, lines("the council.", y=90, size=8)]
    assert texts(first, second) == [
        "The deposit that the holder has paid is not returned to the holder.",
        "It is set by the council.",
    ]


def test_powers_and_ordinals_are_no_footnote_markers():
    assert texts([lines("A stall of 12 m^2^ uses 10^6^ joules by the 2^nd^ day.")]) == [
        "A stall of 12 m² uses 10⁶ joules by the 2nd day."
    ]


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("It is due in four-", "teen days.", "It is due in fourteen days."),
        ("A sub-lease is a sub-", "lease.", "A sub-lease is a sub-lease."),
        ("Come to a door for door-to-", "door sales.", "Come to a door for door-to-door sales."),
        ("It binds non-", "EU ships.", "It binds non-EU ships."),
        ("It is a 30-", "day period.", "It is a 30-day period."),
        ("Het geldt bij in-", "en uitvoer.", "Het geldt bij in- en uitvoer."),
        ("See Directive 95/", "46/EC.", "See Directive 95/46/EC."),
    ],
)
def test_a_hyphen_that_only_breaks_a_word_is_dropped(first, second, joined):
    assert texts([lines(first, second)]) == [joined]


def test_overprinted_bold_is_read_once():
    text = ["The fee is EUR 1100 and", *(f"item {name} is" for name in "abcdefg"), "all that is due."]
    assert texts([lines(*text), lines(*text, x=72.4), lines(*text, y=660.3)]) == [" ".join(text)]


@pytest.mark.parametrize(("angle", "x", "y"), [(90, 200, 100), (180, 500, 200), (270, 400, 700)])
def test_rotated_text_is_read_alone_or_beside_upright_text(angle, x, y):
    turned = lines(*ORDER, x=x, y=y, angle=angle)
    assert texts([turned]) == [" ".join(ORDER)]
    assert texts([lines(LONG[:67], LONG[68:135], LONG[136:203], LONG[204:], y=740), turned]) == [
        LONG,
        " ".join(ORDER),
    ]


@pytest.mark.parametrize("by_row", [True, False])
def test_two_columns_are_read_one_after_the_other(by_row):
    left = [
        "The master must hand the cargo papers",
        "to the harbour office, and the office must",
        "stamp them before the ship is",
    ]
    right = [
        "unloaded. No ship may leave the quay",
        "until all dues have been paid to the",
        "harbour master.",
    ]
    cells = [(row, x, text) for x, side in ((72, left), (320, right)) for row, text in enumerate(side)]
    page = [lines(text, x=x, y=600 - 14 * row) for row, x, text in (sorted(cells) if by_row else cells)]
    title = lines("Rules for the ships that call at the northern quay", size=16)
    assert texts([title, *page])[1:] == [" ".join(left + right)]


def test_a_word_that_overflows_its_column_mixes_no_columns():
    left = [*ORDER[:2], "Hafenbenutzungsgebührenverordnungsänderungen", *ORDER[2:]]
    right = [text.replace("master", "pilot") for text in ORDER]
    assert texts([lines(*left, y=500), lines(*right, x=315, y=500)]) == [" ".join(left), " ".join(right)]


def test_a_table_without_lines_keeps_its_rows():
    fees = [("Late delivery of the cargo papers", "EUR 50"), ("Mooring without a berth permit", "EUR 900")]
    page = [lines(*(name for name, _ in fees), step=22), lines(*(fee for _, fee in fees), x=300, step=22)]
    assert " ".join(texts(page)) == " ".join(" ".join(row) for row in fees)


def test_a_ruled_table_keeps_empty_wrapped_and_merged_cells():
    rows = [["Dues", "", ""], ["Tug", "5 a\nday", ""], ["", "9 a week", "net"]]
    style = [("GRID", (0, 0), (-1, -1), 1, "black"), ("SPAN", (0, 0), (2, 0)), ("SPAN", (0, 1), (0, 2))]
    SimpleDocTemplate(content := io.BytesIO()).build([Table(rows, style=style)])
    assert [(b.cell[1], b.text) for b in read(content.getvalue()).blocks] == [
        (1, "Dues"),
        *((2, text) for text in ("Tug", "5 a day", "")),
        *((3, text) for text in ("", "9 a week", "net")),
    ]


def grid(*rows, y):
    def draw(canvas):
        canvas.grid([70, 116, 400], [y + 12 - 20 * n for n in range(len(rows) + 1)])

    return [
        draw,
        *(
            lines(*side, x=x, y=y, step=20)
            for x, side in zip((72, 117), zip(*rows, strict=True), strict=True)
        ),
    ]


def test_a_table_and_a_cell_run_on_over_a_page_and_close_cells_stay_apart():
    first = grid(("Ship", "Rule"), ("Tugboat", "It is not"), y=300)
    second = grid(("", "bound to pay."), ("Ferry", "It pays."), y=500)
    blocks = read(pdf(first, second)).blocks
    assert [(block.cell, block.text, block.page_breaks) for block in blocks[2:]] == [
        ((1, 2), "Tugboat", ()),
        ((1, 2), "It is not bound to pay.", ((10, 2),)),
        ((1, 3), "Ferry", ()),
        ((1, 3), "It pays.", ()),
    ]


def test_struck_words_are_set_aside_and_underlined_ones_stay():
    page = [lines("Notice is due in ~60~ 20 days.", "~A fee is due.~", "Rent is _not_ due.", step=30)]
    assert [(block.text, block.asides) for block in read(pdf(page)).blocks] == [
        ("Notice is due in 20 days.", (("struck", 17, "60"),)),
        ("", (("struck", 0, "A fee is due."),)),
        ("Rent is not due.", ()),
    ]


def test_a_strike_out_annotation_strikes_too():
    def annotate(canvas):
        left, right = (72 + canvas.stringWidth(text, "Helvetica", 11) for text in ("Rent is ", "Rent is not"))
        canvas.highlightAnnotation("", (left, 657, right, 669))

    content = pdf([lines("Rent is not due."), annotate])
    assert read(content).blocks[0].text == "Rent is not due."
    [block] = read(content.replace(b"/Highlight", b"/StrikeOut")).blocks
    assert (block.text, block.asides) == ("Rent is due.", (("struck", 8, "not"),))


@pytest.mark.parametrize("before", [b"\xef\xbb\xbf\n", b"X-Header: 1\r\n" * 500])
def test_bytes_before_the_header_are_passed_over(before):
    assert read(before + pdf([lines("The appeal fails.")])).blocks[0].text == "The appeal fails."


def test_a_pdf_with_a_password_or_without_text_is_refused():
    with pytest.raises(InputError, match="has a password"):
        read(pdf([lines("The appeal fails.")], encrypt="secret"))
    with pytest.raises(InputError, match="holds no text"):
        read(pdf([lambda canvas: canvas.rect(10, 10, 100, 100, fill=1)]))


def test_threads_can_read_at_once():
    contents = [pdf(*[[lines(*ORDER, f"It is ship {n}.", y=400)]] * 5) for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, contents)) == [read(content) for content in contents]


@pytest.mark.parametrize("seed", range(20))
def test_scattered_text_loses_no_word_and_keeps_its_offsets_inside(seed):
    rng = random.Random(seed)
    words = iter(f"w{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(676))
    forms = ["{}", "{}.", "~{}~", "{}^3^", "(a) {}", "^2^ {}", "12 {}", "{} and more of the same words"]
    places = [(x, y) for x in (80, 330) for y in range(220, 580, 13)]
    drawn = [[(next(words), place) for place in rng.sample(places, 30)] for _ in range(3)]
    pages = [
        [
            lines(rng.choice(forms).format(word), x=x, y=y, size=rng.choice([8, 11, 11]))
            for word, (x, y) in page
        ]
        for page in drawn
    ]
    blocks = read(pdf(*pages)).blocks
    found = " ".join(f"{block.text} {block.asides}" for block in blocks)
    assert [word for page in drawn for word, _ in page if word not in found] == []
    assert all(
        0 <= at <= len(b.text)
        for b in blocks
        for at in [a[1] for a in b.asides] + [p[0] for p in b.page_breaks]
    )


def test_a_damaged_pdf_is_read_or_refused_and_never_crashes():
    rng, whole = random.Random(1), pdf([lines(*ORDER, "~a~", "b^1^")], [lines(*ORDER)], pageCompression=0)
    read_anyway = 0
    for _ in range(200):
        content = bytearray(whole)
        for _ in range(8):
            content[rng.randrange(len(content))] = rng.choice(b"0123456789 -.()/")
        with suppress(InputError):
            read_anyway += bool(read(bytes(content)).blocks)
    assert 0 < read_anyway < 200
