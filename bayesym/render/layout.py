"""Fitting formulas, text and tables into a width. Lengths are in ems, estimated from Latin Modern."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from bayesym import document as doc
from bayesym.maths import RELATIONS, Brackets, Digits, Letter, Math, Over, Root, Row, Script, Sign, Stack, Word
from bayesym.render.inlines import cells, inlines
from bayesym.render.plain import plain
from bayesym.render.rows import is_spaced, is_tall, is_unary, items, slashed, whole

T = TypeVar("T", bound=doc.Text)

BREAK = Sign("\n")
"""Parts the lines of a numerator or a denominator."""

_GLYPHS = {
    char: size
    for size, chars in {
        0.28: "il.,:;'’!|[]",
        0.34: "fj -",
        0.39: "rstI()",
        0.45: "cez",
        0.5: 'ago0123456789/?*{}"“”',
        0.56: "bdhknpquvxyJS",
        0.69: "BEFLPZ",
        0.73: "wCT",
        0.84: "m%#",
        1.03: "MW—…⋯→⇒",
    }.items()
    for char in chars
}
_SIGNS = {"/": 0.5, ",": 0.45, "|": 0.84, ":": 0.84, "¬": 0.67, "⇒": 1.56} | dict.fromkeys("+−×", 1.23)
_SEAMS = (RELATIONS, ("+", "−"), ("|",), (",",), ("×", "/", "⋯"))


def width(text: doc.Text) -> float:
    match text:
        case str():
            return sum(_GLYPHS.get(char) or (0.79 if cells(char) < 2 else 1.1) for char in text)
        case doc.Styled(style, inner):
            return {"code": 0.53 * cells(plain(inner)), "strong": 1.16 * width(inner)}.get(style, 1.04 * width(inner))
        case doc.Link():
            return width(text.text)
        case doc.Tex():
            return 1.15 * width(plain(text))
        case Letter(letter):
            return width(letter) + 0.1
        case Digits(word) | Word(word):
            return width(word)
        case Sign(sign):
            return 0.5 if sign in "()[]{}" else _SIGNS.get(sign, 1.34)
        case Row() if BREAK in text.items:
            return max(map(width, piled(text)))
        case Row():
            row = items(text)
            return sum(map(width, row)) + 0.17 * sum(map(is_spaced, row, row[1:]))
        case Stack(top, bottom):
            return max(width(top), width(bottom)) + 0.25
        case Script(base, sub, sup):
            return width(base) + 0.8 * max(width(sub or ""), width(sup or "")) + 0.05
        case Over(operator, under):
            return max(width(operator), 1.45) + 0.35 + 0.5 * width(under)
        case Root(inner):
            return width(inner) + 1
        case Brackets(inner):
            return width(inner) + (1.9 if is_tall(inner) else 0.8)
        case _:
            return sum(map(width, text))


def height(math: Math) -> float:
    """The depth of a displayed line."""
    match math:
        case Stack(top, bottom):
            count = len(piled(top)) + len(piled(bottom))
            limits = sum(is_tall(part) for part in (top, bottom))
            return (2.45 if count == 2 else 1.55 * count) + 0.2 * limits
        case Row(row):
            return max(map(height, row), default=1.2)
        case Brackets(inner) | Root(inner) | Script(inner):
            return height(inner) + 0.1
        case _:
            return 2.5 if isinstance(math, Over) else 1.2


def piled(math: Math) -> list[Row]:
    """The lines of a numerator or a denominator."""
    lines: list[list[Math]] = [[]]
    for item in items(math):
        if item == BREAK:
            lines.append([])
        else:
            lines[-1].append(item)
    return [Row(tuple(line)) for line in lines]


def packed(pieces: Iterable[T], room: float) -> list[list[T]]:
    """The pieces in order, as many to a line as fit."""
    lines: list[list[T]] = []
    used = 0.0
    for piece in pieces:
        size = width(piece)
        if not lines or used + size > room:
            lines.append([])
            used = 0
        lines[-1].append(piece)
        used += size
    return lines


def words(text: str, room: float) -> list[str]:
    """Text cut after its spaces, and within any word that is wider than the room."""
    return ["".join(part) for word in re.findall(r"[^ ]+ *| +", text) for part in packed(word, room)]


def wrapped(text: str, room: float) -> list[str]:
    return ["".join(line) for line in packed(words(text, room), room)] or [""]


def terms(math: Math, room: float) -> list[Row]:
    """A formula cut into pieces that each fit the room, at its loosest signs first."""
    if width(math) <= room:
        return [Row(tuple(items(math)))]
    return _cut(_opened(math, max(room - 2.5, 2)), room)


def _cut(row: list[Math], room: float) -> list[Row]:
    if len(row) == 1 or width(Row(tuple(row))) <= room:
        return [Row(tuple(row))]
    for seam in _SEAMS:
        found = [i for i, item in enumerate(row) if isinstance(item, Sign) and item.text in seam]
        places = [i + (seam == (",",)) for i in found if not is_unary(row, i)]
        if places := [i for i in places if 0 < i < len(row)]:
            break
    else:
        pairs = enumerate(pairwise(row), 1)
        places = [i for i, pair in pairs if is_spaced(*pair)] or list(range(1, len(row)))
    return [term for a, b in pairwise([0, *places, len(row)]) for term in _cut(row[a:b], room)]


def _opened(math: Math, room: float) -> list[Math]:
    """The items of a formula, with any that is wider than the room rewritten as a run of narrower ones."""
    if width(math) <= room:
        return items(math)
    match math:
        case Row():
            row = items(math)
            return [part for item in row for part in _opened(_alone(item, room) if row[1:] else item, room)]
        case Stack():
            return [pile] if (pile := _pile(math, room)) else _opened(slashed(math), room)
        case Brackets(inner, pair):
            return [Sign(pair[0]), *_opened(inner, room), Sign(pair[1])]
        case Root(inner):
            return _opened(Script(Brackets(inner), sup=Digits("1/2")), room)
        case Script(base, sub, sup) if width(math) - width(base) < room / 2:
            *start, last = _opened(base, max(room - width(math) + width(base), min(room, 3)))
            return [*start, Script(last, sub, sup)]
        case Script(base, sub, sup):
            below = [Brackets(sub, "[]")] if sub else []
            return _opened(Row((base, *below, *((Word("^"), whole(sup)) if sup else ()))), room)
        case Over(operator, under):
            return _opened(Row((Word(operator), Brackets(under, "[]"))), room)
        case Word(text) | Digits(text):
            return [replace(math, text=line) for line in wrapped(text, room)]
        case _:
            return [math]


def _alone(item: Math, room: float) -> Math:
    """A fraction that must be slashed keeps apart from its neighbours."""
    return Brackets(item) if isinstance(item, Stack) and width(item) > room and not _pile(item, room) else item


def _pile(fraction: Stack, room: float) -> Stack | None:
    """The fraction with its top and bottom broken into lines, if a few will do."""
    top, bottom = (broken(part, room - 0.5) for part in (fraction.top, fraction.bottom))
    if len(top) + len(bottom) > 6:
        return None
    return Stack(*(Row(tuple(part for line in lines for part in (BREAK, line))[1:]) for lines in (top, bottom)))


def broken(math: Math, room: float) -> list[Row]:
    """The lines of a formula."""
    return [Row(tuple(line)) for line in packed(terms(math, room - 0.5), room - 0.5)]


def flowed(text: doc.Text, room: float) -> list[list[doc.Text]]:
    """The lines that running text fills."""
    return packed(_breakable(text, room), room)


def _breakable(text: doc.Text, room: float) -> Iterator[doc.Text]:
    for inline in inlines(text):
        match inline:
            case str():
                yield from words(inline, room)
            case doc.Styled() | doc.Link():
                yield from (replace(inline, text=part) for part in _breakable(inline.text, room))
            case doc.Tex():
                yield inline
            case _:
                yield from terms(slashed(inline), room)


@dataclass(frozen=True)
class Run:
    """One printed line of a display: `left` ends at the margin, and `right` starts `indent` ems after it."""

    left: Math | None
    indent: int
    right: Row
    reason: doc.Text = ""
    end: float = 0
    """How far across the display it reaches."""


def runs(lines: Sequence[doc.Line], room: float) -> list[list[Run]]:
    """The printed lines of each equation. Where the left sides crowd out the right, they go on lines of their own."""
    lefts = [line.left and slashed(line.left, keep_outer=True) for line in lines]
    rights = [slashed(line.right, keep_outer=True) for line in lines]
    margin = max((width(left) for left in lefts if left), default=0)
    apart = margin > room / 2 or (margin > room / 4 and margin + max(map(width, rights)) + 2 > room)
    margin, indent = (0, 1) if apart else (margin, 0)
    equations = []
    for line, left, right in zip(lines, lefts, rights, strict=True):
        above = broken(left, room - 2) if apart and left else []
        first, *rest = broken(right, room - margin - indent - 1.5)
        found = [Run(None, 2 * bool(number), part) for number, part in enumerate(above)]
        found.append(Run(None if apart else left, indent, Row((Sign(line.relation), first))))
        found += [Run(None, indent + 1, part) for part in rest]
        found[-1] = replace(found[-1], reason=line.reason)
        equations.append([replace(run, end=margin + run.indent + width(run.right)) for run in found])
    return equations


def panels(table: doc.Table, room: float) -> list[dict[int, float | None]]:
    """The columns of each panel of a table, with the width that a column is wrapped to, if it is.

    Wide columns are wrapped first. If that is not enough the table goes on beneath, with its first column repeated.
    """
    rows = [row for row in (table.header, *table.rows, table.total) if row]
    sizes = [[sum(map(width, _breakable(cell, 1e9))) for cell in column] for column in zip(*rows, strict=True)]
    natural = [max(column) for column in sizes]

    def span(columns: Iterable[int], cap: float) -> float:
        return sum(min(natural[i], cap) + 1.4 for i in columns)

    everything = range(len(natural))
    groups = [list(everything)]
    if span(everything, 9) > room:
        groups = [[0]]
        for column in everything[1:]:
            if groups[-1][1:] and span([*groups[-1], column], room / 2.5) > room:
                groups.append([0])
            groups[-1].append(column)
    caps = [next((cap for cap in range(int(room), 3, -1) if span(group, cap) <= room), 3) for group in groups]
    return [{i: cap if natural[i] > cap else None for i in group} for group, cap in zip(groups, caps, strict=True)]
