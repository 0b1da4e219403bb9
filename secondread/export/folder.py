"""The folder of corrected output. Files that go together get a folder of their own, so sources never mix."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evaluators.correction import Content, ListEntry, Sheet, Written, as_json
from evaluators.document import Document
from evaluators.report import digest
from secondread.export.documents import as_html, as_pages
from secondread.export.names import numbered, safe_name
from secondread.export.tables import write_sheet, write_text

NOTES = "README.txt"
"""No evaluator takes a file of this name for an input or a source."""


@dataclass
class _Shared:
    """A file that several inputs are part of. The parts wait on disk until the last has come."""

    path: Path
    spool: Path
    first: Content
    columns: dict[str, None] = field(default_factory=dict)
    beside: dict[str, str] = field(default_factory=dict)
    """The digest of each file that lies with it."""

    def add(self, part: Content) -> None:
        entries: list[Any] = [part.data if isinstance(part, ListEntry) else part]
        if isinstance(part, Sheet):
            self.columns |= dict.fromkeys(part.columns)
            entries = [dict(zip(part.columns, row, strict=True)) for row in part.rows]
        with self.spool.open("a", encoding="ascii") as spool:
            spool.writelines(f"{json.dumps(entry)}\n" for entry in entries)

    def finish(self) -> None:
        with self.spool.open(encoding="ascii") as spool:
            entries = map(json.loads, spool)
            if isinstance(self.first, Sheet):
                rows = ([entry.get(column, "") for column in self.columns] for entry in entries)
                write_sheet(self.path, Sheet(list(self.columns), rows, self.first.delimiter))
            else:
                write_text(self.path, _listed(entries) if isinstance(self.first, ListEntry) else entries)


class Folder:
    def __init__(self, root: Path, scratch: Path) -> None:
        self._root, self._scratch = root, scratch
        self._taken = {root / NOTES.casefold()}
        self._names: dict[Path, Iterator[str]] = {}
        self._shared: dict[tuple[str | None, str], _Shared] = {}
        root.mkdir()

    def add(self, written: Written) -> str:
        """Says where it went."""
        if written.shared:
            return self._add_part(written, written.shared).relative_to(self._root).as_posix()
        folder = self._folder(written.folder)
        paths = {self._free(folder, name): content for name, content in written.files.items()}
        for path, content in paths.items():
            _write(path, content)
        return (
            (folder if written.folder is not None else next(iter(paths))).relative_to(self._root).as_posix()
        )

    def finish(self) -> None:
        for shared in self._shared.values():
            shared.finish()

    def _add_part(self, written: Written, name: str) -> Path:
        beside = {other: content for other, content in written.files.items() if other != name}
        digests = {other: digest(content) for other, content in beside.items()}
        shared = self._shared.get((written.folder, name))
        # A file of the same name with other sources came from another folder.
        if shared is None or any(shared.beside.get(other, d) != d for other, d in digests.items()):
            if shared:
                shared.finish()
            path = self._free(self._folder(written.folder), name)
            spool = self._scratch / f"spool-{len(self._taken)}"
            shared = self._shared[written.folder, name] = _Shared(path, spool, written.files[name])
        for other in beside.keys() - shared.beside.keys():
            _write(self._free(shared.path.parent, other), beside[other])
        shared.beside |= digests
        shared.add(written.files[name])
        return shared.path

    def _folder(self, name: str | None) -> Path:
        if name is None:
            return self._root
        folder = self._free(self._root, name)
        folder.mkdir()
        return folder

    def _free(self, folder: Path, name: str) -> Path:
        """Also where letter case makes no difference."""
        name = safe_name(name)
        candidates = numbered(name)
        if (wanted := folder / name.casefold()) in self._taken:
            candidates = self._names.setdefault(wanted, candidates)  # Thousands may have one subject.
        name = next(one for one in candidates if folder / one.casefold() not in self._taken)
        self._taken.add(folder / name.casefold())
        return folder / name


def _write(path: Path, content: Content) -> None:
    if isinstance(content, Sheet):
        write_sheet(path, content)
    elif isinstance(content, Document):
        write_text(path, as_html(content) if path.suffix == ".html" else as_pages(content))
    else:
        write_text(path, _listed(iter([content.data])) if isinstance(content, ListEntry) else [content])


def _listed(entries: Iterator[Any]) -> Iterator[str]:
    yield "["
    for number, entry in enumerate(entries):
        yield f"{',' * bool(number)}\n{as_json(entry).rstrip()}"
    yield "\n]\n"
