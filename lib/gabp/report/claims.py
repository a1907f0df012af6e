"""A paper's claims, each with the value found here and a computed verdict."""

import re
from copy import copy
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
from IPython.display import HTML, display
from numpy.typing import ArrayLike

from gabp.evaluate import estimates
from gabp.evaluate.estimates import ALIKE, CONTRADICTS, LOWER, SUPPORTS, Band, Estimate
from gabp.files.output.folders import case_folder
from gabp.files.writing import csv_text, write_file
from gabp.report.exhibits import numbered_stem
from gabp.report.provenance import check_provenance
from gabp.report.rendering import estimate_text, format_number, table_html

VERDICTS = ("exact", "consistent", "differs", "not_testable", "paper_error")
COLUMNS = ("case", "item", "claim", "paper", "here", "rule", "data", "verdict", "note", "evidence")


def _text(value: float | str) -> str:
    return value if isinstance(value, str) else format_number(value)


def implied_exhibit(item: str) -> str:
    """Return the exhibit that an item names, or the first of a range, or else nothing."""
    found = re.match(r"(Table|Figure)s? (\d+)", item)
    return numbered_stem(found[1].lower(), int(found[2])) if found else ""


def _central(values: ArrayLike) -> tuple[float, float, str]:
    """Return the ends of the central 90 %, and them as text after the median."""
    low, median, high = np.quantile(np.asarray(values, dtype=float), [0.05, 0.5, 0.95])
    if np.size(values) == 1:
        return low, high, format_number(median, ".3g")
    return (
        low,
        high,
        "{} ({} to {})".format(*(format_number(v, ".3g") for v in (median, low, high))),
    )


class Claims:
    """Collects a case's claims.

    Every method takes ``item``, where the paper makes the claim, and the claim in our words.
    ``cause`` is recorded only if the claim fails, so word it as a possibility.

    A claim's evidence is the exhibit that its item names, such as ``table_04`` for "Table 4".
    `shown_in` chooses another.
    """

    def __init__(self, case: str) -> None:
        self.case = case
        self._rows: dict[tuple[str, str], tuple[str, ...]] = {}
        self._evidence = ""

    def shown_in(self, exhibit: str) -> "Claims":
        """Return a view that adds to these same claims, with ``exhibit`` as their evidence.

        Examples
        --------
        >>> claims = Claims("example")
        >>> claims.recomputed("Table 11", "The cost", "7639", 7639.05)
        >>> claims.shown_in("extra_costs").recomputed("Eq. 4", "The price", "20", 20.0)
        >>> claims.table["evidence"].tolist()
        ['table_11', 'extra_costs']
        """
        view = copy(self)
        view._evidence = exhibit
        return view

    def recomputed(self, item: str, claim: str, paper: str, here: float, cause: str = "") -> None:
        """Judge a number that follows from the paper's other numbers: exact, or its error.

        ``paper`` is the text as printed, whose last digit sets the precision.
        """
        place = int(Decimal(paper).as_tuple().exponent)
        equal = abs(here - float(paper)) <= 0.5 * 10.0**place * (1 + 1e-9)
        found = format_number(here, f".{max(-place, 0)}f")
        self.arithmetic(item, claim, paper, found, equal, "equal to the printed precision", cause)

    def arithmetic(
        self,
        item: str,
        claim: str,
        paper: float | str,
        here: float | str,
        holds: bool,
        rule: str,
        cause: str = "",
    ) -> None:
        """Judge a statement that the paper's own numbers settle: exact, or its error."""
        verdict, note = ("exact", "") if holds else ("paper_error", cause)
        self._add(item, claim, paper, here, rule, "printed", verdict, note)

    def observed(
        self,
        item: str,
        claim: str,
        paper: float | str,
        here: float | str,
        holds: bool,
        rule: str,
        data: str,
        cause: str = "",
    ) -> None:
        """Judge a statement by our own rows, under a stated rule: consistent, or differs."""
        verdict, note = ("consistent", "") if holds else ("differs", cause.strip())
        self._add(item, claim, paper, here, rule, data, verdict, note)

    def among_seeds(
        self, item: str, claim: str, paper: float, values: ArrayLike, data: str, cause: str = ""
    ) -> None:
        """Judge whether the paper's value lies in the central 90 % of ours.

        This suits a value that carries over to other rows, such as a ratio. See `score`.
        """
        low, high, here = _central(values)
        seeds = np.size(values)
        if doubt := estimates.too_few_seeds(seeds):
            self.not_testable(item, claim, f"{paper:g}", here, data, doubt)
            return
        way = f"Ours are {'higher' if paper < low else 'lower'}. {cause}"
        rule = f"in the central 90 % of {seeds} seeds"
        self.observed(item, claim, f"{paper:g}", here, low <= paper <= high, rule, data, way)

    def score(
        self, item: str, claim: str, paper: float, values: ArrayLike, data: str, why: str
    ) -> None:
        """Set our seeds' values beside a score that depends on rows or settings that we lack.

        Agreement would be as much an accident as disagreement, so it is not testable either way.
        """
        ours = np.asarray(values, dtype=float)
        ours = ours[np.isfinite(ours)]
        here = _central(ours)[2] if len(ours) else "undefined"
        self.not_testable(item, claim, f"{paper:g}", here, data, why)

    def within(
        self,
        item: str,
        claim: str,
        paper: float,
        here: float,
        share: float,
        data: str,
        cause: str = "",
    ) -> None:
        """Judge whether ours is within a simulator's stated error: ``share`` of the paper's."""
        holds = abs(here - paper) <= share * abs(paper)
        way = f"Ours is {'higher' if here > paper else 'lower'}. {cause}"
        rule = f"within the simulator's error of {100 * share:.2g} %"
        self.observed(item, claim, f"{paper:g}", here, holds, rule, data, way)

    def lower(
        self,
        item: str,
        claim: str,
        paper: str,
        a: ArrayLike,
        b: ArrayLike,
        data: str,
        cause: str = "",
        test_over_training: float = 0.0,
    ) -> None:
        """Judge whether scores ``a`` are lower than ``b``, paired by seed.

        Where each seed has its own split, give ``test_over_training`` for the wider interval.
        """
        estimate = estimates.ratio(a, b, test_over_training)
        self.estimated(item, claim, paper, estimate, LOWER, "the paired ratio", data, cause)

    def alike(
        self,
        item: str,
        claim: str,
        paper: str,
        a: ArrayLike,
        b: ArrayLike,
        data: str,
        cause: str = "",
        test_over_training: float = 0.0,
    ) -> None:
        """Judge whether scores ``a`` and ``b``, paired by seed, are within the margin `ALIKE`."""
        estimate = estimates.ratio(a, b, test_over_training)
        self.estimated(item, claim, paper, estimate, ALIKE, "the paired ratio", data, cause)

    def estimated(
        self,
        item: str,
        claim: str,
        paper: str,
        estimate: Estimate,
        band: Band,
        effect: str,
        data: str,
        cause: str = "",
    ) -> None:
        """Judge whether the interval of an ``effect`` lies in the band that makes a claim true."""
        here = estimate_text(estimate)
        if np.isfinite(estimate.wide_low):
            wide = f"{estimate.wide_low:.2f} to {estimate.wide_high:.2f}"
            here += f"; {wide} allowing for overlapping splits"
        if estimate.doubt:
            self.not_testable(item, claim, paper, here, data, estimate.doubt)
            return
        result = estimate.result(band)
        way = "Ours is clearly not." if result == CONTRADICTS else "Ours is not clear either way."
        rule = f"on this one table, the 95 % interval of {effect} is {band}"
        self.observed(item, claim, paper, here, result == SUPPORTS, rule, data, f"{way} {cause}")

    def not_testable(
        self, item: str, claim: str, paper: float | str, here: float | str, data: str, why: str
    ) -> None:
        """Record a value that cannot be judged here, such as one that we calibrated to."""
        self._add(item, claim, paper, here, "none applies", data, "not_testable", why)

    def _add(
        self,
        item: str,
        claim: str,
        paper: float | str,
        here: float | str,
        rule: str,
        data: str,
        verdict: str,
        note: str,
    ) -> None:
        row = (_text(paper), _text(here), rule, check_provenance(data), verdict, note)
        evidence = self._evidence or implied_exhibit(item)
        self._rows[item, claim] = (self.case, item, claim, *row, evidence)

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self._rows.values(), columns=list(COLUMNS))

    def publish(self, output_dir: str | Path) -> None:
        """Save the claims as ``claims.csv`` beside the case's exhibits, and show them."""
        table = self.table
        write_file(case_folder(self.case, output_dir) / "claims.csv", csv_text(table))
        counts = table["verdict"].value_counts()
        print(
            f"{len(table)} claims:", ", ".join(f"{counts[v]} {v}" for v in VERDICTS if v in counts)
        )
        rows = table_html(table[["item", "claim", "paper", "here", "verdict", "note"]])
        display(HTML(f"<details><summary>Every claim and its verdict</summary>{rows}</details>"))
