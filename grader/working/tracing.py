"""What each number in a line stands for, and what the line would come to if every one of them were right."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from fractions import Fraction
from itertools import chain, combinations, islice, product

from bayesym import notation, rationals
from bayesym.notation import Name, NotationError, Number, Operation, Syntax
from grader.marks import LineNote
from grader.reading import agree
from grader.working.milestones import CONSTANTS, Milestone, fingerprint

MOST_OPERANDS = 80
MOST_TRIALS = 20_000
"""Evaluations spent on one answer, in the search for wrong values."""


@dataclass(eq=False)
class Result:
    """What a statement came to: as written, before it was rounded, and with every wrong value put right."""

    written: Fraction
    carried: Fraction
    meant: Fraction
    milestone: Milestone | None = None
    working: Syntax | None = None
    """Its arithmetic, if it reached no milestone: a later line takes that in whole."""
    doubts: list[LineNote] = field(default_factory=list)
    """Errors that count only if the result is used."""
    parts: Sequence[Result] = ()
    """The results that it was put together from, if no line shows that."""


class Operand(Number):
    """A number in a line, with the true values that it may stand for, likeliest first."""

    line: int
    meanings: list[Fraction]
    source: Result | None = None
    milestone: Milestone | None = None

    @property
    def is_traced(self) -> bool:
        return self.source is not None or self.milestone is not None or self.meanings[0] != self.value


def operands(syntax: Syntax) -> list[Operand]:
    return [leaf for leaf in notation.leaves(syntax) if isinstance(leaf, Operand)]


def is_rounding(number: Number, value: Fraction) -> bool:
    """To the figures written, which must be two or more."""
    if number.figures < 2 or not rationals.within(number.value, value, 10):
        return False
    short, full = rationals.digits(number.value), rationals.digits(value)
    return rationals.is_rounding(short, full, number.figures) or rationals.is_truncation(short, full, number.figures)


class Tracer:
    def __init__(self, milestones: Sequence[Milestone], constants: Mapping[str, Fraction]) -> None:
        self.milestones, self.constants, self.trials = milestones, constants, 0
        self.by_value: dict[object, list[Milestone]] = {}
        for milestone in milestones:
            self.by_value.setdefault(fingerprint(milestone.value), []).append(milestone)
        self.results: list[Result] = []
        self.named: dict[str, Result] = {}

    def reached(self, value: Fraction | None) -> list[Milestone]:
        return [] if value is None else self.by_value.get(fingerprint(value), [])

    def trace(self, syntax: Syntax, line: int) -> Syntax:
        """The same arithmetic, over operands. Raises `Unknown` for a name that no line has given a value."""
        if isinstance(syntax, Operation):
            parts = self._with_fractions(syntax.operands) if syntax.sign == "*" else syntax.operands
            traced = tuple(self.trace(part, line) for part in parts)
            return (
                traced[0] if len(traced) < len(syntax.operands) and len(traced) == 1 else Operation(syntax.sign, traced)
            )
        if isinstance(syntax, Number):
            return self._operand(syntax, line)
        if (result := self.named.get(syntax.text)) is not None:
            return self._from(result, Number(result.carried, rationals.spell(result.written)), line)
        value = notation.evaluate(syntax, lambda name: self.constants.get(name.text))
        return self._operand(Number(value, syntax.text), line)

    def _with_fractions(self, factors: Sequence[Syntax]) -> list[Syntax]:
        """3/9 is one operand, unless the 3 or the 9 is an earlier result."""
        merged: list[Syntax] = []
        for factor in factors:
            top = merged[-1] if merged else None
            bottom = factor.operands[0] if isinstance(factor, Operation) and factor.sign == "inverse" else None
            if isinstance(top, Number) and isinstance(bottom, Number) and (top.text + bottom.text).isdecimal():
                earlier = any(
                    result.written in (top.value, bottom.value) and result.written > 1 for result in self.results
                )
                if bottom.value and not earlier:
                    merged[-1] = Number(top.value / bottom.value, f"{top.text}/{bottom.text}")
                    continue
            merged.append(factor)
        return merged

    def _operand(self, number: Number, line: int) -> Syntax:
        exact = [result for result in reversed(self.results) if result.written == number.value]
        true = self.reached(number.value)
        rounds = "/" not in number.text and not number.text.isidentifier()
        rounded = [result for result in reversed(self.results) if rounds and is_rounding(number, result.carried)]
        near = [milestone for milestone in self.milestones if rounds and is_rounding(number, milestone.value)]
        others = [x.value for x in (*true, *near)] + [x for x in CONSTANTS if rounds and is_rounding(number, x)]
        combined = (
            x for x in self._combined() if x.written == number.value or (rounds and is_rounding(number, x.written))
        )
        if source := next(iter(exact or ([] if true else rounded or combined)), None):
            operand, others = self._from(source, number, line), [source.meant, *(x.meant for x in exact), *others]
        else:
            operand = Operand(*number)
            operand.line, operand.milestone = line, next(iter(true or near), None)
        operand.meanings = list(dict.fromkeys([*others, number.value]))[:3]
        return operand

    def _combined(self) -> Iterator[Result]:
        """What a student may work out in their head: a sum of recent results, or 1 plus or minus one."""
        recent = [result for result in self.results if result.milestone and not result.milestone.is_input][-12:]
        for parts in (*combinations(recent[-5:], 2), *(recent[n:] for n in range(len(recent) - 2))):
            sums = (sum((getattr(x, form) for x in parts), Fraction()) for form in ("written", "carried", "meant"))
            yield self._result(*sums, parts=parts)
        for x, sign in product(self.results[-5:], (1, -1)):
            yield self._result(1 + sign * x.written, 1 + sign * x.carried, 1 + sign * x.meant, parts=[x])

    def _result(self, *forms: Fraction, parts: Sequence[Result]) -> Result:
        written, carried, meant = forms
        doubts = [doubt for part in parts for doubt in part.doubts]
        return Result(written, carried, meant, next(iter(self.reached(meant)), None), None, doubts, parts)

    def _from(self, result: Result, number: Number, line: int) -> Operand:
        operand = Operand(*number)
        operand.line, operand.source, operand.milestone, operand.meanings = (
            line,
            result,
            result.milestone,
            [result.meant],
        )
        return operand

    def opened(self, syntax: Syntax) -> Syntax:
        """With each earlier result that reached no milestone replaced by its own arithmetic."""
        if isinstance(syntax, Operation):
            return Operation(syntax.sign, tuple(map(self.opened, syntax.operands)))
        working = syntax.source.working if isinstance(syntax, Operand) and syntax.source else None
        return syntax if working is None or len(operands(working)) > MOST_OPERANDS // 2 else working

    def value(self, syntax: Syntax, values: Mapping[int, Fraction] | None = None) -> Fraction | None:
        """As written, or with some operands (by their `id`) replaced."""
        self.trials += 1
        try:
            return notation.evaluate(syntax, lambda leaf: (values or {}).get(id(leaf)))
        except NotationError:
            return None

    def carried(self, syntax: Syntax) -> Fraction | None:
        """With the digits that a calculator would have kept."""
        kept = {id(x): x.source.carried if x.source else x.meanings[0] for x in operands(syntax)}
        return self.value(syntax, kept)

    def readings(self, syntax: Syntax) -> Iterator[dict[int, Fraction]]:
        """Each way that the operands may be meant."""
        listed = operands(syntax)
        meanings = {x.text: x.meanings for x in listed}
        for chosen in islice(product(*meanings.values()), 32):
            meant = dict(zip(meanings, chosen, strict=True))
            yield {id(x): meant[x.text] if len(x.meanings) > 1 else x.meanings[0] for x in listed}

    def repairs(self, syntax: Syntax) -> Iterator[tuple[Fraction | None, list[tuple[Operand, Fraction]]]]:
        """What the line comes to with one of its numbers, or two untraced ones, replaced by what was likely meant."""
        listed, usual = operands(syntax), next(self.readings(syntax))
        if len(listed) > MOST_OPERANDS or not any(x.is_traced for x in listed):
            return
        alike = {x.text: [other for other in listed if other.text == x.text] for x in listed}
        groups = [*alike.values(), *([x] for x in listed if len(alike[x.text]) > 1)]
        groups.sort(key=lambda group: group[0].is_traced)
        strays = [group for group in alike.values() if not group[0].is_traced]
        pairs = combinations(strays, 2) if len(strays) <= 3 else ()
        for faulty in chain(((group,) for group in groups), pairs):
            for values in product(*(self._mistaken_for(group[0]) for group in faulty)):
                if self.trials > MOST_TRIALS:
                    return
                swaps = {id(x): value for group, value in zip(faulty, values, strict=True) for x in group}
                yield (
                    self.value(syntax, usual | swaps),
                    [(group[0], x) for group, x in zip(faulty, values, strict=True)],
                )

    def _mistaken_for(self, operand: Operand) -> list[Fraction]:
        """The values that it could stand in for. A derived value in the wrong place is a wrong method."""
        inputs = [x for x in self.milestones if x.is_input and (x.scale == 1 or operand.value > 1)]
        miscopied = [x.meant for x in self.results if _is_miscopy(operand.value, x.written)]
        miscopied += [x.value for x in self.milestones if x.scale == 1 and _is_miscopy(operand.value, x.value)]
        if not operand.is_traced:
            found = [*miscopied, *(x.value for x in inputs)]
        elif operand.milestone is not None and operand.milestone.is_input:
            found = [x.value for x in inputs if x.quantity.role == operand.milestone.quantity.role]
        else:
            found = [x.value for x in inputs if x.value in miscopied and operand.source is None]
        return [value for value in dict.fromkeys(found) if value != operand.meanings[0]]

    def follows(self, before: Syntax, after: Syntax) -> bool:
        """Whether one item of a chain is equal to the next, allowing for rounding."""
        values = [x for x in (self.value(before), self.carried(before)) if x is not None]
        value = self.value(after)
        if value is None or not values:
            return value is None and not values
        if isinstance(after, Operand) and "/" not in after.text:
            figures = max(after.figures, 1)
            scales = (1, Fraction(1, 100)) if after.text.endswith("%") else (1,)
            return any(
                rationals.within(value, x * scale, 1_000) or (agree(value, x * scale, figures) and bool(value))
                for x in values
                for scale in scales
            )
        slack = sum((_last_place(x) for x in operands(after)), Fraction(0))
        return self.carried(after) in values or any(abs(value - x) <= slack * abs(x) for x in values)


def _last_place(number: Number) -> Fraction:
    """How far off, as a share of itself, a rounded decimal may be."""
    if "." not in number.text or number.figures < 2:
        return Fraction(0)
    unit = Fraction(10) ** (rationals.digits(number.value).adjusted() - number.figures + 1)
    return unit / abs(number.value) / (2 if number.figures == 2 else 1)


def _is_miscopy(written: Fraction, right: Fraction) -> bool:
    """A misplaced point, swapped digits, or one digit off."""
    a, b = (rationals.precision(4).normalize(rationals.digits(x)) for x in (written, right))
    first, second = ("".join(map(str, x.as_tuple().digits)) for x in (a, b))
    if first == second or a.adjusted() != b.adjusted():
        return first == second and a != b
    same = sum(block.size for block in SequenceMatcher(None, first, second).get_matching_blocks())
    return sorted(first) == sorted(second) or (same >= max(len(first), len(second)) - 1 and same > 0)


def is_name(syntax: Syntax) -> bool:
    return any(isinstance(leaf, Name) for leaf in notation.leaves(syntax))
