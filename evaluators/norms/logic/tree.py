"""A norm with its refs replaced by the shared trees that they name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from evaluators.errors import InputError, within
from evaluators.judges.counsel import LegalQuestion
from evaluators.norms.formats import wire
from evaluators.report import digest

MAX_NODES = 10_000
MAX_DEPTH = 100


@dataclass(frozen=True, eq=False)
class Question:
    name: str
    """`<norm or shared primitive>#<node id>`."""
    label: str
    prompt: str
    help: str
    context: list[wire.ContextItem]
    articles: str
    topic: str
    former_keys: tuple[str, ...] = ()

    @cached_property
    def key(self) -> str:
        """Identify the question. The key is the same in every norm that shares it, until it is reworded."""
        asked = self.for_judge
        return digest([self.name, asked.prompt, asked.guidance, asked.context])[:20]

    @cached_property
    def for_judge(self) -> LegalQuestion:
        context = (f"{item.label}: {item.text}" if item.label else item.text for item in self.context)
        topic = f"{self.topic} ({self.articles})" if self.articles else self.topic
        return LegalQuestion(self.prompt, self.help, tuple(context), topic.strip())


@dataclass(frozen=True, eq=False)
class Node:
    id: str
    label: str
    operator: wire.Operator | None = None
    children: tuple[str, ...] = ()
    question: Question | None = None
    origin: tuple[bool, str] = (False, "")
    """Whether it comes from a shared primitive, and its name there or in the norm."""
    ref: str = ""
    """The id of the shared primitive that is its one child."""
    applies_from: date | None = None
    spared_until: str = ""
    disputed: wire.Dispute | None = None
    """Its `instead` is a node's id after expansion. The root doesn't lead to that node."""


@dataclass(frozen=True, eq=False)
class Tree:
    norm: wire.Norm
    nodes: dict[str, Node]
    """The nodes by id, with children before their parents."""
    shared: list[str]
    """The ids of the shared primitives that it uses."""
    unresolved: dict[str, str]
    """Maps a node's id to its ref, where that wasn't loaded."""
    retired: set[str] = field(default_factory=set)
    """The ids and names of former questions."""

    @property
    def root(self) -> str:
        return self.norm.requirements.root

    @property
    def title(self) -> str:
        return self.norm.title or self.norm.id

    @cached_property
    def fingerprint(self) -> str:
        """Hash all that an outcome rests on."""
        nodes = [[n.id, n.operator, n.children, n.question and n.question.key] for n in self.nodes.values()]
        return digest([self.norm.id, self.norm.type, nodes])

    @cached_property
    def leaves(self) -> dict[str, Question]:
        """Map node ids to their questions, from left to right."""
        return {id: node.question for id, node in self.nodes.items() if node.question}

    @cached_property
    def places(self) -> dict[str, list[str]]:
        """Map each question's key to the nodes that ask it."""
        places: dict[str, list[str]] = {}
        for id, question in self.leaves.items():
            places.setdefault(question.key, []).append(id)
        return places

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        parents: dict[str, list[str]] = {id: [] for id in self.nodes}
        for node in self.nodes.values():
            for child in node.children:
                parents[child].append(node.id)
        return parents

    def ancestors(self, id: str) -> list[Node]:
        """List the nodes from this one's parent to the root."""
        path = []
        while self.parents[id]:
            id = self.parents[id][0]
            path.append(self.nodes[id])
        return path


def questions_of(trees: Iterable[Tree]) -> dict[str, Question]:
    return {question.key: question for tree in trees for question in tree.leaves.values()}


def expand(norm: wire.Norm, shared: Mapping[str, wire.Shared]) -> Tree:
    expansion = _Expansion(norm, shared)
    expansion.add(norm, norm.requirements.root, "", (), [], 1)
    return Tree(norm, expansion.nodes, list(expansion.files)[1:], expansion.unresolved, expansion.retired)


def logic_of(file: wire.Norm | wire.Shared) -> wire.Logic:
    return file.requirements if isinstance(file, wire.Norm) else file.logic


def checked_nodes(file: wire.Norm | wire.Shared) -> dict[str, wire.Node]:
    """Return one file's nodes by id, refusing them unless they make a tree."""
    logic = logic_of(file)
    within(len(logic.nodes), MAX_NODES, "nodes", file.id)
    nodes: dict[str, wire.Node] = {}
    for node in logic.nodes:
        if nodes.setdefault(node.id, node) is not node:
            raise _refusal(file, node.id, "its id is used twice")
    if logic.root not in nodes:
        raise _refusal(file, logic.root, "it is the root, but is not among the nodes")
    for node in logic.nodes:
        if fault := _fault(node, nodes):
            raise _refusal(file, node.id, fault)
    try:
        TopologicalSorter({node.id: led_to(node) for node in logic.nodes}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        raise _refusal(file, cycle[0], f"it is part of a cycle: {' > '.join(cycle[:12])}") from None
    return nodes


def led_to(node: wire.Node) -> list[str]:
    """List a node's children, and the node that stands in for it on another reading."""
    return [*node.children, node.disputed.instead] if node.disputed else node.children


def _fault(node: wire.Node, nodes: Mapping[str, wire.Node]) -> str | None:
    if node.disputed and node.disputed.instead not in nodes:
        return f"{node.disputed.instead}, which stands in for it on another reading, is missing"
    if node.spared_until and (node.ref or node.kind != "primitive"):
        return "only a question can have spared_until"
    if node.children and (node.ref or node.kind == "primitive"):
        return "a primitive or a ref can't have children"
    if node.ref:
        return None
    if node.kind == "primitive":
        return None if node.question.prompt else "it has neither a question.prompt nor a ref"
    if node.operator is None:
        return "it is a composite without an operator"
    if node.operator == "not" and len(node.children) != 1:
        return f"a `not` needs exactly one child, and it has {len(node.children)}"
    for child in node.children:
        if child not in nodes:
            return f"its child {child} is missing"
    if len(set(node.children)) < len(node.children):
        return "it names a child twice"
    return None if node.children else "it is a composite without children"


def _refusal(file: wire.Norm | wire.Shared, node: str, reason: str) -> InputError:
    return InputError(f"{file.id}, node {node}: {reason}")


class _Expansion:
    def __init__(self, norm: wire.Norm, shared: Mapping[str, wire.Shared]) -> None:
        self.norm, self.shared = norm, shared
        self.nodes: dict[str, Node] = {}
        self.unresolved: dict[str, str] = {}
        self.retired: set[str] = set()
        self.files: dict[str, dict[str, wire.Node]] = {"": checked_nodes(norm)}
        self._origins: dict[str, tuple[str, str]] = {}

    def add(
        self,
        file: wire.Norm | wire.Shared,
        own_id: str,
        prefix: str,
        refs: tuple[str, ...],
        context: list[wire.ContextItem],
        depth: int,
    ) -> str:
        """Expand a node and return its id. `refs` led here; `context` is its ancestors' in its own file."""
        node, id = self.files[refs[-1] if refs else ""][own_id], prefix + own_id
        if self._origins.setdefault(id, (prefix, own_id)) != (prefix, own_id):
            raise _refusal(self.norm, id, "its id is used twice once the refs are expanded")
        if id in self.nodes:
            return id
        if len(self._origins) > MAX_NODES or depth > MAX_DEPTH:
            limits = f"{MAX_NODES:,} nodes or {MAX_DEPTH} levels"
            raise _refusal(self.norm, id[:200], f"the expansion passes the limit of {limits} here")
        inherited, context = context, [*node.context.items, *context]
        if target := self.shared.get(node.ref):
            if node.ref in refs:
                raise _refusal(file, own_id, f"its ref makes a cycle: {' > '.join([*refs, node.ref])}")
            if node.ref not in self.files:
                self.files[node.ref] = checked_nodes(target)
            # No context crosses a ref, or a shared question would differ from norm to norm.
            inner = f"{id}." if refs else f"{id}-expanded."
            root = self.add(target, target.logic.root, inner, (*refs, node.ref), [], depth + 1)
            self.nodes[id] = Node(id, node.label or target.title or id, "allOf", (root,), ref=node.ref)
        elif node.children:
            children = tuple(self.add(file, c, prefix, refs, context, depth + 1) for c in node.children)
            self.nodes[id] = Node(id, node.label or own_id, node.operator, children)
        else:
            question = self._question(file, node, context)
            self.nodes[id] = Node(id, node.label or question.prompt, question=question)
            if node.ref:
                self.unresolved[id] = node.ref
        disputed = node.disputed
        if disputed:
            instead = self.add(file, disputed.instead, prefix, refs, inherited, depth + 1)
            disputed = wire.Dispute(instead=instead, text=disputed.text)
        self.nodes[id] = replace(
            self.nodes[id],
            origin=(bool(refs), f"{file.id}#{own_id}"),
            applies_from=node.applies_from,
            spared_until=node.spared_until,
            disputed=disputed,
        )
        if own_id == logic_of(file).root:
            for former in logic_of(file).retired:
                self.retired |= {prefix + former, f"{file.id}#{former}"}
        return id

    def _question(
        self, file: wire.Norm | wire.Shared, node: wire.Node, context: list[wire.ContextItem]
    ) -> Question:
        if not node.question.prompt:
            raise _refusal(
                file, node.id, f"its ref {node.ref} isn't loaded, and it has no question of its own"
            )
        return Question(
            name=node.ref or f"{file.id}#{node.id}",
            label=node.label,
            prompt=node.question.prompt,
            help=node.question.help,
            context=[item for item in (node.context.items if node.ref else context) if item.text],
            articles=wire.cited(node.sources or ([] if node.ref else file.article_refs)),
            topic=node.label if node.ref else file.title,
            former_keys=tuple(node.former_keys),
        )
