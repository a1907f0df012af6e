"""A formula as one of Word's own equations, which an author can edit.

This knows only the few constructions that `equation.py` uses.
"""

from html import unescape
from typing import Any
from xml.etree.ElementTree import Element

from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from latex2mathml.converter import convert_to_element

_SLOTS = {
    "msub": ("sSub", ("e", "sub")),
    "msup": ("sSup", ("e", "sup")),
    "mfrac": ("f", ("num", "den")),
}


def word_formula(tex: str) -> Any:
    """Return the element to append to a paragraph."""
    return _node("oMathPara", _node("oMath", *_converted(convert_to_element(tex))))


def _node(tag: str, *children: Any) -> Any:
    node = OxmlElement(f"m:{tag}")
    node.extend(children)
    return node


def _run(text: str, upright: bool) -> Any:
    letters = _node("t")
    letters.text = text
    if not upright:
        return _node("r", letters)
    return _node("r", _node("rPr", OxmlElement("m:sty", {qn("m:val"): "p"})), letters)


def _converted(element: Element) -> list[Any]:
    """Turn a MathML element into Office Math."""
    if element.tag in _SLOTS:
        tag, slots = _SLOTS[element.tag]
        pairs = zip(slots, element, strict=True)
        return [_node(tag, *(_node(slot, *_converted(child)) for slot, child in pairs))]
    if element.tag == "mspace":
        return [_run("\N{EM SPACE}", upright=True)]
    if element.tag in ("mi", "mn", "mo"):
        text = unescape(element.text or "")
        return [_run(text, upright=len(text) > 1)]
    children = list(element)
    if children[0].get("fence") == "true":
        return [_node("d", _node("e", *_sequence(children[1:-1])))]
    return _sequence(children)


def _sequence(elements: list[Element]) -> list[Any]:
    nodes, remaining = [], iter(elements)
    for element in remaining:
        if element.tag in ("msubsup", "munderover"):  # a sum, which in Word holds its summand
            _, lower, upper = element
            sign = _node("naryPr", OxmlElement("m:chr", {qn("m:val"): "∑"}))
            parts = {"sub": lower, "sup": upper, "e": next(remaining)}
            slots = [_node(slot, *_converted(part)) for slot, part in parts.items()]
            nodes.append(_node("nary", sign, *slots))
        else:
            nodes += _converted(element)
    return nodes
