"""The safety factor of a reinforced embankment, by Bishop's simplified method."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gabp.caches import cached_njit
from gabp.mechanics.embankment import Embankment, Geogrid

SLICES = 16  # in each of the stretches between the circle's ends, the toe, the crest and the ground
LEVELS = 48  # the layers are spread over this many levels, so that any spacing is treated alike
_UNREINFORCED = Geogrid(1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True)
class SlipCircle:
    """A circle, the x of its two ends on the surface, and its safety factor."""

    safety_factor: float
    centre_x_m: float
    centre_y_m: float
    radius_m: float
    exit_m: float
    entry_m: float


class _Section(NamedTuple):
    """An embankment as the plain numbers that compiled code can read."""

    height: float
    run: float
    depth: float
    fill_weight: float
    fill_cohesion: float
    fill_tan: float
    ground_weight: float
    ground_cohesion: float
    ground_tan: float
    spacing: float
    length: float
    wrap: float
    strength: float
    adhesion: float
    interface_tan: float


def critical_circle(embankment: Embankment) -> SlipCircle:
    r"""Find the slip circle with the lowest safety factor.

    .. math:: F = \frac{\sum (c b + W \tan\phi) / m_\alpha + \sum T (y_c - y) / R}
                       {\sum W \sin\alpha},
              \qquad m_\alpha = \cos\alpha + \sin\alpha \tan\phi / F .

    A slice has width :math:`b`, weight :math:`W` and base angle :math:`\alpha`. A layer at level
    :math:`y` pulls horizontally with :math:`T`: the least of its strength and its pull-out
    resistance on either side of the circle. Circles may pass through the ground, down to the rigid
    base. The best few of a grid of circles are refined by a pattern search.
    """
    e, grid = embankment, embankment.geogrid or _UNREINFORCED
    values = [e.height_m, e.slope_run, e.depth_m]
    for weight, soil in (e.fill_kN_m3, e.fill), (e.ground_kN_m3, e.ground):
        values += [weight, soil.cohesion_kPa, np.tan(np.radians(soil.friction_deg))]
    values += [grid.spacing_m, grid.length_m, grid.wrap_m, grid.strength_kN_m, grid.adhesion_kPa]
    values.append(np.tan(np.radians(grid.friction_deg)))
    section = _Section(*map(float, values))

    face_m = e.slope_run * e.height_m
    exits = np.concatenate([e.height_m * np.array([-1, -0.5, -0.2, 0]), [0.2 * face_m]])
    entries = face_m + np.linspace(0.02, 1, 16) * (grid.length_m + e.height_m)
    starts = np.array(np.meshgrid(exits, entries, np.linspace(0.2, 1, 9))).reshape(3, -1).T
    factor, (exit_m, entry_m, bulge) = _search(section, starts.copy())
    return SlipCircle(factor, *_circle(section, exit_m, entry_m, bulge), exit_m, entry_m)


@cached_njit()
def _search(s: _Section, starts: np.ndarray) -> tuple[float, tuple[float, float, float]]:
    factors = np.array([_bishop(s, row[0], row[1], row[2]) for row in starts])
    lowest, critical = np.inf, (0.0, 0.0, 0.0)
    for _ in range(3):
        start = np.argmin(factors)
        factor, best = factors[start], (starts[start, 0], starts[start, 1], starts[start, 2])
        factors[start] = np.inf
        step = 0.05
        while step > 1e-4:
            exit_m, entry_m, bulge = best
            for move in range(27):
                trial = (
                    exit_m + (move % 3 - 1) * step * s.height,
                    entry_m + (move // 3 % 3 - 1) * step * s.height,
                    min(bulge + (move // 9 - 1) * step, 1.0),
                )
                value = _bishop(s, *trial)
                if value < factor - 1e-7:
                    factor, best = value, trial
            if best == (exit_m, entry_m, bulge):
                step /= 2
        if factor < lowest:
            lowest, critical = factor, best
    return lowest, critical


@cached_njit()
def _surface(s: _Section, x: float) -> float:
    return min(max(x / s.run, 0.0), s.height)


@cached_njit()
def _circle(s: _Section, exit_m: float, entry_m: float, bulge: float) -> tuple[float, float, float]:
    """Return the centre and radius. A bulge of 0 is the chord; at 1 the entry is vertical."""
    run, rise = entry_m - exit_m, _surface(s, entry_m) - _surface(s, exit_m)
    tilt = np.arctan2(rise, run)
    half_angle = bulge * (np.pi / 2 - tilt)
    radius = np.hypot(run, rise) / (2 * np.sin(half_angle))
    x = exit_m - radius * np.sin(tilt - half_angle)
    return x, _surface(s, exit_m) + radius * np.cos(tilt - half_angle), radius


@cached_njit()
def _bishop(s: _Section, exit_m: float, entry_m: float, bulge: float) -> float:
    """Return one circle's safety factor, or infinity if it is no possible slip surface."""
    if bulge < 0.01 or _surface(s, entry_m) - _surface(s, exit_m) < 0.01 * s.height:
        return np.inf
    xc, yc, radius = _circle(s, exit_m, entry_m, bulge)
    half_chord = np.sqrt(max(radius**2 - yc**2, 0.0))
    in_the_air = exit_m < 0 and xc + half_chord < 0
    if in_the_air or (xc > exit_m and yc - radius < -s.depth):
        return np.inf

    breaks = exit_m, entry_m, 0.0, s.run * s.height, xc - half_chord, xc + half_chord
    # Slices span equal angles, as equal widths would miss much of the arc near a steep entry.
    angles = np.empty(len(breaks))
    for k in range(len(breaks)):
        angle = np.arcsin(min((min(max(breaks[k], exit_m), entry_m) - xc) / radius, 1.0))
        place = k  # sorted by insertion, since np.sort takes a second to compile
        while place > 0 and angles[place - 1] > angle:
            angles[place] = angles[place - 1]
            place -= 1
        angles[place] = angle
    slices = np.empty((5 * SLICES, 3))
    count, driving = 0, 0.0
    for k in range(5):
        span = (angles[k + 1] - angles[k]) / SLICES
        for i in range(SLICES if span > 1e-12 else 0):
            angle = angles[k] + (i + 0.5) * span
            sin, cos = np.sin(angle), np.cos(angle)
            x, base, width = xc + radius * sin, yc - radius * cos, radius * span * cos
            fill, ground = _surface(s, x) - max(base, 0.0), max(-base, 0.0)
            weight = width * (s.fill_weight * fill + s.ground_weight * ground)
            c, tan = (
                (s.ground_cohesion, s.ground_tan) if base < 0 else (s.fill_cohesion, s.fill_tan)
            )
            slices[count, 0], slices[count, 1] = c * width + weight * tan, cos
            slices[count, 2] = sin * tan
            count += 1
            driving += weight * sin
    if driving <= 0:
        return np.inf

    geogrid = _geogrid_moment(s, xc, yc, radius, _surface(s, exit_m), _surface(s, entry_m)) / radius
    factor = 2.0
    for _ in range(100):
        resisting = geogrid
        for i in range(count):
            # The usual floor keeps a steep passive slice from carrying an unbounded normal force.
            floor = 0.2 if slices[i, 2] < 0 else 0.0
            resisting += slices[i, 0] / max(slices[i, 1] + slices[i, 2] / factor, floor)
        previous, factor = factor, resisting / driving
        if abs(factor - previous) < 1e-8:
            break
    return factor


@cached_njit()
def _geogrid_moment(s: _Section, xc: float, yc: float, r: float, low: float, high: float) -> float:
    """Sum the moments about the centre of the layers that the circle cuts between two levels."""
    moment, band = 0.0, (high - low) / LEVELS
    for i in range(LEVELS):
        y = low + (i + 0.5) * band
        inside = xc + np.sqrt(r**2 - (yc - y) ** 2) - s.run * y
        if inside < s.length:
            front = _pull_out(s, y, inside) + 2 * s.adhesion * s.wrap
            back = _pull_out(s, y, s.length) - _pull_out(s, y, inside)
            moment += min(s.strength, front, back) * (yc - y) * band / s.spacing
    return moment


@cached_njit()
def _pull_out(s: _Section, y: float, reach: float) -> float:
    """Return the shear that both sides of a layer can carry from the face to ``reach``."""
    under_face = min(reach, s.run * (s.height - y))
    cover_m2 = under_face**2 / (2 * s.run) + (reach - under_face) * (s.height - y)
    return 2 * (s.adhesion * reach + s.fill_weight * cover_m2 * s.interface_tan)
