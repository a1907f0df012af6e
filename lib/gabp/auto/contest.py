"""The candidates for a blend, tried on held-out rows. Those that are far behind drop out."""

from dataclasses import dataclass, fields, replace

import numpy as np
from joblib import Parallel, delayed

from gabp.arithmetic.compiling import Array
from gabp.auto.members import member as kinds
from gabp.auto.members.member import Effort, Member, Viewed, fit_member
from gabp.auto.members.view import nearest_views
from gabp.auto.spread import Growth, fit_growth
from gabp.auto.trials import SMALL_TABLE, Scheme, Trial

Candidate = tuple[str, str]  # a kind of member, and a view

# These are the best on a nearly exact table, such as a simulated one, and run away on a noisy one.
# So they stay only while they are clearly ahead of all the others.
SPECIALISTS = (kinds.NETS, "log-log"), (kinds.SMOOTH_PROCESS, "log-log")
AHEAD = 0.95
CANDIDATES: tuple[Candidate, ...] = (
    (kinds.MEAN, "as given"),
    (kinds.NETS, "as given"),
    (kinds.SMOOTH_PROCESS, "as given"),
    (kinds.BOOSTED, "as given"),
    (kinds.FOREST_ALONE, "as given"),
    (kinds.NETS, "log inputs"),
    (kinds.SMOOTH_PROCESS, "log inputs"),
    (kinds.BOOSTED_ALONE, "log inputs"),
    (kinds.LINE, "log-log"),
    (kinds.ROUGH_PROCESS, "log-log"),
    (kinds.BOOSTED, "log-log"),
    (kinds.FOREST, "log-log"),
    *SPECIALISTS,
)
IN_FOLDS = Effort(nets=1, steps=20, batch_rows=128, centres=200, rounds=200, trees=24)
FINAL = Effort(nets=4, steps=40, batch_rows=200, centres=600, rounds=600, trees=64)
# A candidate stays while its error is within this factor of the best. The mean and the networks
# add nothing unless they are about the best, and the networks cost the most.
BEHIND, CLOSE_BEHIND = 2.5, {kinds.MEAN: 1.25, kinds.NETS: 1.25}
LARGE_TABLE = 2000  # rows
OUTLIER_MEDIANS = 6  # four standard deviations of a normal error


@dataclass(frozen=True, eq=False)
class Votes:
    """The candidates' predictions for held-out rows, a column each, and those rows' facts."""

    values: Array
    x: Array
    y: Array
    gaps: np.ndarray
    distances: Array

    def growth(self) -> Growth:
        return fit_growth(self.y, np.median(self.values, axis=1))

    def errors(self) -> Array:
        """Return the errors on a common scale, on which no one row can decide between members.

        That scale is halfway between absolute errors, which the RMSE counts, and errors relative
        to their expected size, which say most about a member.
        """
        size = self.growth().of(np.median(self.values, axis=1))
        errors = (self.values - self.y[:, None]) / np.sqrt(size)[:, None]
        # A mistyped result, which most members miss by far, favours none of them.
        missed = np.median(np.abs(errors), axis=1)
        limit = OUTLIER_MEDIANS * np.median(missed)
        if limit == 0:
            return errors
        return errors * (limit / np.maximum(missed, limit))[:, None]

    def among(self, kept: np.ndarray) -> "Votes":
        return replace(self, values=self.values[:, kept])


class Contest:
    """Fits the candidates for one output, in trials and at last on every row."""

    def __init__(self, x: Array, y: Array, gaps: np.ndarray, seed: int, parallel: Parallel) -> None:
        self.x, self.y, self.gaps, self.seed, self.parallel = x, y, gaps, seed, parallel
        views = nearest_views(x, y)
        self.candidates = list(dict.fromkeys((kind, views[view]) for kind, view in CANDIDATES))

    def run(self, schemes: list[Scheme]) -> list[Votes]:
        """Return the votes in each scheme of trials, of the candidates that are still in."""
        first = self._try([scheme.trials[: scheme.first_heat] for scheme in schemes])
        so_far = self._drop_stragglers([_joined(parts) for parts in first])
        rest = self._try([scheme.trials[scheme.first_heat :] for scheme in schemes])
        pairs = zip(so_far, rest, strict=True)
        return self._drop_stragglers([_joined([early, *late]) for early, late in pairs])

    def blocs(self) -> Array:
        """For each candidate, how many extrapolate as it does, along one view's line."""
        lines = [view if kind in kinds.ON_THE_LINE else None for kind, view in self.candidates]
        return np.array([lines.count(line) if line else 1 for line in lines], dtype=float)

    def members(self) -> list[Member]:
        """Fit the candidates that are still in on every row."""
        views = _views(self.candidates, self.x, self.y)
        tasks = (
            delayed(_fit)(kind, views[view], [self.seed], FINAL) for kind, view in self.candidates
        )
        return self.parallel(tasks)

    def _try(self, schemes: list[list[Trial]]) -> list[list[Votes]]:
        table = self.x, self.y, self.gaps
        tasks = (
            delayed(_votes)(self.candidates, *table, trial, self.seed)
            for trials in schemes
            for trial in trials
        )
        found = iter(self.parallel(tasks))
        return [[next(found) for _ in trials] for trials in schemes]

    def _drop_stragglers(self, votes: list[Votes]) -> list[Votes]:
        allowed = np.array([CLOSE_BEHIND.get(kind, BEHIND) for kind, _ in self.candidates])
        ordinary = np.array([candidate not in SPECIALISTS for candidate in self.candidates])
        errors = [np.abs(scheme.errors()).mean(axis=0) for scheme in votes]
        ahead = np.ones(len(allowed), dtype=bool)
        for scheme in errors:
            ahead &= scheme < AHEAD * scheme[ordinary].min(initial=np.inf)
        eligible = ordinary | ahead
        kept = eligible & np.any([e <= allowed * e[eligible].min() for e in errors], axis=0)
        self.candidates = [self.candidates[k] for k in np.flatnonzero(kept)]
        return [scheme.among(kept) for scheme in votes]


def _joined(parts: list[Votes]) -> Votes:
    return Votes(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(Votes)))


def _votes(
    candidates: list[Candidate], x: Array, y: Array, gaps: np.ndarray, trial: Trial, seed: int
) -> Votes:
    rows = trial.rows
    seeds = [seed, 1 + int(rows[0]), len(rows)]
    views = _views(candidates, np.delete(x, rows, axis=0), np.delete(y, rows))
    members = [_fit(kind, views[view], seeds, IN_FOLDS) for kind, view in candidates]
    values = np.column_stack([member.predict(x[rows]) for member in members])
    return Votes(values, x[rows], y[rows], gaps[rows], trial.distances)


def _views(candidates: list[Candidate], x: Array, y: Array) -> dict[str, Viewed]:
    return {name: Viewed(name, x, y) for name in {view for _, view in candidates}}


def _fit(kind: str, rows: Viewed, seeds: list[int], effort: Effort) -> Member:
    # Networks vary less on a large table, where each costs more.
    if len(rows.y) <= SMALL_TABLE:
        effort = replace(effort, nets=2 * effort.nets)
    if len(rows.y) > LARGE_TABLE:
        effort = replace(effort, nets=max(effort.nets // 2, 1))
    rng = np.random.default_rng([*(kind + rows.view_name).encode(), *seeds])
    return fit_member(kind, rows, rng, effort)
