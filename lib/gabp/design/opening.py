"""Runs that need no model: the first, a step in each variable, and scouts far from the rest."""

from collections.abc import Iterator

import numpy as np

from gabp.arithmetic.compiling import Array
from gabp.design.history import History
from gabp.design.space import Space
from gabp.design.surfaces import squared_distances

#: The first step in a variable, as a share of its range.
_STEP = 0.12


def opening(history: History, pending: list[Array], rng: np.random.Generator) -> Iterator[Array]:
    """Yield the runs that must come before a model. ``pending`` grows as they are taken up."""
    space = history.space
    if not history.failed.all():
        yield from _steps(history, history.centre, pending, rng)
        return
    if not len(history):
        middle = rng.uniform(0.4, 0.6, space.size)
        if not pending:
            yield middle
        if pending:
            yield from _steps(history, pending[0], pending, rng)
    elif len(history) == 1:
        # A weak design is the likeliest to fail, and a dear one is seldom weak.
        slopes = space.cost_slopes(space.snap(history.centre), np.arange(space.size))
        yield 0.5 + 0.25 * np.sign(slopes)
    yield from scouts(history, pending, rng)


def _steps(
    history: History, centre: Array, pending: list[Array], rng: np.random.Generator
) -> Iterator[Array]:
    """Yield a step from the centre along each axis whose effect the runs cannot yet tell."""
    space, order = history.space, rng.random(history.space.size)
    cheaper = np.where(space.cost_slopes(centre, np.arange(space.size)) > 0, -1, 1)
    towards = cheaper if history.feasible.any() else -cheaper
    for share in (1, -1, 1 / 3, -1 / 3):
        untried = np.ones(space.size, dtype=bool)
        while untried.any():
            known = np.vstack([centre, history.points[~history.failed], *pending]) - centre
            spreads, directions = np.linalg.eigh(known.T @ known)
            unknown = (directions[:, spreads < 1e-4] ** 2).sum(axis=1) * untried
            if unknown.max() < 1e-3:
                break
            axis = int(np.argmax(unknown.round(3) + 1e-4 * order))
            untried[axis] = False
            yield from step_along(space, centre, axis, share * _STEP * towards[axis])


def step_along(space: Space, centre: Array, axis: int, length: float) -> Iterator[Array]:
    """Yield a point that far along an axis, or at its next allowed value. None if at a bound."""
    moved = centre.copy()
    moved[axis] = np.clip(centre[axis] + length, 0, 1)
    if space.stepped[axis] and np.allclose(space.snap(moved), centre):
        ahead = [
            place for place in space.neighbours(centre, axis) if (place - centre[axis]) * length > 0
        ]
        moved[axis] = ahead[0] if ahead else centre[axis]
    if abs(moved[axis] - centre[axis]) > abs(length) / 3:
        yield moved


def scouts(history: History, pending: list[Array], rng: np.random.Generator) -> Iterator[Array]:
    """Yield random points that would be cheaper than the best, the farthest from any run first."""
    space = history.space
    points = space.snap_steps(rng.random((100 + len(pending), space.size)))
    points = points[[space.cost(point) < history.least_cost for point in points]]
    while len(points):
        known = np.vstack([history.points, *pending])
        farthest = squared_distances(points, known).min(axis=1, initial=np.inf).argmax()
        yield points[farthest]
        points = np.delete(points, farthest, axis=0)
