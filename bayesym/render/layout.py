"""Fitting formulas, text and tables into a width. Lengths are in ems, estimated from Latin Modern."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf
from typing import TypeVar

from bayesym import document as doc
from bayesym.maths import RELATIONS, Brackets, Digits, Letter, Math, Over, Root, Row, Script, Sign, Stack, Word
from bayesym.render.inlines import cells, inlines
from bayesym.render.plain import plain
from bayesym.render.rows import is_spaced, is_tall, is_unary, items, slashed, whole

T = TypeVar("T", bound=doc.Text)

REASONS = 0.3
"""The least share of the line that reasons take."""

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
    continues: bool = False
    """Whether it belongs to the same equation as the line above."""
    end: float = 0
    """How far across the display it reaches."""
    share: float = REASONS
    """The share of the line, at the right, that its reason takes."""

    def is_crowded(self, room: float) -> bool:
        """Whether the reason has to go beneath."""
        return self.end + 1.5 > room * (1 - self.share)


def runs(lines: Sequence[doc.Line], room: float) -> list[Run]:
    """The printed lines of a display. Where the left sides crowd out the right, they go on lines of their own."""
    lefts = [line.left and slashed(line.left, keep_outer=True) for line in lines]
    rights = [slashed(line.right, keep_outer=True) for line in lines]
    margin = max((width(left) for left in lefts if left), default=0)
    apart = margin > room / 2 or (margin > room / 4 and margin + max(map(width, rights)) + 2 > room)
    margin, indent = (0, 1) if apart else (margin, 0)
    result: list[Run] = []
    for line, left, right in zip(lines, lefts, rights, strict=True):
        above = broken(left, room - 2) if apart and left else []
        first, *rest = broken(right, room - margin - indent - 1.5)
        found = [Run(None, 2 * bool(number), part) for number, part in enumerate(above)]
        found.append(Run(None if apart else left, indent, Row((Sign(line.relation), first))))
        found += [Run(None, indent + 1, part) for part in rest]
        found[-1] = replace(found[-1], reason=line.reason)
        for number, run in enumerate(found):
            result.append(replace(run, end=margin + run.indent + width(run.right), continues=number > 0))
    return _with_reasons(result, room)


def _with_reasons(found: list[Run], room: float) -> list[Run]:
    """Reasons start in one column, as near to the equations as these allow. A very long one takes most of a line."""
    beside = [run for run in found if run.reason and not run.is_crowded(room)]
    shares = [share for share in (0.5, 0.4) if not any(replace(run, share=share).is_crowded(room) for run in beside)]
    share = max(shares, default=REASONS)
    return [replace(run, share=0.85 if width(run.reason) > 3 * share * room else share) for run in found]


def panels(sizes: Sequence[tuple[float, float]], room: float, gap: float) -> list[dict[int, float]]:
    """The columns of each panel of a table, with their widths, given each column's least and natural width.

    Wide columns are wrapped first. If that is not enough the table goes on beneath, with its first column repeated.
    """

    def widths(columns: list[int], cap: float) -> dict[int, float]:
        return {i: min(sizes[i][1], max(min(sizes[i][0], room / 2 - gap), cap)) for i in columns}

    def fits(columns: list[int], cap: float) -> bool:
        return sum(size + gap for size in widths(columns, cap).values()) <= room

    groups = [[0]] if sizes else []
    for column in range(1, len(sizes)):
        if not fits([*groups[-1], column], 0):
            groups.append([0])
        groups[-1].append(column)
    return [widths(group, next((cap for cap in range(int(room), 0, -1) if fits(group, cap)), 0)) for group in groups]


def column_sizes(table: doc.Table) -> list[tuple[float, float]]:
    """Each column's least and natural width. A heading may wrap between its words, and a cell only if it is long."""

    def size(text: doc.Text) -> float:
        return sum(map(width, _breakable(text, inf)))

    sizes = []
    for i in range(len(table.align)):
        heading = table.header[i] if table.header else ""
        body = max((size(row[i]) for row in (*table.rows, table.total) if row), default=0)
        least = max([min(body, 11), size(heading) / 2.5, *map(width, _breakable(heading, 11))])
        sizes.append((min(least, 11) + 1, max(body, size(heading))))
    return sizes
