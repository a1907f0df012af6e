"""What a column's name says that it holds."""

import re
import unicodedata

UNNAMED_FIRST = "column A"  # often a saved index
_IDENTIFIER = re.compile(
    r"[%#]?\s*((row|test|specimen|sample|serial|run|mix|lfd|s|sl|sr)\W*_?)?"
    r"(no|nr|id|idx|index|row|#|n°|№|unnamed: 0|序号|编号)\.?|specimen|sample",
    re.IGNORECASE,
)
# Each of these must match a whole word of a name.
_STUDY = re.compile(
    r"stud(y|ies|ie)|labs?|labor(atory|atories|atoire|atorio)?|auth?or(s|en|es)?|auteurs?"
    r"|researchers?|investigators?|forscher|sources?|quelle|fuente|estudio|étude|refs?"
    r"|r[eé]f[eé]ren(ces?|cia|z)|papers?|publications?|citations?|literature?|doi|sites?"
    r"|institut(e|ion)?|university|projects?|campaigns?|program(me)?s?|standort"
    r"|作者|研究者|(数据|文献)?来源|(参考)?文献|实验室|автор|источник"
)
_QUANTITY = re.compile(
    r"(day|hour|minute|second|week|month|year|cycle|blow|layer|storey|floor)s?|age|time|duration"
    r"|passes|stories|depth|height|width|length|span|distance|thickness|diameter|angle"
    r"|temp(erature)?|tage?|alter|zeit|tiefe|jours?|días?|edad|龄期|天数|时间|深度"
    r"|mm|cm|kn|[kmg]pa|deg"
)
_BATCH = re.compile(
    r"mix(es|tures?)?|mischung|mezcla|batch|series?|série|versuchs(reihe|serie)|groups?|gruppe"
    r"|boreholes?|组别|系列"
)
_YEAR = re.compile(r"year|yr|jahr|année|año|年份|год")
_PROVENANCE = re.compile(r"date|country|journal|title|location|city|region|operator")
_LABEL = re.compile(r"id|no|nr|num|number|name|label|code|key|designation")
_FILLER = re.compile(r"s|of|and|et|al|first|test(ing|ed)?|data|research|experimental|concrete|pub")
_RESULT = re.compile(r"stress|tau|τ|spannung|norm(ali[sz]ed)?|failure|capacity|residual|error")
_APPLIED = re.compile(r"yield|applied|normal|confining|initial|effective|vertical|allowable")
_DEFORMATION = re.compile(r"strain|settlement|displacement|deflection|elongation|creep|life|cycles")
# These may be joined to a symbol, as in Vpred.
_CALCULATED = re.compile(
    r"(?P<symbol>.{0,2}?)(pred(ict(ed|ions?)?)?|calc?(ulated)?|theor?(y|etical)?|estimated?"
    r"|computed|simulated|aci|fe[am]|berechnet|预测值?|计算值)"
    r"|est|sim|model(l?ed)?|fit(ted)?|hat|forecast|code|formula|eqn?|equation|analytical|numerical"
    r"|ec|eurocode|aisc|aashto|csa|fib|mc|gb|ann|ml|xgb(oost)?"
)
_UNIT = re.compile(r"[(\[][^\d)\]][^)\]]*[)\]]|%")


def _words(name: str) -> list[str]:
    """Split a name at anything but a letter, and where a capital starts a word.

    >>> _words("SiteID"), _words("V_EC2 (kN)")
    (['site', 'id'], ['v', 'ec', 'kn'])
    """
    parted = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return re.findall(r"[^\W\d_]+", parted.casefold())


def _has(name: str, *kinds: re.Pattern[str]) -> bool:
    return any(kind.fullmatch(word) for word in _words(name) for kind in kinds)


def _only_labels(name: str) -> bool:
    """Whether no word makes a quantity of it, as in "mix ratio" or "lab temperature"."""
    kinds = _STUDY, _BATCH, _YEAR, _PROVENANCE, _LABEL, _FILLER
    return "%" not in name and all(_has(word, *kinds) for word in _words(name))


def names_an_identifier(name: str) -> bool:
    """Whether a name is a usual one for row numbers or labels. NO is a gas, so values count too."""
    return bool(_IDENTIFIER.fullmatch(name))


def names_a_label(name: str) -> bool:
    """Whether a name ends as "Beam no." does, or says where a test comes from."""
    words = _words(name)
    ends_so = len(words) > 1 and _has(words[-1], _LABEL)
    numbers_rows = names_an_identifier(name) or name == UNNAMED_FIRST
    return ends_so or numbers_rows or names_a_study(name) or names_a_batch(name)


def names_a_study(name: str) -> bool:
    """Whether a name is that of a source of tests: a study, a laboratory, an author or a site."""
    return _has(name, _STUDY) and _only_labels(name)


def names_a_batch(name: str) -> bool:
    """Whether a name is that of a set of specimens, such as a mix, of which a study has several."""
    return _has(name, _BATCH) and _only_labels(name)


def names_a_year(name: str) -> bool:
    return _has(name, _YEAR) and _only_labels(name)


def names_provenance(name: str) -> bool:
    """Whether a name is that of a detail of a source, such as its year or country."""
    return _has(name, _YEAR, _PROVENANCE) and _only_labels(name)


def names_a_quantity(name: str) -> bool:
    """Whether a name has a unit, or is that of something measured or counted, such as days."""
    return not names_a_label(name) and (_has(name, _QUANTITY) or bool(_UNIT.search(name)))


def mentions(name: str, target: str) -> bool:
    """Whether a name holds the target's, units aside. Case counts, since d is not D."""
    bare = _UNIT.sub("", target).strip()
    bare = re.sub(r"[\s_,]*(test|exp|measured)$", "", bare, flags=re.IGNORECASE) or bare
    flags = re.IGNORECASE if len(bare) > 2 else re.NOFLAG
    found = re.search(rf"(?<![^\W_]){re.escape(bare)}(?![^\W_])", _UNIT.sub("", name), flags)
    return bool(bare and found)


def names_a_result(name: str, target: str) -> bool:
    """Whether a name suggests something worked out from the target.

    A stress is worked out from a load, but is the cause of a deformation.
    """
    if _words(name) == ["ratio"]:
        return True
    if mentions(name, target) and ("/" in name or {"ratio", "over", "per"} & set(_words(name))):
        return True
    return _has(name, _RESULT) and not _has(name, _APPLIED) and not _has(target, _DEFORMATION)


def names_a_prediction(name: str, target: str) -> bool:
    """Whether a name is that of a calculated value of the target, and not of something else.

    >>> [names_a_prediction(name, "V_test") for name in ("Vcalc", "Vn ACI", "fc_estimated")]
    [True, True, False]
    """
    words = _words(_UNIT.sub("", name))
    matches = [_CALCULATED.fullmatch(word) for word in words]
    if not any(matches):
        return False
    rest = [match["symbol"] if match else word for word, match in zip(words, matches, strict=True)]
    subject = [word for word in rest if word]
    if not subject or set(subject) & set(_words(_UNIT.sub("", target))):
        return True
    is_symbol = len(subject[0]) <= 3 and subject[0][0] == target[0].casefold()
    return is_symbol or bool({"predicted", "prediction"} & set(words))
