"""The PDF reader: the wording of the pages, as paragraphs, notes and table cells."""

from evaluators.document import Document


def pdf_document(content: bytes) -> Document:
    from evaluators.files.documents.pdf.document import read_pdf  # PDFium and numpy are slow to load.

    return read_pdf(content)
