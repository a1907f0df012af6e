"""A cost written as arithmetic.

Lark parses it by the grammar below, which has numbers, names and a few functions, and nothing
else. No text reaches Python's own parser. Every value is a float, so no power can take long.
"""

import math
import operator
from collections.abc import Callable, Collection, Mapping
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from gabp.wording import unknown_name

MAX_CHARACTERS, MAX_DEPTH = 5000, 200

_GRAMMAR = r"""
?sum: product | sum "+" product -> add | sum ("-" | "−") product -> subtract
?product: signed | product ("*" | "×" | "·") signed -> multiply | product "/" signed -> divide
?signed: raised | ("-" | "−") signed -> negate | "+" signed
?raised: atom | atom ("^" | "**") signed -> power
?atom: NUMBER -> number | NAME -> name | NAME "(" sum ("," sum)* ")" -> call | "(" sum ")"
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?/
NAME: /[^\W\d]\w*['′]*|`[^`]+`/
%ignore /\s+/
%ignore /#[^\n]*/
"""
_OPERATORS: dict[str, Callable[..., float]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "negate": operator.neg,
    "power": math.pow,
}
_OF_SEVERAL: dict[str, Callable[..., float]] = {"min": min, "max": max}
_OF_ONE: dict[str, Callable[..., float]] = {
    "abs": abs,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log10": math.log10,
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "atan": math.atan,
    "radians": math.radians,
    # 2.1 / 0.3 is a hair above 7 in floating point, and must not buy an eighth layer.
    "ceil": lambda number: float(math.ceil(round(number, 9))),
    "floor": lambda number: float(math.floor(round(number, 9))),
}

Values = Mapping[str, float]
_Term = Callable[[Values], float]


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr")


class Formula:
    """Arithmetic on ``names``. Where it has no value, as for ``sqrt(-1)``, it gives NaN.

    Attributes
    ----------
    used : set of str
        The names that it uses.

    Examples
    --------
    >>> Formula("2 * b^2 + max(`Depth (m)`, 1)", ["b", "Depth (m)"])({"b": 3, "Depth (m)": 4})
    22.0
    """

    def __init__(self, text: str, names: Collection[str]) -> None:
        if len(text) > MAX_CHARACTERS:
            raise ValueError(f"it is longer than {MAX_CHARACTERS:,} characters")
        try:
            tree = _parser().parse(text)
        except UnexpectedInput as error:
            raise ValueError(_misread(text, error)) from None
        self._names = names
        self.used: set[str] = set()
        self._term = self._compile(tree, 0)

    def __call__(self, values: Values) -> float:
        try:
            return self._term(values)
        except (ArithmeticError, ValueError):
            return math.nan

    def _compile(self, tree: Tree, depth: int) -> _Term:
        if depth > MAX_DEPTH:
            raise ValueError(f"it has more than {MAX_DEPTH} operations one upon another")
        word = next((str(part) for part in tree.children if isinstance(part, Token)), "")
        if tree.data == "number":
            number = float(word)
            return lambda _: number
        if tree.data == "name":
            return self._name(word.strip("`"))
        terms = [self._compile(part, depth + 1) for part in tree.children if isinstance(part, Tree)]
        apply = _function(word, len(terms)) if tree.data == "call" else _OPERATORS[tree.data]
        return lambda values: apply(*[term(values) for term in terms])

    def _name(self, name: str) -> _Term:
        if name in self._names:
            self.used.add(name)
            return lambda values: float(values[name])
        if name in ("pi", "π"):
            return lambda _: math.pi
        raise ValueError(unknown_name("variable or constant", name, self._names))


def _function(name: str, arguments: int) -> Callable[..., float]:
    functions = _OF_ONE | _OF_SEVERAL
    if name == "log":
        raise ValueError("log could have either base; write ln or log10")
    if name not in functions:
        raise ValueError(unknown_name("function", name, functions))
    if (arguments == 1) != (name in _OF_ONE):
        raise ValueError(f"{name} takes {'one value' if name in _OF_ONE else 'two values or more'}")
    return functions[name]


def _misread(text: str, error: UnexpectedInput) -> str:
    if getattr(getattr(error, "token", None), "type", "") == "$END":
        return "it ends too soon; look for a missing value or bracket"
    rest = text[error.pos_in_stream :].partition("\n")[0]
    return (
        f"it cannot be read from {rest[:30]!r} on. Use + - * / ^, round brackets and decimal "
        "points, write every * out, and put a name with spaces or signs in `backticks`"
    )
