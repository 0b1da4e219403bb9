"""A Word document as Word shows it, with tracked changes accepted."""

import zipfile
import zlib

from evaluators.document import Document
from evaluators.errors import InputError
from evaluators.files.documents.web_page import page_blocks
from evaluators.files.documents.word.body import Body
from evaluators.files.documents.word.outline import with_clause_titles
from evaluators.files.documents.word.package import Package

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    LookupError,
    ValueError,
    SyntaxError,
    RuntimeError,
)


def word_document(content: bytes) -> Document:
    try:
        body = Body(Package(content))
        html = body.html()
    except InputError:
        raise
    except RecursionError:
        raise InputError("can't be opened as a Word document: it is nested too deeply") from None
    except _DAMAGE as error:
        raise InputError("can't be opened as a Word document: it is damaged or has a password") from error
    return Document(id="", blocks=with_clause_titles(page_blocks(html)), skipped=body.skipped.sentences())
