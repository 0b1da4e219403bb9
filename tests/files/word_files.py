"""Small Word files, written as XML since python-docx can't make numbering, notes or tracked changes."""

import io
import zipfile

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def word_file(*body, **parts):
    def relations(targets):
        listed = (f'<Relationship Id="r{k}" Type="{RELATION}/{k}" Target="{t}"/>' for k, t in targets.items())
        home = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{home}">{"".join(listed)}</Relationships>'

    types = f'<Override PartName="/word/document.xml" ContentType="{TYPE}.document.main+xml"/>'
    listing = "application/vnd.openxmlformats-package.relationships+xml"
    types += f'<Default Extension="rels" ContentType="{listing}"/>'
    types += "".join(f'<Override PartName="/word/{p}.xml" ContentType="{TYPE}.{p}+xml"/>' for p in parts)
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        home = "http://schemas.openxmlformats.org/package/2006/content-types"
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{home}">{types}</Types>')
        archive.writestr("_rels/.rels", relations({"officeDocument": "word/document.xml"}))
        archive.writestr("word/_rels/document.xml.rels", relations({p: f"{p}.xml" for p in parts}))
        for name, xml in (parts | {"document": f"<w:body>{''.join(body)}</w:body>"}).items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{xml}</w:{name}>")
    return content.getvalue()


def settings(**values):
    return "".join(f'<w:{name} w:val="{value}"/>' for name, value in values.items())


def run(text, **look):
    return f'<w:r><w:rPr>{settings(**look)}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def numbered(list_id, level=0):
    return f"<w:numPr>{settings(ilvl=level, numId=list_id)}</w:numPr>"


def paragraph(*parts, style=None, properties=""):
    content = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f"<w:p><w:pPr>{settings(pStyle=style) if style else ''}{properties}</w:pPr>{content}</w:p>"


def entry(text, list_id=1, level=0):
    return paragraph(text, properties=numbered(list_id, level))


def level(index, format, pattern, start=1, **more):
    return f'<w:lvl w:ilvl="{index}">{settings(start=start, numFmt=format, **more, lvlText=pattern)}</w:lvl>'


def definition(number, *levels):
    return f'<w:abstractNum w:abstractNumId="{number}">{"".join(levels)}</w:abstractNum>'


def instance(list_id, number, overrides=None):
    own = "".join(f'<w:lvlOverride w:ilvl="{i}">{x}</w:lvlOverride>' for i, x in (overrides or {}).items())
    return f'<w:num w:numId="{list_id}">{settings(abstractNumId=number)}{own}</w:num>'


def style(style_id, name=None, properties="", look="", kind="paragraph", **more):
    inner = f"{settings(name=name or style_id, **more)}<w:pPr>{properties}</w:pPr><w:rPr>{look}</w:rPr>"
    return f'<w:style w:type="{kind}" w:styleId="{style_id}">{inner}</w:style>'
