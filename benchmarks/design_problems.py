"""The problems of the design benchmark.

The search was developed on ``DEVELOPMENT``. ``HELD_OUT`` was written at the same time, and first
run when the search was finished. ``best`` is the lowest cost known: the usual one for a classic
problem, or else the least that SLSQP or differential evolution found from several starts, without
scatter. The embankment's is that of the cheapest corner of its ranges, which no design can beat.
"""

import math
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from gabp.cases.embankment import paper, simulation

AT_MOST_ZERO = (None, 0)


@dataclass(frozen=True)
class Case:
    """A problem whose variables and outputs go by position. A failed run gives None."""

    respond: Callable[..., Any]
    price: Callable[..., float]
    ranges: list[tuple[float, float]]
    allowed: list[tuple[float | None, float | None]]
    best: float
    levels: dict[int, list[float]] = field(default_factory=dict)

    def arguments(self) -> dict[str, Any]:
        """Return the problem as `search_design` takes it, but for the simulator."""
        return {
            "bounds": {f"x{place}": pair for place, pair in enumerate(self.ranges)},
            "cost": lambda design: self.price(*design.values()),
            "limits": {f"y{place}": pair for place, pair in enumerate(self.allowed)},
            "choices": {f"x{place}": values for place, values in self.levels.items()},
        }


def scatter(*design: float) -> float:
    """Return a standard normal number that depends on the design, as a new mesh's error does."""
    return np.random.default_rng(zlib.crc32(np.array(design, dtype=float).tobytes())).normal()


def welded_beam(weld: float, length: float, depth: float, width: float) -> list[float]:
    direct = 6000 / (math.sqrt(2) * weld * length)
    radius = math.hypot(length, weld + depth) / 2
    polar = 2 * math.sqrt(2) * weld * length * (length**2 / 12 + (weld + depth) ** 2 / 4)
    twisting = 6000 * (14 + length / 2) * radius / polar
    shear = math.sqrt(direct**2 + direct * twisting * length / radius + twisting**2)
    buckling = 4.013 * 30e6 * depth * width**3 / 6 / 196 * (1 - depth / 28 * math.sqrt(30 / 48))
    return [shear, 504000 / (width * depth**2), 2.1952 / (width * depth**3), buckling, weld / width]


def spring(wire: float, coil: float, turns: float) -> list[float]:
    shear = (4 * coil**2 - wire * coil) / (12566 * wire**3 * (coil - wire)) + 1 / (5108 * wire**2)
    surge = 140.45 * wire / (coil**2 * turns)
    return [coil**3 * turns / (71785 * wire**4), shear, surge, wire + coil]


def welded_beam_worst_ratio(*design: float) -> list[float]:
    shear, bending, sag, buckling, fit = welded_beam(*design)
    return [max(shear / 13600, bending / 30000, sag / 0.25, 6000 / buckling), fit]


def spring_least_factor(*design: float) -> list[float]:
    travel, shear, surge, size = spring(*design)
    return [min(travel, 1 / shear, surge, 1.5 / size)]


def vessel(shell: float, head: float, radius: float, length: float) -> list[float]:
    volume = math.pi * radius**2 * (length + 4 * radius / 3)
    return [0.0193 * radius / shell, 0.00954 * radius / head, volume]


def vessel_cost(shell: float, head: float, radius: float, length: float) -> float:
    plates = 0.6224 * shell * radius * length + 1.7781 * head * radius**2
    return plates + shell**2 * (3.1661 * length + 19.84 * radius)


def reducer(b: float, m: float, z: float, l1: float, l2: float, d1: float, d2: float) -> list:
    return [
        27 / (b * m**2 * z),
        397.5 / (b * m**2 * z**2),
        1.93 * l1**3 / (m * z * d1**4),
        1.93 * l2**3 / (m * z * d2**4),
        math.sqrt((745 * l1 / (m * z)) ** 2 + 16.9e6) / (110 * d1**3),
        math.sqrt((745 * l2 / (m * z)) ** 2 + 157.5e6) / (85 * d2**3),
        m * z / 40,
        (1.5 * d1 + 1.9) / l1,
        (1.1 * d2 + 1.9) / l2,
        b / m,
    ]


def reducer_cost(b: float, m: float, z: float, l1: float, l2: float, d1: float, d2: float) -> float:
    gears = 0.7854 * b * m**2 * (3.3333 * z**2 + 14.9334 * z - 43.0934)
    shafts = 7.4777 * (d1**3 + d2**3) + 0.7854 * (l1 * d1**2 + l2 * d2**2)
    return gears - 1.508 * b * (d1**2 + d2**2) + shafts


def three_bars(outer: float, middle: float) -> list[float] | None:
    if outer <= 0:
        return None
    stiffness = math.sqrt(2) * outer**2 + 2 * outer * middle
    first = (math.sqrt(2) * outer + middle) / stiffness
    return [2 * first, 2 * middle / stiffness, 2 / (outer + math.sqrt(2) * middle)]


def himmelblau(a: float, b: float, c: float, d: float, e: float) -> list[float]:
    return [
        85.334407 + 0.0056858 * b * e + 0.0006262 * a * d - 0.0022053 * c * e,
        80.51249 + 0.0071317 * b * e + 0.0029955 * a * b + 0.0021813 * c**2,
        9.300961 + 0.0047026 * c * e + 0.0012547 * a * c + 0.0019085 * c * d,
    ]


def waves(a: float, b: float) -> list[float]:
    return [1.5 - a - 2 * b - 0.5 * math.sin(2 * math.pi * (a**2 - 2 * b)), a**2 + b**2 - 1.5]


def two_humps(a: float, b: float) -> list[float]:
    first = -2 * a**4 + 8 * a**3 - 8 * a**2 + b - 2
    return [first, -4 * a**4 + 32 * a**3 - 88 * a**2 + 96 * a + b - 36]


def polynomial(a: float, b: float, c: float, d: float, e: float, f: float, g: float) -> list[float]:
    return [
        2 * a**2 + 3 * b**4 + c + 4 * d**2 + 5 * e - 127,
        7 * a + 3 * b + 10 * c**2 + d - e - 282,
        23 * a + b**2 + 6 * f**2 - 8 * g - 196,
        4 * a**2 + b**2 - 3 * a * b + 2 * c**2 + 5 * f - 11 * g,
    ]


def polynomial_cost(a: float, b: float, c: float, d: float, e: float, f: float, g: float) -> float:
    first = (a - 10) ** 2 + 5 * (b - 12) ** 2 + c**4 + 3 * (d - 11) ** 2 + 10 * e**6
    return first + 7 * f**2 + g**4 - 4 * f * g - 10 * f - 8 * g


def stepped_beam(*sizes: float) -> list[float]:
    """A cantilever of equal steps, each with a width and a depth: stresses, shapes and the tip."""
    width, depth = np.reshape(sizes, (2, -1))
    arms = np.linspace(500, 0, len(width) + 1)
    tip = np.sum(-np.diff(arms**3) * 4 * 50000 / (2e7 * width * depth**3))
    return [*(6 * 50000 * arms[:-1] / (width * depth**2)), *(depth / width), tip]


def stepped_case(steps: int, best: float) -> Case:
    return Case(
        stepped_beam,
        lambda *sizes: 500 / steps * float(np.dot(sizes[:steps], sizes[steps:])),
        [(1, 5)] * steps + [(30, 65)] * steps,
        [(None, 14000)] * steps + [(None, 20)] * steps + [(None, 2.7)],
        best,
    )


def wall(toe: float, heel: float, stem: float, key: float) -> list[float]:
    """A 6 m retaining wall: the least of four safety factors, and a signed eccentricity."""
    base, thrust = toe + stem + heel, 130.0
    weights = np.array([24 * 6 * stem, 18 * 6 * heel, 24 * 0.5 * base])
    weight, moment = weights.sum(), weights @ [toe + stem / 2, base - heel / 2, base / 2]
    eccentricity = base / 2 - (moment - 2.2 * thrust) / weight
    sliding = (0.5 * weight + 27 * (0.5 + key) ** 2) / (thrust + 25 * key) / 1.5
    bearing = 220 / (weight / base * (1 + 6 * abs(eccentricity) / base))
    return [min(sliding, moment / (2.2 * thrust) / 2, bearing, 4.5 * stem**2), eccentricity]


@cache
def embankment(*design: float) -> list[float]:
    run = simulation.simulate(pd.DataFrame([design], columns=paper.INPUTS))
    return run[paper.OUTPUTS].iloc[0].to_list()


WELDED_BEAM = Case(
    welded_beam,
    lambda h, length, t, b: 1.10471 * h**2 * length + 0.04811 * t * b * (14 + length),
    [(0.125, 2), (0.1, 10), (0.1, 10), (0.1, 2)],
    [(None, 13600), (None, 30000), (None, 0.25), (6000, None), (None, 1)],
    1.724852,
)
SPRING = Case(
    spring,
    lambda wire, coil, turns: (turns + 2) * coil * wire**2,
    [(0.05, 0.2), (0.25, 1.3), (2, 15)],
    [(1, None), (None, 1), (1, None), (None, 1.5)],
    0.0126652,
)
VESSEL = Case(
    vessel,
    vessel_cost,
    [(0.0625, 6.1875), (0.0625, 6.1875), (10, 200), (10, 200)],
    [(None, 1), (None, 1), (1296000, None)],
    5885.33,
)
PLATES = [sixteenths / 16 for sixteenths in range(1, 100)]

DEVELOPMENT = {
    "welded beam": WELDED_BEAM,
    "spring": SPRING,
    "pressure vessel": VESSEL,
    "speed reducer": Case(
        reducer,
        reducer_cost,
        [(2.6, 3.6), (0.7, 0.8), (17, 28), (7.3, 8.3), (7.3, 8.3), (2.9, 3.9), (5, 5.5)],
        [(None, 1)] * 9 + [(5, 12)],
        2994.47,
    ),
    "three bars": Case(
        three_bars, lambda a, b: 100 * (8**0.5 * a + b), [(0, 1)] * 2, [(None, 2)] * 3, 263.896
    ),
    "Himmelblau": Case(
        himmelblau,
        lambda a, b, c, d, e: 5.3578547 * c**2 + 0.8356891 * a * e + 37.293239 * a - 40792.141,
        [(78, 102), (33, 45), (27, 45), (27, 45), (27, 45)],
        [(0, 92), (90, 110), (20, 25)],
        -30665.54,
    ),
    "waves": Case(waves, lambda a, b: a + b, [(0, 1)] * 2, [AT_MOST_ZERO] * 2, 0.599788),
    "two humps": Case(
        two_humps, lambda a, b: -a - b, [(0, 3), (0, 4)], [AT_MOST_ZERO] * 2, -5.508013
    ),
    "polynomial": Case(polynomial, polynomial_cost, [(-10, 10)] * 7, [AT_MOST_ZERO] * 4, 680.630),
    "wall, least of four": Case(
        wall,
        lambda toe, heel, stem, key: 6 * stem + 0.5 * (toe + stem + heel) + 0.9 * heel + 0.8 * key,
        [(0, 3), (0.5, 5), (0.25, 1), (0, 1.5)],
        [(1, None), (-0.4, 0.4)],
        6.93881,
    ),
    "beam of 10 sizes": stepped_case(5, 63108.7),
    "beam of 20 sizes": stepped_case(10, 62062.5),
    "vessel, listed plates": replace(VESSEL, levels={0: PLATES, 1: PLATES}, best=6059.71),
    "spring, limits of zero": replace(
        SPRING,
        respond=lambda *x: (np.array(spring(*x)) / [1, 1, 1, 1.5] - 1) * [-1, 1, -1, 1],
        allowed=[AT_MOST_ZERO] * 4,
    ),
    "welded beam, differences": replace(
        WELDED_BEAM,
        respond=lambda *x: np.array(welded_beam(*x)) - [13600, 30000, 0.25, 6000, 1],
        allowed=[AT_MOST_ZERO] * 3 + [(0, None), AT_MOST_ZERO],
    ),
    "welded beam, failing": replace(
        WELDED_BEAM,
        respond=lambda *x: None if welded_beam(*x)[1] > 45000 or x[1] > 5 else welded_beam(*x),
    ),
    "welded beam, worst ratio": replace(
        WELDED_BEAM, respond=welded_beam_worst_ratio, allowed=[(None, 1), (None, 1)]
    ),
    "spring, least factor": replace(SPRING, respond=spring_least_factor, allowed=[(1, None)]),
    "vessel, noisy": replace(
        VESSEL,
        respond=lambda *x: [y * (1 + 0.003 * scatter(*x, k)) for k, y in enumerate(vessel(*x))],
    ),
    "embankment": Case(
        embankment,
        lambda *x: paper.cost(dict(zip(paper.INPUTS, x, strict=True))),
        list(paper.bounds().values()),
        list(paper.limits().values()),
        7625.93,
    ),
}


def tube(diameter: float, wall: float) -> list[float]:
    buckling = math.pi**2 * 0.85e6 * (diameter**2 + wall**2) / (8 * 250**2)
    stress = 2500 / (math.pi * diameter * wall)
    return [stress, stress / buckling]


def bulkhead(width: float, depth: float, length: float, plate: float) -> list[float] | None:
    if length <= depth:
        return None
    span = width + math.sqrt(length**2 - depth**2)
    return [
        plate * depth * (0.4 * width + length / 6) - 8.94 * span,
        plate * depth**2 * (0.2 * width + length / 12) - 2.2 * (8.94 * span) ** (4 / 3),
        plate - 0.0156 * width - 0.15,
        plate - 0.0156 * length - 0.15,
    ]


def bulkhead_cost(width: float, depth: float, length: float, plate: float) -> float:
    return 5.885 * plate * (width + length) / (width + math.sqrt(max(length**2 - depth**2, 0)))


NODES = 360.0 * np.array([[2, 1], [2, 0], [1, 1], [1, 0], [0, 1], [0, 0]])
BARS = [(4, 2), (2, 0), (5, 3), (3, 1), (2, 3), (0, 1), (4, 3), (5, 2), (2, 1), (3, 0)]
LENGTHS = np.array([math.dist(NODES[start], NODES[end]) for start, end in BARS])


def ten_bars(*areas: float) -> list[float]:
    """The ten-bar cantilever truss: its largest stress and its largest displacement."""
    strains = np.zeros((10, 6, 2))
    for bar, (start, end) in enumerate(BARS):
        strains[bar, end] = (NODES[end] - NODES[start]) / LENGTHS[bar] ** 2
        strains[bar, start] = -strains[bar, end]
    free = strains[:, :4].reshape(10, 8)
    stiffness = free.T * (1e4 * LENGTHS * areas) @ free
    moved = np.linalg.solve(stiffness, [0, 0, 0, -100, 0, 0, 0, -100])
    return [np.abs(1e4 * free @ moved).max(), np.abs(moved).max()]


def footing(width: float, length: float, depth: float, slab: float) -> list[float] | None:
    """A pad under an eccentric load, with results to three digits. It fails if it overturns."""
    load = 1500 + width * length * (24 * slab + 18 * depth)
    effective = length - 2 * (500 + 120 * (slab + depth)) / load
    if effective < 0.4 * length:
        return None
    short, long = sorted([width, effective])
    capacity = 18 * (depth + slab) * 18.4 * (1 + 0.5 * short / long) + 9 * short * 15.1
    settlement = -1500 / math.sqrt(width * length) / (18 + 6 * depth)
    punching = 1500 / (4 * (0.4 + slab) * slab * 900)
    values = [capacity * short * long / load, settlement, punching]
    return [float(f"{value:.3g}") for value in values]


def damper(mass: float, tuning: float, damping: float) -> list[float]:
    """A tuned mass damper: the peak motion of the structure, and the damper's peak stroke."""
    forcing = np.linspace(0.5, 1.5, 400)
    link = tuning**2 + 2j * damping * tuning * forcing
    own = link - forcing**2
    motion = own / ((1 - forcing**2 + 0.02j * forcing) * own - mass * forcing**2 * link)
    return [np.abs(motion).max(), np.abs(motion * forcing**2 / own).max()]


def concrete_beam(width: float, depth: float, bars: float, bar_mm: float) -> list[float]:
    steel = bars * math.pi * bar_mm**2 / 4
    block = steel * 435 / (17 * width)
    gap = (width - 70 - bars * bar_mm) / (bars - 1)
    sag = 3e11 / (width * depth**3 * (0.2 + 40 * steel / (width * depth)))
    return [435e-6 * steel * (depth - block / 2), block / depth, gap, sag]


def rosen_suzuki(a: float, b: float, c: float, d: float) -> list[float]:
    return [
        8 - a**2 - b**2 - c**2 - d**2 - a + b - c + d,
        10 - a**2 - 2 * b**2 - c**2 - 2 * d**2 + a + d,
        5 - 2 * a**2 - b**2 - c**2 - 2 * a + b + d,
    ]


def girder(depth: float, flange: float, web: float, plate: float) -> list[float]:
    clear = depth - 2 * plate
    strong = (flange * depth**3 - (flange - web) * clear**3) / 12
    weak = (2 * plate * flange**3 + clear * web**3) / 12
    return [15000 * depth / strong + 1250 * flange / weak, -5000 / strong]


def anchored_slope(angle: float, force: float, tilt: float, drain: float, berm: float) -> list:
    """A rock slope: the least safety factor of 30 planes, with 0.5 % of scatter."""
    dip = np.radians(np.linspace(15, angle - 2, 30))
    weight = 0.5 * 25 * 20**2 * (1 / np.tan(dip) - 1 / math.tan(math.radians(angle)))
    weight *= math.exp(-berm / 15)
    water = 500 * (1 - math.tanh(drain / 12)) / np.sin(dip)
    pull = dip + math.radians(tilt)
    normal = weight * np.cos(dip) - water + force * np.sin(pull)
    holding = 25 * 20 / np.sin(dip) + 0.6 * normal + force * np.cos(pull)
    factor = (holding / (weight * np.sin(dip))).min()
    return [factor * (1 + 0.005 * scatter(angle, force, tilt, drain, berm))]


def slope_cost(angle: float, force: float, tilt: float, drain: float, berm: float) -> float:
    digging = 2000 / math.tan(math.radians(angle)) + 90 * berm
    return 500 + digging + force * (1 + (tilt - 15) ** 2 / 2000) + 12 * drain


HELD_OUT = {
    "tubular column": Case(
        tube,
        lambda d, t: 9.82 * d * t + 2 * d,
        [(2, 14), (0.2, 0.8)],
        [(None, 500), (None, 1)],
        26.5313,
    ),
    "hollow cantilever": Case(
        lambda *sides: [float(np.dot([61, 37, 19, 7, 1], np.power(sides, -3.0)))],
        lambda *sides: 0.0624 * sum(sides),
        [(1, 20)] * 5,
        [(None, 1)],
        1.33996,
    ),
    "plate girder": Case(
        girder,
        lambda depth, flange, web, plate: 2 * flange * plate + web * (depth - 2 * plate),
        [(20, 80), (10, 50), (0.9, 5), (0.9, 5)],
        [(None, 6), (-0.02, None)],
        233.958,
    ),
    "bulkhead, failing": Case(
        bulkhead,
        bulkhead_cost,
        [(10, 100)] * 3 + [(1.05, 5)],
        [(0, None)] * 4,
        6.84296,
    ),
    "ten bars, largest of all": Case(
        ten_bars,
        lambda *areas: 0.1 * float(LENGTHS @ areas),
        [(0.1, 35)] * 10,
        [(None, 25), (None, 2)],
        5060.85,
    ),
    "footing, rounded": Case(
        footing,
        lambda width, length, depth, slab: width * length * (150 * slab + 25 * (depth + slab)),
        [(1, 5), (1, 6), (0, 3), (0.3, 1.2)],
        [(3, None), (-25, 0), (None, 1)],
        696.124,
    ),
    "mass damper": Case(
        damper,
        lambda mass, tuning, damping: 1 + 100 * mass + 2 * damping,
        [(0.005, 0.1), (0.8, 1.1), (0.02, 0.3)],
        [(None, 8), (None, 35)],
        3.70525,
    ),
    "concrete beam, listed": Case(
        concrete_beam,
        lambda width, depth, bars, bar: (width * depth + 45 * bars * bar**2) / 1e4 + depth / 100,
        [(200, 500), (300, 900), (2, 8), (12, 32)],
        [(350, None), (None, 0.36), (25, None), (None, 14)],
        27.3094,
        {0: list(range(200, 501, 25)), 2: list(range(2, 9)), 3: [12, 16, 20, 25, 32]},
    ),
    "Rosen-Suzuki": Case(
        rosen_suzuki,
        lambda a, b, c, d: a**2 + b**2 + 2 * c**2 + d**2 - 5 * a - 5 * b - 21 * c + 7 * d,
        [(-3, 4)] * 4,
        [(0, None)] * 3,
        -44,
    ),
    "rock slope, noisy": Case(
        anchored_slope,
        slope_cost,
        [(40, 80), (0, 2000), (-10, 45), (0, 30), (0, 8)],
        [(1.5, None)],
        2596.79,
    ),
}
