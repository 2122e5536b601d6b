"""The JSON Schema in the docs is that of the report. Run this file to write it afresh."""

import json
import re
from pathlib import Path

from advc.tools.simulation.report import Report

DOCS = Path(__file__).parents[3] / "docs"
PATH = DOCS / "schemas" / "report.json"
SCHEMA = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | Report.model_json_schema(mode="serialization")


def block(language):
    return re.search(rf"^```{language}\n(.*?)^```", (DOCS / "simulate.md").read_text(encoding="utf-8"), re.M | re.S)[1]


def test_the_schema_is_current():
    assert json.loads(PATH.read_bytes()) == SCHEMA, f"run `python {__file__}`"


def test_the_example_has_the_fields_of_a_real_report(simulator, mine):
    shown, real = json.loads(block("json")), simulator.figures(mine, "--bot", "random", status=1)
    assert shown.keys() == real.keys()
    assert shown["runs"][0].keys() == real["runs"][0].keys() | {"seconds"}
    assert shown["runs"][0]["faults"][0].keys() == real["runs"][0]["faults"][0].keys()


def test_the_examples_score_makes_greedy_fetch_the_ladder(simulator):
    run = simulator.run(simulator.write(block("adv")), "--games", 20, "--measure", "if ladder then 1 else 0")
    assert run["measures"]["if ladder then 1 else 0"]["min"] == 1


if __name__ == "__main__":
    PATH.write_text(json.dumps(SCHEMA, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
