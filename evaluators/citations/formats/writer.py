"""The way back from one input to the container that it came in."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from evaluators.citations.formats import pair_files
from evaluators.correction import Written, as_json
from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import Bundle, File

Json = dict[str, Any]

_ORIGIN = "secondread"
_HTML = "transformedHtml"
_MERGED = "relatedCitationsLegalTeachings"
_STEPS = ("legalTeachingsInput", "citedProvisions", "citedDecisions", "extracted_output")


def id_of(entry: Any) -> str:
    return str(entry.get("teachingId")) if isinstance(entry, dict) else ""


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


class Parts:
    """The teachings and their citations in a single object or a merged export, to be changed in place."""

    def __init__(self, data: Json) -> None:
        self.data = data
        self.merged = "extracted_output" not in data and "legalTeachingsInput" not in data
        self._given = "legalTeachings" if self.merged else "legalTeachingsInput"
        self._answer = _MERGED if self.merged else "extracted_output"
        self.teachings = self._list(self._given)
        self.entries = self._list(self._answer)

    def _list(self, key: str) -> list[Any]:
        owner = self.data
        for wrapper in (key, "legalTeachings"):
            if isinstance(owner[key], dict) and wrapper in owner[key]:
                owner, key = owner[key], wrapper
        if isinstance(owner[key], dict):
            owner, key = owner[key], "legalTeachings"
        entries = owner[key] = listed(owner.get(key))
        return entries

    def teaching(self, name: str) -> Json:
        found: Json = next(teaching for teaching in self.teachings if id_of(teaching) == name)
        return found

    def sole_entry(self, name: str) -> Json:
        """A teaching's citations, put together if they were given twice, and added if they were left out."""
        own: list[Json] = [entry for entry in self.entries if id_of(entry) == name]
        if not own:
            own.append({"teachingId": self.teaching(name)["teachingId"]})
            self.entries.append(own[0])
        own[0]["citations"] = [citation for entry in own for citation in listed(entry.get("citations"))]
        self.entries[:] = [entry for entry in self.entries if entry is own[0] or id_of(entry) != name]
        return own[0]

    def teachings_metadata(self) -> Json:
        given = self.data[self._given]
        metadata = given.get("metadata") if isinstance(given, dict) else None
        return metadata if isinstance(metadata, dict) else {}

    def output_metadata(self) -> Json | None:
        """None where the container drops it."""
        output = self.data[self._answer]
        if self.merged and not (isinstance(output, dict) and output.get("metadata") is not None):
            return None
        if not isinstance(output, dict):
            output = self.data[self._answer] = {"legalTeachings": self.entries}
        if not isinstance(output.get("metadata"), dict):
            output["metadata"] = {}
        metadata: Json = output["metadata"]
        return metadata


def gather(files: Sequence[File], hints: Hints) -> list[Bundle]:
    """Step folders, each with what it takes to write its files again."""
    bundles = pair_files.gather(files, hints)
    return [
        replace(bundle, data=bundle.data | {_ORIGIN: _origin(bundle, bundles)})
        if isinstance(bundle.data, dict)
        else bundle
        for bundle in bundles
    ]


def _origin(bundle: Bundle, bundles: list[Bundle]) -> Json:
    """The folder's name is left out, so that the same files are the same input wherever they lie."""
    names, others, around_html = {}, {}, None
    for file in sorted(bundle.files, key=lambda file: file.basename):
        with suppress(InputError):  # A step that is passed over may be damaged.
            html = file.json.get("full_html") if isinstance(file.json, dict) else file.json
            if step := next((step for step in _STEPS if bundle.data[step] is file.json), None):
                names[step] = file.basename
            elif html is bundle.data[_HTML]:
                names[_HTML] = file.basename
                around_html = file.json | {"full_html": None} if isinstance(file.json, dict) else None
            # Among several decisions' files, those of other steps can't be told apart.
            elif all(other is bundle or file not in other.files for other in bundles):
                others[file.basename] = file.json
    return {"steps": names, "around_html": around_html, "others": others}


def write(data: Json, subject: str) -> Written:
    name = re.sub(r"[:/]", "_", subject)
    language = data.get("proceduralLanguage") or data.get("language")
    name += f"_{language.upper()}" if isinstance(language, str) and len(language) == 2 else ""
    origin = data.get(_ORIGIN)
    if not isinstance(origin, dict) or "steps" not in origin:
        return Written(None, {f"{name}.json": as_json(data)})
    if origin["around_html"]:
        data = data | {_HTML: origin["around_html"] | {"full_html": data[_HTML]}}
    contents = origin["others"] | {file: data[step] for step, file in origin["steps"].items()}
    return Written(name, {file: as_json(content) for file, content in contents.items()})
