"""A paper's main conclusions, each judged under every reading of its text."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from IPython.display import HTML, display

from gabp.evaluate.estimates import CONTRADICTS, SUPPORTS, Band, Estimate
from gabp.files.output.folders import case_folder
from gabp.files.writing import csv_text, write_file
from gabp.report.readings import Reading, Settings
from gabp.report.rendering import estimate_text, table_html

VERDICTS = ("holds", "depends", "fails", "not_testable")
COLUMNS = ("case", "conclusion", "paper", "here", "verdict", "depends_on")
READING, CONTROL = "reading", "control"


@dataclass(frozen=True)
class Conclusion:
    """A statement from a paper's abstract or closing section, and the effect that tests it.

    Attributes
    ----------
    statement
        The authors' claim in our words, no stronger than they made it.
    source
        Where they make it.
    measure
        The effect, as an axis would be labelled.
    paper
        The paper's value of that effect, or None if it gives none.
    band
        The values for which the statement is true.
    unit
        The words that follow the effect's value in a table, such as "of BP's RMSE".
    circular
        Why our evidence cannot test the statement, if it cannot.
    log
        Whether the effect is a ratio, and belongs on a logarithmic axis.
    """

    statement: str
    source: str
    measure: str
    paper: float | None
    band: Band
    unit: str = ""
    circular: str = ""
    log: bool = True


class Finding(NamedTuple):
    """A conclusion's effect under one reading, or in one control."""

    conclusion: Conclusion
    kind: str
    reading: Reading
    estimate: Estimate

    @property
    def result(self) -> str:
        return self.estimate.result(self.conclusion.band)


def verdict_of(results: Sequence[str]) -> str:
    """Return the verdict on a conclusion from its result under each reading."""
    if results and all(result == SUPPORTS for result in results):
        return "holds"
    if SUPPORTS in results:
        return "depends"
    if CONTRADICTS in results:
        return "fails"
    return "not_testable"


def deciding_choices(
    supporting: Sequence[Mapping[str, Any]], others: Sequence[Mapping[str, Any]]
) -> list[tuple[str, ...]]:
    """Return the smallest sets of parameters whose change alone gains or loses the support.

    >>> deciding_choices([{"a": 0, "b": 0}, {"a": 0, "b": 1}], [{"a": 1, "b": 0}])
    [('a',)]
    """
    differences = [
        tuple(name for name in first if first[name] != second[name])
        for first, second in product(supporting, others)
    ]
    smallest = [
        names for names in differences if not any(set(fewer) < set(names) for fewer in differences)
    ]
    return list(dict.fromkeys(smallest))


class Conclusions:
    """Collects a paper's findings, and computes the verdict on each conclusion.

    ``choices`` words each parameter that a reading changes, as in ``{"goal": "when training
    stops"}``. Add a conclusion's main reading before its others.
    """

    def __init__(self, case: str, settings: Settings, choices: Mapping[str, str]) -> None:
        self.case, self._settings, self._choices = case, settings, choices
        self.findings: list[Finding] = []

    def add(self, conclusion: Conclusion, reading: Reading, estimate: Estimate) -> None:
        """Record the effect under a reading that the paper's text allows."""
        self.findings.append(Finding(conclusion, READING, reading, estimate))

    def control(self, conclusion: Conclusion, name: str, why: str, estimate: Estimate) -> None:
        """Record a test that the authors did not claim to pass. It decides nothing."""
        self.findings.append(Finding(conclusion, CONTROL, Reading(name, why), estimate))

    def by_conclusion(self) -> dict[Conclusion, list[Finding]]:
        """Return each conclusion's findings, with its readings before its controls."""
        grouped: dict[Conclusion, list[Finding]] = {}
        for finding in self.findings:
            grouped.setdefault(finding.conclusion, []).append(finding)
        for findings in grouped.values():
            findings.sort(key=lambda finding: finding.kind == CONTROL)
        return grouped

    @property
    def evidence(self) -> pd.DataFrame:
        """A row for each conclusion under each reading and control: ``extra_readings.csv``."""
        rows = []
        for conclusion, findings in self.by_conclusion().items():
            for finding in findings:
                reading, estimate = finding.reading, asdict(finding.estimate)
                doubt = estimate.pop("doubt")
                rows.append(
                    {
                        "conclusion": conclusion.statement,
                        "reading": reading.name,
                        "kind": finding.kind,
                        "result": finding.result,
                        "measure": conclusion.measure,
                        "paper": conclusion.paper,
                        **estimate,
                        "supported_if": str(conclusion.band),
                        "source": conclusion.source,
                        "parameters": _parameter_text(reading),
                        "grounds": reading.grounds,
                        "note": f"{conclusion.circular} {doubt}".strip(),
                    }
                )
        return pd.DataFrame(rows).astype({"paper": float})

    @property
    def table(self) -> pd.DataFrame:
        """A row for each conclusion: ``conclusions.csv``."""
        rows = []
        for conclusion, findings in self.by_conclusion().items():
            readings = [finding for finding in findings if finding.kind == READING]
            verdict = verdict_of([finding.result for finding in readings])
            if conclusion.circular:
                verdict = "not_testable"
            paper = "no figure" if conclusion.paper is None else f"{conclusion.paper:g}"
            here = self._here(conclusion, readings, verdict)
            depends_on = self._depends_on(readings) if verdict == "depends" else ""
            rows.append((self.case, conclusion.statement, paper, here, verdict, depends_on))
        return pd.DataFrame(rows, columns=list(COLUMNS))

    def _here(self, conclusion: Conclusion, readings: list[Finding], verdict: str) -> str:
        """Give the main reading's effect, and what a reader must know of its footing."""
        main = readings[0].estimate
        unit = "" if pd.isna(main.value) else conclusion.unit
        sentences = [f"{estimate_text(main)} {unit}".strip() + "."]
        if conclusion.circular:
            sentences.append(conclusion.circular)
        elif verdict == "not_testable":
            sentences.append(main.doubt or "No reading is clear.")
        elif len(readings) > 1:
            count = sum(finding.result == SUPPORTS for finding in readings)
            sentences.append(f"Supported by {count} of {len(readings)} readings.")
        if self._settings.departures:
            sentences.append(f"Rests on {', '.join(self._settings.departures)}.")
        return " ".join(sentences)

    def _depends_on(self, readings: list[Finding]) -> str:
        supporting, others, without_result = [], [], []
        for finding in readings:
            parameters = self._settings.under(finding.reading)
            if finding.result == SUPPORTS:
                supporting.append(parameters)
            elif pd.isna(finding.estimate.value):
                without_result.append(parameters)
            else:
                others.append(parameters)
        # A reading that gave no number names the deciding choice only if no other can.
        others = others or without_result
        phrases = [
            " with ".join(dict.fromkeys(self._choices[name] for name in names))
            for names in deciding_choices(supporting, others)
        ]
        return "; ".join(dict.fromkeys(phrases))

    def publish(self, output_dir: str | Path) -> None:
        """Save the verdicts as ``conclusions.csv`` beside the case's exhibits, and show them."""
        table = self.table
        write_file(case_folder(self.case, output_dir) / "conclusions.csv", csv_text(table))
        display(HTML(table_html(table.drop(columns="case"))))


def _parameter_text(reading: Reading) -> str:
    return " ".join(f"{name}={value}" for name, value in reading.changes.items())


def readings_table(readings: Sequence[Reading]) -> pd.DataFrame:
    """Return each reading's parameters, and its grounds in the paper's text."""
    rows = [(reading.name, _parameter_text(reading), reading.grounds) for reading in readings]
    return pd.DataFrame(rows, columns=["reading", "parameters", "grounds"])
