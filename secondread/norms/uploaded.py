"""Reads uploaded norms, and names the shared files that were left behind."""

from collections.abc import Iterable, Sequence

from evaluators.errors import InputError
from evaluators.files import File
from evaluators.norms.formats import wire
from evaluators.norms.formats.pack import Pack, read_pack, usable_pack
from evaluators.norms.logic.tree import logic_of
from secondread import wording


def uploaded_pack(files: Sequence[File]) -> Pack:
    pack = read_pack(files)
    norms = [
        wire.Norm.model_validate(data) for (kind, _), (_, data) in pack.originals.items() if kind is wire.Norm
    ]
    left_out = [norm for norm in norms if norm.id not in pack.trees]
    missing = _missing(pack, norms)
    # Any further fault is that of a file which can't be read, and that may be the very file that is missed.
    if len(pack.faults) == len(left_out) and any(not node.question.prompt for _, node in missing):
        raise InputError(_listed(pack, missing))
    return usable_pack(files)


def left_behind(pack: Pack) -> str | None:
    """Name the shared files that a usable pack lacks. Its norms' own questions stand in for them."""
    missing = _missing(pack, [tree.norm for tree in pack.trees.values()])
    if not missing:
        return None
    return f"{_listed(pack, missing)}\nWithout them, the norms' own shorter questions are asked."


def _missing(pack: Pack, norms: Iterable[wire.Norm]) -> list[tuple[wire.Norm | wire.Shared, wire.Node]]:
    """Find the nodes whose ref leads nowhere, each with the definition that it stands in."""
    reached: list[wire.Norm | wire.Shared] = list(norms)
    seen, missing = set(), []
    for definition in reached:
        for node in logic_of(definition).nodes:
            if node.ref and node.ref not in pack.shared:
                missing.append((definition, node))
            elif node.ref and node.ref not in seen:
                seen.add(node.ref)
                reached.append(pack.shared[node.ref])
    return missing


def _listed(pack: Pack, missing: list[tuple[wire.Norm | wire.Shared, wire.Node]]) -> str:
    users: dict[str, dict[str, None]] = {}
    for definition, node in missing:
        users.setdefault(node.ref, {})[pack.file_of(definition)] = None
    lines = [
        f"• “{ref}”, used by {first}"
        + (f" and {wording.counted(len(others), 'other file')}" if others else "")
        for ref, (first, *others) in sorted(users.items())
    ]
    return "\n".join(
        [
            "These norms use shared questions that are kept in files of their own. "
            "The files with these ids are missing:",
            *lines,
            "Add them, or upload the whole folder of norms as a zip.",
        ]
    )
