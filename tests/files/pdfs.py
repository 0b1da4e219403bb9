"""Small PDFs for the tests, drawn line by line."""

import io

from reportlab.pdfgen.canvas import Canvas

from evaluators.files import File, read_document


def pdf(*pages, **options):
    """Each page is a list of functions that draw on the canvas."""
    canvas = Canvas(content := io.BytesIO(), pagesize=(612, 792), **options)
    for page in pages:
        for draw in page:
            canvas.saveState()
            draw(canvas)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return content.getvalue()


def lines(*texts, x=72, y=660, size=11, step=14, font="Helvetica", angle=0):
    """Words between ^ are raised and small, those between ~ struck out, and those between _ underlined."""

    def draw(canvas):
        canvas.translate(x, y)
        canvas.rotate(angle)
        for number, text in enumerate(texts):
            sign = next((sign for sign in "^~_" if sign in text), "^")
            left, height = 0, -number * step
            for index, part in enumerate(text.split(sign)):
                raised = index % 2 and sign == "^"
                canvas.setFont(font, size * (0.6 if raised else 1))
                canvas.drawString(left, height + (0.35 * size if raised else 0), part)
                right = left + canvas.stringWidth(part)
                if index % 2 and not raised:
                    level = height + size * (0.3 if sign == "~" else -0.12)
                    canvas.line(left, level, right, level)
                left = right

    return draw


def read(content):
    return read_document(File.holding("a.pdf", content))


def texts(*pages):
    return [block.text for block in read(pdf(*pages)).blocks]
