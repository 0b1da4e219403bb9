"""The public contract, a promise per line. A release may add lines to contract.txt and never takes one away.

`python -m tests.app.test_contract` adds what is new.
"""

import inspect
from pathlib import Path
from typing import get_args

import typer

import evaluators
import evaluators.requirements
import secondread
from evaluators.firm.rules import Rules
from evaluators.registry import EVALUATORS
from secondread.api.app import build_api
from secondread.cli import app
from secondread.config import _SECTIONS

CONTRACT = Path(__file__).with_name("contract.txt")
REQUIRED = " (required)"


def command_lines(command, name):
    yield f"command {name}"
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    for parameter in command.params:
        spellings = (
            [f"argument {arguments.index(parameter) + 1}"] if parameter in arguments else parameter.opts
        )
        for spelling in spellings:
            yield f"command {name} {spelling}{REQUIRED * parameter.required}"
            values = get_args(parameter.type_descriptor.annotation)
            yield from (f"command {name} {spelling} = {value}" for value in values if isinstance(value, str))
    for word, inner in getattr(command, "commands", {}).items():
        yield from command_lines(inner, f"{name} {word}")


def schema_lines(schema, models, name, asked=False, above=()):
    """Each field by its path, so that the names of the classes behind it stay private."""
    if reference := schema.get("$ref"):
        if reference not in above:
            yield from schema_lines(
                models[reference.split("/")[-1]], models, name, asked, (*above, reference)
            )
        return
    if values := schema.get("enum"):
        yield from (f"{name} = {value}" for value in values)
    elif "type" in schema:
        yield f"{name}: {schema['type']}"
    for option in schema.get("anyOf", ()):
        yield from schema_lines(option, models, name, asked, above)
    for inner in ("items", "additionalProperties"):
        if isinstance(schema.get(inner), dict):
            yield from schema_lines(schema[inner], models, f"{name}[]", asked, above)
    for field, inner in schema.get("properties", {}).items():
        if asked and field in schema.get("required", ()):
            yield f"{name}.{field}{REQUIRED}"
        yield from schema_lines(inner, models, f"{name}.{field}", asked, above)


def route_lines():
    described = build_api().openapi()
    models = described["components"]["schemas"]
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            name = f"route {method.upper()} /api{path}"
            for parameter in route.get("parameters", ()):
                yield f"{name} ?{parameter['name']}{REQUIRED * parameter['required']}"
            for body in route.get("requestBody", {}).get("content", {}).values():
                yield from schema_lines(body["schema"], models, f"{name} body", asked=True)
            for status, answer in route["responses"].items():
                yield f"{name} {status}"
                for body in answer.get("content", {}).values() if status.startswith("2") else ():
                    yield from schema_lines(body.get("schema", {}), models, f"{name} {status}")


def python_lines():
    public = {
        f"{m.__name__}.{name}": getattr(m, name) for m in (evaluators, secondread) for name in m.__all__
    }
    public["evaluators.requirements.eval_quality"] = evaluators.requirements.eval_quality
    for name, thing in public.items():
        yield f"python {name}"
        parameters = inspect.signature(thing).parameters.values() if inspect.isfunction(thing) else ()
        for position, parameter in enumerate(parameters, 1):
            place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else position
            yield f"python {name} {place} {parameter.name}{REQUIRED * (parameter.default is parameter.empty)}"


def model_lines():
    sections = _SECTIONS | {evaluator.section: evaluator.settings for evaluator in EVALUATORS.values()}
    for name, model in {
        "report": evaluators.Report,
        "config": Rules,
        **{f"config {k}": v for k, v in sections.items()},
    }.items():
        schema = model.model_json_schema()
        yield from schema_lines(schema, schema.get("$defs", {}), name)


def today():
    commands = command_lines(typer.main.get_command(app), "secondread")
    return {*commands, *route_lines(), *python_lines(), *model_lines()}


def promised():
    return set(CONTRACT.read_text(encoding="utf-8").splitlines())


def test_everything_that_was_promised_is_still_there():
    now = today()
    assert sorted(line for line in promised() - now if line.removesuffix(REQUIRED) not in now) == []


def test_everything_public_is_written_down():
    assert sorted(today() - promised()) == []


if __name__ == "__main__":
    CONTRACT.write_text("".join(f"{line}\n" for line in sorted(promised() | today())), encoding="utf-8")
