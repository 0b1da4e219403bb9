"""Writes the rows on standard input with Ragas and DeepEval. `answers_formats` runs this."""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

Rows = list[dict[str, Any]]


def write_ragas(rows: Rows, folder: Path) -> None:
    # Imported by name, as the project's own environment has neither tool to check types against.
    ragas = import_module("ragas")
    samples = [
        {"user_input": row["question"], "response": row["answer"], "retrieved_contexts": row["contexts"]}
        for row in rows
    ]
    dataset = ragas.EvaluationDataset.from_list(samples)
    dataset.to_csv(folder / "ragas-dataset.csv")
    dataset.to_jsonl(folder / "ragas-dataset.jsonl")
    scores = [{"faithfulness": float("nan")} for _ in rows]
    frame = dataset.to_pandas().join(import_module("pandas").DataFrame(scores))
    frame.to_csv(folder / "ragas-frame.csv")
    frame.to_json(folder / "ragas-frame.json", orient="records")
    dataset.to_hf_dataset().to_csv(folder / "ragas-hub.csv")


def write_deepeval(rows: Rows, folder: Path) -> None:
    cases = [
        import_module("deepeval.test_case").LLMTestCase(
            input=row["question"], actual_output=row["answer"], retrieval_context=row["contexts"]
        )
        for row in rows
    ]
    dataset = import_module("deepeval.dataset").EvaluationDataset()
    for case in cases:
        case.expected_output = case.actual_output
        dataset.add_test_case(case)
    for form in ("json", "jsonl", "csv"):
        dataset.save_as(form, str(folder), "deepeval-dataset", include_test_cases=True)
    # Exact match needs no model.
    import_module("deepeval").evaluate(cases, [import_module("deepeval.metrics").ExactMatchMetric()])


if __name__ == "__main__":
    given = json.load(sys.stdin)
    write_ragas(given, Path(sys.argv[1]))
    write_deepeval(given, Path(sys.argv[1]))
