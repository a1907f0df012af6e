"""Text in TeX: every letter prints as itself, and none is a command."""

import re

from pylatexenc.latexencode import UnicodeToLatexEncoder

from gabp.yours.publication.text import printable

#: Beyond ASCII, the letters that are written as commands which any engine knows, given the T1
#: encoding and amssymb. The library knows more, but those need other packages or fonts.
SPELT = frozenset(
    "".join(map(chr, range(0xC0, 0x180)))
    + "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩαβγδεζηθικλμνξοπρςστυφχψωϑϕϖϱϵ"
    + "¡¢£¥§©ª«¬®°±²³µ¶·¹º»¼½¾¿–—‘’“”„†‡•…‰€™′″℃ℓ←↑→↓↔∂∆∑−∗√∝∞∼≈≠≡≤≥⋅"
    + "⁰⁴⁵⁶⁷⁸⁹⁺⁻₀₁₂₃₄₅₆₇₈₉"
) - frozenset("ĦħĸĿŀŉŦŧſ")

_OWN = {
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # after the end of a row, these two would be read as its options
    "*": "{*}",
    "∆": r"\ensuremath{\Delta}",
    "″": r"\ensuremath{''}",
    "′": r"\ensuremath{'}",
    **{
        up: rf"\textsuperscript{{{n}}}"
        for up, n in zip("⁰⁴⁵⁶⁷⁸⁹⁺⁻", [*"0456789+", "$-$"], strict=True)
    },
    **{down: rf"\textsubscript{{{n}}}" for n, down in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_ENCODER = UnicodeToLatexEncoder(replacement_latex_protection="braces-all")
_LONG_WORD = 16
# The first of two signs that TeX's fonts would join into a dash or a quotation mark.
_LIGATURE = re.compile(r"([-,]|\\textless\{\}|\\textgreater\{\})(?=\1)")


def tex_text(text: str) -> str:
    r"""Escape the text. Letters of other scripts stay as they are, for the preamble to declare.

    >>> print(tex_text("ρ_l (%) 强度"))
    {\ensuremath{\rho}}{\_}l ({\%}) 强度
    """
    words = []
    for word in printable(text).split(" "):
        # A long name with no space in it must be able to break in a narrow column.
        joint = r"\allowbreak{}" if len(word) > _LONG_WORD else ""
        pieces = re.findall(r".{1,8}", word)
        words.append(joint.join("".join(map(_letter, piece)) for piece in pieces))
    return _LIGATURE.sub(r"\g<0>\\kern0pt{}", " ".join(words))


def _letter(letter: str) -> str:
    if letter in _OWN:
        return _OWN[letter]
    if letter.isascii() or letter in SPELT:
        return _ENCODER.unicode_to_latex(letter)
    return letter
