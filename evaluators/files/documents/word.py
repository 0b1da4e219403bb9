"""DOCX, through its HTML: headings, lists, tables and footnotes, with tracked changes accepted."""

import io

from evaluators.document import Block
from evaluators.errors import InputError
from evaluators.files.documents.web_page import page_blocks

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Caption'] => figcaption:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
"""


def word_blocks(content: bytes) -> list[Block]:
    import mammoth

    try:
        converted = mammoth.convert_to_html(
            io.BytesIO(content), style_map=_STYLES, convert_image=mammoth.images.img_element(lambda image: {})
        )
    except Exception as error:  # A damaged file can fail anywhere in the zip and XML readers.
        raise InputError("can't be opened as a Word document: it is damaged or has a password") from error
    return page_blocks(converted.value)
