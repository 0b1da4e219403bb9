"""The XML parts of a DOCX file."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring


class Package:
    """Names lose their namespaces, which differ between Word's usual and its strict format."""

    def __init__(self, content: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._names = {name.lower(): name for name in self._archive.namelist()}
        self._main = [*self._related("", "officeDocument"), "word/document.xml"][0]
        self.document = self._read(self._main)

    def parts(self, kind: str) -> Iterator[Element]:
        """Yield the document's parts of one kind, such as `header`."""
        usual = posixpath.join(posixpath.dirname(self._main), f"{kind}.xml")
        for name in dict.fromkeys([*self._related(self._main, kind), usual]):
            if name in self._names:
                yield self._read(name)

    def part(self, kind: str) -> Element:
        """Return the one part of this kind, or an empty one."""
        return next(self.parts(kind), Element(kind))

    def _related(self, source: str, kind: str) -> Iterator[str]:
        folder, name = posixpath.split(source)
        if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) in self._names:
            for relation in self._read(listing):
                if relation.get("Type", "").endswith(f"/{kind}"):
                    target = posixpath.join(folder, relation.get("Target", ""))
                    yield posixpath.normpath(target).lstrip("/").lower()

    def _read(self, name: str) -> Element:
        root = fromstring(self._archive.read(self._names[name]))
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            if attributes := element.items():
                element.attrib = {key.rpartition("}")[2]: each for key, each in attributes}
        return root


def value(parent: Element | None, path: str, attribute: str = "val") -> str | None:
    """Return a property's value. A property that is there without one, as `<b/>`, has the value ""."""
    found = None if parent is None else parent.find(path)
    return None if found is None else found.get(attribute, "")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


def whole_number(setting: str | None, default: int) -> int:
    return (
        int(setting) if setting and len(setting) < 10 and setting.removeprefix("-").isdecimal() else default
    )
