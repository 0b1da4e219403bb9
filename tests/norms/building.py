"""Small norms written as nested tuples, and a scripted model that answers their questions."""

import json
from itertools import count

from tests.model_server import Reply, Status

CASE = "Hiring tool\n\nThe firm ranks applicants with a model. 📌 It is based in Liège.\n\nIt never sells it."


def logic(shape):
    """`("allOf", "a", ("not", "@qp:x"))`: a string is a question and its node's id, `@` makes it a ref."""
    nodes, numbers = {}, count()

    def add(part):
        if isinstance(part, tuple):
            id = f"n{next(numbers)}"
            nodes[id] = {"id": id, "label": f"Group {id}", "kind": "composite", "operator": part[0]}
            nodes[id]["children"] = [add(child) for child in part[1:]]
        elif part.startswith("@"):
            id = f"r{next(numbers)}"
            nodes[id] = {"id": id, "label": f"Gate {part[1:]}", "kind": "primitive", "ref": part[1:]}
        else:
            id = part
            nodes[id] = {
                "id": id,
                "label": f"Fact {id}",
                "kind": "primitive",
                "question": {"prompt": f"{id}?"},
            }
        return id

    return {"root": add(shape), "nodes": list(nodes.values())}


def norm(shape, id="N", type="duty", **fields):
    about = {"article_refs": [{"article": 9, "paragraph": 2}], "legal_consequence": {"verbatim": f"Do {id}."}}
    return {"id": id, "title": f"Norm {id}", "type": type, "requirements": logic(shape), **about, **fields}


def shared(id, shape):
    return {"id": id, "title": f"Shared {id}", "logic": logic(shape)}


def request(shape, *primitives, case=CASE, type="duty", **fields):
    body = {"prescriptiveNorm": norm(shape, type=type), "sharedPrimitives": list(primitives)}
    return body | {"caseInput": case, **fields}


def write(folder, *definitions):
    folder.mkdir(exist_ok=True)
    for definition in definitions:
        (folder / f"{definition['id'].replace(':', '-')}.json").write_text(json.dumps(definition))
    return folder


def says(decision, confidence=0.9, citations=()):
    return Reply(
        {
            "reasoning": "Scripted.",
            "citations": list(citations),
            "decision": decision,
            "confidence": confidence,
        }
    )


def answering(otherwise=True, **by_question):
    """For `ModelServer.respond`. A value is a decision, "fail", or a step of the server's."""

    def respond(request):
        step = by_question.get(request.data["question"].rstrip("?"), otherwise)
        if step == "fail":
            return Status(400)
        return says(step) if step is None or isinstance(step, bool) else step

    return respond


def asked(model):
    return [request.data["question"].rstrip("?") for request in model.requests]


def statuses(states):
    return {state["nodeId"]: state["status"] for state in states}


def events(response):
    for line in response.iter_lines():
        if line.startswith("data: "):
            yield json.loads(line.removeprefix("data: "))


def exceptions_in(trees):
    """The questions to which a yes speaks against a norm. A no to these makes most norms apply."""
    return {
        question.prompt
        for tree in trees
        for id, question in tree.leaves.items()
        if [node.operator for node in tree.ancestors(id)].count("not") % 2
    }
