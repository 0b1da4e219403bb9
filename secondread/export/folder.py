"""The folder of corrected output. Files that go together get a folder of their own, so sources never mix."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from evaluators.document import Document
from evaluators.files.writer import AmendedTable, Content, RecordFile, Written
from evaluators.report import digest
from secondread.export.amended import write_amended
from secondread.export.documents import as_html, as_pages
from secondread.export.names import numbered, safe_name
from secondread.export.tables import write_records, write_text

NOTES = "README.txt"
"""No evaluator takes a file of this name for an input or a source."""


@dataclass
class _SharedFile:
    """A file that several inputs are part of. The parts wait on disk until the last has come."""

    path: Path
    spool: Path
    first: RecordFile
    columns: dict[str, None] = field(default_factory=dict)
    beside: dict[str, str] = field(default_factory=dict)
    """The digest of each file that lies with it."""

    def add(self, part: RecordFile) -> None:
        self.columns |= dict.fromkeys(part.columns)
        with self.spool.open("a", encoding="ascii") as spool:
            spool.writelines(f"{json.dumps(record)}\n" for record in part.records)

    def finish(self) -> None:
        with self.spool.open(encoding="ascii") as spool:
            write_records(
                self.path, replace(self.first, records=map(json.loads, spool), columns=list(self.columns))
            )


class Folder:
    def __init__(self, root: Path, scratch: Path) -> None:
        self._root, self._scratch = root, scratch
        self._taken = {root / NOTES.casefold()}
        self._names: dict[Path, Iterator[str]] = {}
        self._shared: dict[tuple[str | None, str], _SharedFile] = {}
        root.mkdir()

    def add(self, written: Written) -> str:
        """Write an input's files, and return where they went."""
        if written.shared:
            return self._add_part(written, written.shared).relative_to(self._root).as_posix()
        folder = self._folder(written.folder)
        paths = {self._unused_name(folder, name): content for name, content in written.files.items()}
        for path, content in paths.items():
            _write(path, content)
        return (
            (folder if written.folder is not None else next(iter(paths))).relative_to(self._root).as_posix()
        )

    def finish(self) -> None:
        for shared in self._shared.values():
            shared.finish()

    def _add_part(self, written: Written, name: str) -> Path:
        part = written.files[name]
        assert isinstance(part, RecordFile)
        beside = {other: content for other, content in written.files.items() if other != name}
        digests = {other: digest(content) for other, content in beside.items()}
        shared = self._shared.get((written.folder, name))
        # A file of the same name with other sources came from another folder.
        if shared is None or any(shared.beside.get(other, d) != d for other, d in digests.items()):
            if shared:
                shared.finish()
            path = self._unused_name(self._folder(written.folder), name)
            spool = self._scratch / f"spool-{len(self._taken)}"
            shared = self._shared[written.folder, name] = _SharedFile(path, spool, part)
        for other in beside.keys() - shared.beside.keys():
            _write(self._unused_name(shared.path.parent, other), beside[other])
        shared.beside |= digests
        shared.add(part)
        return shared.path

    def _folder(self, name: str | None) -> Path:
        if name is None:
            return self._root
        folder = self._unused_name(self._root, name)
        folder.mkdir()
        return folder

    def _unused_name(self, folder: Path, name: str) -> Path:
        """Return an unused name, ignoring case."""
        name = safe_name(name)
        candidates = numbered(name)
        if (wanted := folder / name.casefold()) in self._taken:
            candidates = self._names.setdefault(wanted, candidates)  # Thousands may have one subject.
        name = next(one for one in candidates if folder / one.casefold() not in self._taken)
        self._taken.add(folder / name.casefold())
        return folder / name


def _write(path: Path, content: Content) -> None:
    if isinstance(content, RecordFile):
        write_records(path, content)
    elif isinstance(content, AmendedTable):
        write_amended(path, content)
    elif isinstance(content, Document):
        write_text(path, as_html(content) if path.suffix == ".html" else as_pages(content))
    else:
        write_text(path, [content])
