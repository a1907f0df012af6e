"""Whether two spellings are one unit, and which unit a column's name states."""

import re
import unicodedata
from collections import Counter
from fractions import Fraction

# A unit is a size in SI units, and the power of each base quantity.
_Measure = tuple[Fraction, dict[str, int]]

_INCH, _POUND_FORCE = Fraction("0.0254"), Fraction("4.4482216152605")
_FORCE, _STRESS = {"force": 1}, {"force": 1, "length": -2}
_SYMBOLS: list[tuple[dict[str, int], dict[str, str | Fraction]]] = [
    ({"length": 1}, {"mm": "1e-3", "cm": "1e-2", "m": "1", "km": "1e3", "μm um micron": "1e-6"}),
    ({"length": 1}, {"Mm": "1e6", "nm": "1e-9", "in inch inches": _INCH, "ft feet": 12 * _INCH}),
    ({"length": 3}, {"L l litre liter": "1e-3", "mL cc": "1e-6"}),
    (_FORCE, {"N": "1", "kN": "1e3", "MN": "1e6", "mN": "1e-3", "kgf": "9.80665", "tf": "9806.65"}),
    (_FORCE, {"lbf": _POUND_FORCE, "kip kips": 1000 * _POUND_FORCE}),
    (_STRESS, {"Pa": "1", "kPa": "1e3", "MPa": "1e6", "GPa": "1e9", "mPa": "1e-3"}),
    (_STRESS, {"psi": _POUND_FORCE / _INCH**2, "ksi": 1000 * _POUND_FORCE / _INCH**2}),
    (_STRESS, {"psf": _POUND_FORCE / (12 * _INCH) ** 2}),
    ({"force": 1, "length": 1}, {"Nm J": "1", "Nmm": "1e-3", "kNm kJ": "1e3", "MNm": "1e6"}),
    ({"force": 1, "length": 1}, {"kNmm": "1", "kNcm": "10"}),
    ({"mass": 1}, {"kg": "1", "g": "1e-3", "mg": "1e-6", "t Mg tonne tonnes": "1e3"}),
    ({"mass": 1}, {"lb lbs": "0.45359237"}),
    ({"time": 1}, {"s sec second seconds": "1", "min minute minutes": "60"}),
    ({"time": 1}, {"h hr hrs hour hours": "3600", "d day days": "86400", "week weeks": "604800"}),
    ({"time": 1}, {"month months": "2629800", "yr yrs year years": "31557600"}),
    ({"time": -1}, {"Hz": "1", "kHz": "1e3"}),
    ({"degree": 1}, {"° deg degree degrees": "1"}),
    ({"radian": 1}, {"rad": "1", "mrad": "1e-3"}),
    ({"Celsius": 1}, {"°C degC": "1"}),
    ({"Fahrenheit": 1}, {"°F degF": "1"}),
    ({}, {"% percent pct": "1e-2", "‰": "1e-3", "με microstrain ppm": "1e-6"}),
]
_EXACT = {
    symbol: (Fraction(size), powers)
    for powers, sizes in _SYMBOLS
    for symbols, size in sizes.items()
    for symbol in symbols.split()
}
# People type Mpa and KN. Where only the case tells two units apart, the commoner is listed first.
_ANY_CASE = {symbol.lower(): _EXACT[symbol] for symbol in reversed(_EXACT) if len(symbol) > 1}

_FACTOR = re.compile(r"([^\W\d]+|°[CF]?|[%‰])\^?(-?[1-9])?")
_BETWEEN_FACTORS = re.compile(r"[\s.·⋅∙•*×()]+|-(?![0-9])")
_IN_A_NAME = re.compile(r"\(([^()]+)\)|\[([^\[\]]+)\]|[,/] ?([^\s,()\[\]]{2,})$|([%‰])$")
# In a name, "depth (d)" and "cover (min)" are more likely a symbol and a minimum.
_NOT_IN_A_NAME = frozenset([*"dghJlLst", "min"])


def same_unit(first: str, second: str) -> bool:
    """Whether the two are equal in size and kind. Units not known here must be spelt alike.

    >>> same_unit("N/mm²", "MPa"), same_unit("kN.m", "kNm"), same_unit("mPa", "MPa")
    (True, True, False)
    """
    if measure := _measure(first):
        return measure == _measure(second)
    return _plain(first).replace(" ", "") == _plain(second).replace(" ", "")


def is_unit(text: str) -> bool:
    """Whether the text is made of units that are known here."""
    return _measure(text) is not None


def split_name(name: str) -> tuple[str, str]:
    """Part a column's name into the rest and its unit, which is "" if it states none.

    >>> split_name("fc (N/mm2)"), split_name("fc (cube)")
    (('fc', 'N/mm2'), ('fc (cube)', ''))
    """
    brackets = name.translate(str.maketrans("（）［］，", "()[],"))
    for match in reversed(list(_IN_A_NAME.finditer(brackets))):
        unit = next(filter(None, match.groups())).strip()
        if unit not in _NOT_IN_A_NAME and is_unit(unit):
            return (name[: match.start()].rstrip() + name[match.end() :]).strip(), unit
    return name, ""


def _plain(unit: str) -> str:
    # The ordinal sign, which is often typed for a degree, would otherwise become an o.
    text = unicodedata.normalize("NFKC", unit.replace("º", "°"))
    return text.replace("−", "-").replace("**", "^").replace("° ", "°").strip()


def _measure(unit: str) -> _Measure | None:
    if len(unit) > 40:
        return None
    size, powers = Fraction(1), Counter[str]()
    for position, part in enumerate(_plain(unit).split("/")):
        factors = [factor for factor in _BETWEEN_FACTORS.split(part) if factor]
        if not factors:
            return None
        for factor in factors:
            match = _FACTOR.fullmatch(factor)
            known = match and (_EXACT.get(match[1]) or _ANY_CASE.get(match[1].lower()))
            if not (match and known):
                return None
            power = int(match[2] or 1) * (-1 if position else 1)
            if power not in (1, -1) and known[1] == {"force": 1, "length": 1}:
                return None  # kNm2 is kN m², and no square of a moment
            size *= known[0] ** power
            powers.update({base: power * count for base, count in known[1].items()})
    return size, {base: power for base, power in powers.items() if power}
