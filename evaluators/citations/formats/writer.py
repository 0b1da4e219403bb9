"""Changes a decision's teachings in place, and writes it back in the container that it came in."""

import re
from typing import Any

from evaluators.citations.formats.pair_files import StepsOrigin
from evaluators.files.origin import origin_of
from evaluators.files.writer import Written, json_file

Json = dict[str, Any]

_HTML = "transformedHtml"
_MERGED = "relatedCitationsLegalTeachings"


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
        """Return a teaching's entry of citations, merged if it was given twice and added if it is missing."""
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
        """Return the metadata of the citations, or None where the container drops it."""
        output = self.data[self._answer]
        if self.merged and not (isinstance(output, dict) and output.get("metadata") is not None):
            return None
        if not isinstance(output, dict):
            output = self.data[self._answer] = {"legalTeachings": self.entries}
        if not isinstance(output.get("metadata"), dict):
            output["metadata"] = {}
        metadata: Json = output["metadata"]
        return metadata


def write(data: Json, subject: str) -> Written:
    name = re.sub(r"[:/]", "_", subject)
    language = data.get("proceduralLanguage") or data.get("language")
    name += f"_{language.upper()}" if isinstance(language, str) and len(language) == 2 else ""
    origin = origin_of(data, StepsOrigin)
    if "steps" not in origin:
        return Written(None, {f"{name}.json": json_file(data)})
    if around := origin.get("around_html"):
        data = data | {_HTML: around | {"full_html": data[_HTML]}}
    contents = origin.get("others", {}) | {file: data[step] for step, file in origin["steps"].items()}
    return Written(name, {file: json_file(content) for file, content in contents.items()})
