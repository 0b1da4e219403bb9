"""Checks a pack before it is used: its structure, refs, test cases and references to the law."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from evaluators.errors import InputError
from evaluators.norms.formats import wire
from evaluators.norms.formats.pack import Pack
from evaluators.norms.formats.reader import rulings_for
from evaluators.norms.guide import Guide
from evaluators.norms.law import Law
from evaluators.norms.logic.answer_sheet import Sheet
from evaluators.norms.logic.reading import OUTCOMES, Reading
from evaluators.norms.logic.timing import timing_of
from evaluators.norms.logic.tree import Tree, expand, led_to, logic_of


@dataclass
class LintResult:
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    test_cases: int = 0
    """How many test cases were run."""
    references: int = 0


def lint(pack: Pack, law: Law | None = None) -> LintResult:
    found = LintResult(list(pack.faults))
    used = {id for tree in pack.trees.values() for id in tree.shared}
    for shared in pack.shared.values():
        if shared.id not in used:
            _check_unused(pack, shared, found)
    files: list[wire.Norm | wire.Shared] = [*(t.norm for t in pack.trees.values()), *pack.shared.values()]
    for file in files:
        where = f"{pack.file_of(file)}: {file.id}"
        _check_nodes(pack, file, where, found)
        for place, reference in _references(file) if law else ():
            found.references += reference.division is not None
            if law and (fault := law.fault(reference)):
                found.errors.append(f"{where}, {place}: {fault}")
    for tree in pack.trees.values():
        _run_test_cases(tree, f"{pack.file_of(tree.norm)}: {tree.norm.id}", found)
    if pack.about.guide and not pack.faults:
        _check_guide(pack, law, found)
    found.errors = list(dict.fromkeys(found.errors))
    return found


def _check_guide(pack: Pack, law: Law | None, found: LintResult) -> None:
    guide = Guide(pack.about, list(pack.trees.values()))
    found.errors += [f"pack.json: guide: {name} is not in the pack" for name in guide.missing]
    if guide.data.screens:
        shown = {name for screen in guide.data.screens for name in screen.questions}
        found.warnings += [
            f"pack.json: guide: no screen shows {name}, so it is asked alone"
            for name in guide.questions
            if name not in shown
        ]
    for reference in guide.data.references if law else ():
        found.references += 1
        if law and (fault := law.fault(reference)):
            found.errors.append(f"pack.json: guide: {fault}")


def _check_unused(pack: Pack, shared: wire.Shared, found: LintResult) -> None:
    user = wire.Node(id="ref", kind="primitive", ref=shared.id)
    try:
        expand(wire.Norm(id=shared.id, requirements=wire.Logic(root="ref", nodes=[user])), pack.shared)
        if not pack.faults:
            found.warnings.append(f"{pack.file_of(shared)}: {shared.id}: no norm uses it")
    except InputError as error:
        if not any(fault.endswith(str(error)) for fault in pack.faults):
            found.errors.append(f"{pack.file_of(shared)}: {error}")


def _check_nodes(pack: Pack, file: wire.Norm | wire.Shared, where: str, found: LintResult) -> None:
    logic = logic_of(file)
    reached = {logic.root, *(child for node in logic.nodes for child in led_to(node))}
    for node in logic.nodes:
        if node.id not in reached:
            found.warnings.append(f"{where}, node {node.id}: the root doesn't lead to it")
        if node.id in logic.retired:
            found.errors.append(f"{where}, node {node.id}: its id is that of a retired question")
        if node.ref and node.ref not in pack.shared and node.question.prompt:
            found.warnings.append(
                f"{where}, node {node.id}: its ref {node.ref} isn't loaded; its own question is asked"
            )


def _references(file: wire.Norm | wire.Shared) -> Iterator[tuple[str, wire.Reference]]:
    yield from (("article_refs", reference) for reference in file.article_refs)
    if isinstance(file, wire.Norm):
        for item in file.legal_consequence.context.items:
            yield from (("legal_consequence", reference) for reference in item.sources)
    for node in logic_of(file).nodes:
        for sources in (node.sources, *(item.sources for item in node.context.items)):
            yield from ((f"node {node.id}", reference) for reference in sources)


def _run_test_cases(tree: Tree, where: str, found: LintResult) -> None:
    for number, vector in enumerate(tree.norm.test_vectors, 1):
        name = f"{where}, test case {number}" + (f" ({vector.name})" if vector.name else "")
        if not vector.answers:
            found.warnings.append(f"{name}: has no answers, so it wasn't run")
            continue
        found.test_cases += 1
        try:
            reading = Reading(tree, Sheet(rulings_for([tree], vector.answers)))
        except InputError as error:
            found.errors.append(f"{name}: {error}")
            continue
        if retired := tree.retired.intersection(vector.answers):
            found.warnings.append(f"{name}: answers the retired question {min(retired)}")
        if vector.expected_from and (day := timing_of(reading).binds_from) != vector.expected_from:
            found.errors.append(
                f"{name}: expected it to bind from {vector.expected_from}, but it gives {day or 'no day'}"
            )
        if reading.value != vector.expected_applies:
            lacking = ", ".join(question.name for question in list(reading.open.values())[:5])
            found.errors.append(
                f"{name}: expected {OUTCOMES[vector.expected_applies]}, but it gives {reading.outcome}"
                + (f"; it lacks {lacking}" if lacking else "")
            )
