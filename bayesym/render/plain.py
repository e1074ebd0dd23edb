"""Any running text or formula as one line that means the same, and that could be typed back."""

import re

from bayesym.document import Link, Styled, Tex, Text
from bayesym.maths import Brackets, Digits, Letter, Math, Over, Root, Row, Script, Sign, Stack, Word
from bayesym.render.inlines import clean, inlines
from bayesym.render.symbols import CHARACTERS

_FUNCTIONS = (Letter("P"), *map(Word, ("ln", "log", "exp", "count", "odds")))


def plain(text: Text) -> str:
    """`P(gold | yes)`, `(2 + 1)/(9 + 3)`, `h_MAP`, `1.2 × 10^−9`."""
    parts = []
    for inline in inlines(text):
        match inline:
            case str():
                parts.append(inline)
            case Styled() | Link():
                parts.append(plain(inline.text))
            case Tex(source):
                parts.append(_untex(clean(source)))
            case _:
                parts.append(_formula(inline))
    return "".join(parts)


def items(math: Math) -> list[Math]:
    """What stands side by side in a formula, however its rows are nested."""
    return [leaf for item in math.items for leaf in items(item)] if isinstance(math, Row) else [math]


def is_single(math: Math) -> bool:
    """Whether a formula stays whole beside a slash without brackets. `p(1 − p)` is a product, so it does not."""
    match items(math):
        case [Digits(text) | Word(text)]:
            return not re.search(r"[\s/+−×-]", text)
        case [Stack()]:
            return False
        case [name, Brackets()]:
            return name in _FUNCTIONS
        case found:
            return len(found) == 1


def _formula(math: Math) -> str:
    match math:
        case Row():
            return _row(items(math))
        case Stack(top, bottom):
            return f"{_operand(top)}/{_operand(bottom)}"
        case Script(base, sub, sup):
            raised = any(isinstance(item, Script) and item.sup for item in items(base))
            text = f"({_formula(base)})" if raised else _operand(base)
            return text + (f"_{_index(sub)}" if sub else "") + (f"^{_index(sup)}" if sup else "")
        case Over(operator, under):
            return f"{operator}_{_index(under)}" if items(under) else operator
        case Root(inner):
            return f"sqrt({_formula(inner)})"
        case Brackets(inner, pair):
            return pair[0] + _formula(inner) + pair[1]
        case _:
            return clean(math.text)


def _operand(math: Math) -> str:
    return _formula(math) if is_single(math) else f"({_formula(math)})"


def _index(math: Math) -> str:
    match items(math):
        case [Sign("−"), Digits() as size]:
            return "−" + _operand(size)
        case [Script()] | [_, _]:
            return f"({_formula(math)})"
        case _:
            return _operand(math)


def _row(row: list[Math]) -> str:
    padded: list[Math | None] = [None, None, *row, None]
    line = ""
    for earlier, before, item, after in zip(padded, padded[1:], row, padded[3:], strict=False):
        fraction = isinstance(item, Stack) or (isinstance(item, Digits) and "/" in item.text)
        bound = any(near and (near == Sign("/") or not isinstance(near, Sign)) for near in (before, after))
        line += _gap(earlier, before, item) + (f"({_formula(item)})" if fraction and bound else _formula(item))
    return line


def _gap(earlier: Math | None, before: Math | None, item: Math) -> str:
    unary = before == Sign("¬") or (before == Sign("−") and (earlier is None or isinstance(earlier, Sign)))
    applied = isinstance(item, Brackets) and item.pair != "||" and isinstance(before, Letter | Word | Script)
    if isinstance(before, Script) and before.sup:
        applied = False
    return "" if before is None or unary or applied or item == Sign(",") or Sign("/") in (before, item) else " "


def _untex(source: str) -> str:
    """An author's TeX with its common commands read out. The rest stays as typed."""

    def group(text: str) -> str:
        return text if re.fullmatch(r"[\w.%]+|P\([^()]*\)", text := text.strip()) else f"({text})"

    rules = {
        r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}": lambda found: f"({group(found[1])}/{group(found[2])})",
        r"\\(?:text|math|operatorname)[a-z]*\{([^{}]*)\}": lambda found: found[1],
        r"([_^])\{([^{}]*)\}": lambda found: found[1] + group(found[2]),
        r"(?<![a-zA-Z}\\_^])\{([^{}]*)\}(?!\s*\{)": lambda found: found[1],
    }
    source = re.sub(r"\\(left|right)\b|\\!", "", re.sub(r"\\[,;: ]|\\q?quad", " ", source))
    source = re.sub(r"\\[a-zA-Z]+", lambda found: CHARACTERS.get(found[0], found[0]), source)
    source, before = re.sub(r"\\([%$&#]|(?:Pr|ln|log|exp|max|min|arg)(?![a-zA-Z]))", r"\1", source), None
    while source != before:
        before = source
        for pattern, rule in rules.items():
            source = re.sub(pattern, rule, source)
    source = re.sub(r"(^|[=≈+] *)\(([\w.%]+/[\w.%]+)\)(?= *(?:$|[=≈+]))", r"\1\2", source)
    return " ".join(re.sub(r"\\([_{}])", r"\1", source).split())
