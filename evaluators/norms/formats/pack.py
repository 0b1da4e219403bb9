"""Reads a pack of norms and their shared primitives from the files of a folder or a zip."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar

from evaluators.errors import InputError, validated
from evaluators.files import File
from evaluators.norms.formats import wire
from evaluators.norms.formats.about import About
from evaluators.norms.logic.tree import Tree, expand, logic_of

Definition = TypeVar("Definition", wire.Norm, wire.Shared)

_NAMED = 20


@dataclass
class Pack:
    about: About = field(default_factory=About)
    trees: dict[str, Tree] = field(default_factory=dict)
    shared: dict[str, wire.Shared] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    """The errors, each naming its file. A faulty definition is left out, with the norms that use it."""
    originals: dict[tuple[type, str], tuple[str, Any]] = field(default_factory=dict)
    """Maps a definition's type and id to its file's name and its JSON."""
    missing: list[str] = field(default_factory=list)
    """The ids of the shared primitives that are needed and that no file defines."""
    unreadable: bool = False
    """Whether a file could not be read at all. It may be the one that defines what is missing."""

    def file_of(self, definition: wire.Norm | wire.Shared) -> str:
        return self.originals[type(definition), definition.id][0]

    def request(self, norm_id: str, case_text: str, as_of: date | None = None) -> dict[str, Any]:
        """Build a self-contained request for one norm, with the shared primitives that it uses."""
        about = self.about.model_dump(mode="json", exclude_defaults=True)
        return {
            "prescriptiveNorm": self.originals[wire.Norm, norm_id][1],
            "sharedPrimitives": [self.originals[wire.Shared, id][1] for id in self.trees[norm_id].shared],
            "caseInput": case_text,
            **({"pack": about} if about else {}),
            **({"asOf": as_of.isoformat()} if as_of else {}),
        }


def is_norm(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    tree = data.get("requirements")
    return "legal_consequence" in data or (isinstance(tree, dict) and bool({"root", "nodes"} & set(tree)))


def read_pack(files: Sequence[File]) -> Pack:
    """Read the norms in these files and collect the faults. Skip index, group and consequence files."""
    pack = Pack()
    norms: dict[str, wire.Norm] = {}
    broken: set[str] = set()
    for file in files:
        if file.suffix != ".json" and len(files) > 1:
            continue
        try:
            if file.basename == "pack.json" and not any(_definitions(file.json)):
                pack.about = validated(About, file.json)
            found = list(_definitions(file.json))
        except InputError as error:
            pack.faults.append(f"{file.name}: {error}")
            pack.unreadable = True
            continue
        for where, data, shared in found:
            try:
                if shared:
                    _add(pack, pack.shared, validated(wire.Shared, data, where), file, data)
                else:
                    _add(pack, norms, validated(wire.Norm, data, where), file, data)
            except InputError as error:
                pack.faults.append(f"{file.name}: {error}")
                if isinstance(data, dict):
                    broken.add(str(data.get("id")))
    for norm in norms.values():
        try:
            tree = expand(norm, pack.shared)
            if spoilt := broken & {norm.id, *tree.shared, *tree.unresolved.values()}:
                raise InputError(f"{norm.id}: is left out, as {min(spoilt)} is at fault")
            pack.trees[norm.id] = tree
        except InputError as error:
            pack.faults.append(f"{pack.file_of(norm)}: {error}")
    pack.missing = sorted(_needed(list(norms.values()), pack.shared) - set(pack.shared) - broken)
    return pack


def _needed(norms: list[wire.Norm], shared: dict[str, wire.Shared]) -> set[str]:
    """Return the refs that the norms lead to, unless a node's own question can stand in."""
    found: set[str] = set()
    files: list[wire.Norm | wire.Shared] = [*norms]
    while files:
        for node in logic_of(files.pop()).nodes:
            if node.ref and node.ref not in found and (node.ref in shared or not node.question.prompt):
                found.add(node.ref)
                files += [shared[node.ref]] if node.ref in shared else []
    return found


def usable_pack(files: Sequence[File]) -> Pack:
    """Read a pack, and refuse it at any fault. A norm that was left out would seem not to apply."""
    pack = read_pack(files)
    if pack.faults and pack.missing and not pack.unreadable:
        more = f" and {len(pack.missing) - _NAMED} more" if pack.missing[_NAMED:] else ""
        raise InputError(
            "Files are missing: the norms use shared questions that none of these files defines. Add the "
            f"files for {', '.join(pack.missing[:_NAMED])}{more}, or give the whole pack as a zip"
        )
    if pack.faults:
        more = f" (and {len(pack.faults) - 1} more: see `secondread norms lint`)" if pack.faults[1:] else ""
        raise InputError(pack.faults[0] + more)
    if not pack.trees:
        raise InputError("no norm was found: a norm is a JSON object with `id` and `requirements.nodes`")
    return pack


def _definitions(data: Any, where: str = "") -> Iterator[tuple[str, Any, bool]]:
    """Yield each definition's path and JSON, and whether it is a shared primitive."""
    if isinstance(data, list) and not where:
        for index, entry in enumerate(data):
            yield from _definitions(entry, f"[{index}]")
    elif is_norm(data):
        yield where, data, False
    elif isinstance(data, dict) and "logic" in data:
        yield where, data, True
    elif isinstance(data, dict):
        if "prescriptiveNorm" in data:
            yield f"{where}.prescriptiveNorm", data["prescriptiveNorm"], False
        for name in ("pns", "sharedPrimitives"):
            # An index lists its norms under the same name, without their trees.
            listed = data[name] if isinstance(data.get(name), list) else []
            if any(isinstance(entry, dict) and {"requirements", "logic"} & set(entry) for entry in listed):
                yield from ((f"{where}.{name}[{i}]", e, name != "pns") for i, e in enumerate(data[name]))


def _add(pack: Pack, known: dict[str, Definition], definition: Definition, file: File, data: Any) -> None:
    if known.setdefault(definition.id, definition) != definition:
        raise InputError(f"{definition.id}: is defined otherwise in {pack.file_of(definition)}")
    pack.originals.setdefault((type(definition), definition.id), (file.name, data))
