"""Statements checked in turn: against the problem, and against the lines before them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from bayesym import InputError, names, notation, rationals, values
from bayesym.graph import Quantity
from bayesym.notation import NotationError, Operation, Syntax
from bayesym.render.plain import plain
from grader.follow_through import Own, is_possible, routes
from grader.marks import LineNote
from grader.plans import value_of
from grader.reading import Reading, bare
from grader.rounding import Target
from grader.scheme import Mistaken, Scheme
from grader.working.lines import Item, Statement
from grader.working.milestones import Milestone, Milestones, is_step
from grader.working.tracing import Operand, Result, Tracer, is_name, operands

VALUE, SLIP, METHOD = "wrong value", "arithmetic slip", "wrong method"
_THE_ANSWER = re.compile(r"(?i)(?:.* )?(?:answer|ans|result)(?: is)?")


class Attempt(NamedTuple):
    """A statement that offers the answer. `how` is `method`, `stated` or `wrong`."""

    line: int
    reading: Reading
    how: str
    mistaken: Sequence[Mistaken] = ()


class Checker:
    def __init__(
        self, scheme: Scheme, milestones: Milestones, found: Sequence[Statement], own: Mapping[Quantity, Own]
    ) -> None:
        self.scheme, self.milestones, self.key = scheme, milestones, scheme.key
        numbers = (leaf for statement in found for item in statement.items for leaf in notation.leaves(item.syntax))
        crowds = {x.value for x in numbers if isinstance(x, notation.Number) and x.text.isdecimal() and x.value >= 20}
        self.tracer = Tracer(
            list(milestones.scaled(sorted(crowds, reverse=True)[:3])),
            {symbol: values.trial_value(symbol) for symbol in scheme.reader.symbols},
        )
        self.errors: list[LineNote] = []
        self.attempts: list[Attempt] = []
        self.right: list[Quantity] = []
        self.wrong: list[Quantity] = []
        self.values: dict[Quantity, Fraction] = {}
        """The student's own, for each quantity that they reached."""
        self.unnamed: set[Fraction] = set()
        """Numbers that stand by themselves, and that no step accounts for."""
        self.borrowed: list[Result] = []
        self.used: list[Result] = []
        for quantity, value in own.items():
            if not value.is_right and quantity != self.key and (true := value_of(quantity)) is not None:
                self.borrowed.append(Result(value.written, value.meant, true, Milestone(quantity, true)))
                self.values[quantity] = value.written
        self.tracer.results += self.borrowed
        for statement in sorted(found, key=lambda statement: statement.after_arrow):
            self._check(statement.name, statement.items, statement.in_prose)

    def _named(self, name: str) -> Quantity | None:
        """The quantity that a left side names, if it is not just the student's own name for something."""
        if _THE_ANSWER.fullmatch(name):
            return self.key
        try:
            quantity = names.find(self.key.model or self.scheme.question.model, name) if name else None
        except InputError:
            return None
        return quantity if quantity is not None and value_of(quantity) is not None else None

    def _traced(self, items: Sequence[Item]) -> list[Item]:
        """The items that have a value. A formula in names is passed over if its numbers are then put in."""
        numeric = [item for item in items if not is_name(item.syntax) and bare(item.syntax) is None]
        traced = []
        for line, syntax in items[items.index(numeric[0]) :] if numeric and not self.scheme.is_formula else items:
            try:
                traced.append(Item(line, self.tracer.trace(syntax, line)))
            except NotationError:
                continue
        return [item for item in traced if self.tracer.value(item.syntax) is not None]

    def _check(self, name: str, typed: Sequence[Item], in_prose: bool) -> None:
        items, tracer = self._traced(typed), self.tracer
        if not items:
            return None
        if _is_single(items[0].syntax) and len(items) > 1 and not _is_single(items[-1].syntax):
            items = [*items[1:], items[0]] if tracer.follows(items[-1].syntax, items[0].syntax) else items
        slips: list[LineNote] = []
        for position, (before, after) in enumerate(pairwise(items), 1):
            if not tracer.follows(before.syntax, after.syntax):
                if self._runs_on(before.syntax, after.syntax) or (in_prose and _is_single(before.syntax)):
                    start = [] if _is_single(before.syntax) else [Item(after.line, operands(after.syntax)[0])]
                    self._conclude("", [*items[:position], *start], slips, in_prose)
                    return self._check(name, typed[len(typed) - len(items) + position :], in_prose)
                right = rationals.spell(tracer.value(before.syntax) or Fraction(), 4)
                detail = "the two sides are not equal" if self.scheme.is_formula else f"the arithmetic comes to {right}"
                slips.append(LineNote(after.line, SLIP, detail))
        return self._conclude(name, items, slips, in_prose)

    def _runs_on(self, before: Syntax, after: Syntax) -> bool:
        """As in `0.01 × 0.98 = 0.0098 / 0.0494 = 0.198`, where the second = starts a new calculation."""
        return not _is_single(after) and self.tracer.follows(before, operands(after)[0])

    def _conclude(self, name: str, items: Sequence[Item], slips: list[LineNote], in_prose: bool) -> None:
        tracer, (line, first), last = self.tracer, items[0], items[-1].syntax
        written = tracer.value(last) or Fraction()
        carried = written if slips else tracer.carried(first)
        result = Result(written, written if carried is None else carried, written)
        named, reading = self._named(name), Reading.of(written, last)
        if not (in_prose and _is_single(first)):
            self.used += [result for x in operands(first) if x.source for result in (x.source, *x.source.parts)]
        faults = len(self.errors)
        self.errors += slips
        if _is_single(first):
            self._stated(named, operands(first)[0], Reading.of(tracer.value(first) or written, first), result, reading)
        else:
            self._worked(named, line, tracer.opened(first), result, reading)
        if (
            _is_single(first)
            and not name
            and not in_prose
            and not (
                result.milestone
                and is_step(result.milestone.quantity)
                and result.milestone.quantity.role != self.key.role
            )
        ):
            self.unnamed.add(written)
        if result.milestone is not None and not (in_prose and _is_single(first) and operands(first)[0].source):
            quantity = result.milestone.quantity
            if len(self.errors) > faults or result.doubts:
                self.wrong.append(quantity)
            elif not (_is_single(first) and quantity.role in (self.key.role, "odds")):  # a bare rival answer is no step
                self.right.append(quantity)
            self.values[quantity] = written / result.milestone.scale
        if not (in_prose and _is_single(first)) or result.milestone is not None:
            tracer.results.append(result)
        if name:
            tracer.named[name] = result

    def _stated(
        self, named: Quantity | None, number: Operand, value: Reading, result: Result, reading: Reading
    ) -> None:
        """A number with no arithmetic."""
        result.meant = number.meanings[0]
        reached = [x for meaning in number.meanings for x in self.tracer.reached(meaning)]
        if named is None:
            is_sure = number.source or number.figures > 2 or self.tracer.reached(number.value)
            result.milestone = number.milestone if is_sure else None
            result.working = None if result.milestone or number.source else number
            named = self.key if any(x.quantity == self.key for x in reached) or self._follows(self.key, value) else None
            if named is None:
                return
        true = value_of(named) or Fraction()
        milestone = next((x for x in reached if x.quantity == named), None)
        sound = milestone is not None or self._follows(named, value) or self._is_right(named, value)
        result.milestone = milestone or Milestone(named, true)
        result.meant = result.milestone.value
        if named == self.key:
            mistaken = [] if sound else self.scheme.fitting(value)
            counted = "/" in number.text and named.role in ("prior", "factor", "mle", "accuracy")
            self.attempts.append(
                Attempt(number.line, reading, "wrong" if not sound else "method" if counted else "stated", mistaken)
            )
        elif not sound:
            self.errors.append(LineNote(number.line, VALUE, f"{plain(named.label)} is not {number.text}"))

    def _is_right(self, quantity: Quantity, value: Reading) -> bool:
        if quantity == self.key:
            return bool(self.scheme.closeness(value)[0])
        return not self.scheme.is_formula and Target(value_of(quantity) or Fraction()).fits(value, 2)

    def _follows(self, quantity: Quantity, value: Reading) -> bool:
        """Whether a number is right, given the student's own earlier values."""
        known = {x: number for x, number in self.values.items() if x != quantity and is_possible(x, number)}
        results = (plan.run(known) for plan in routes(quantity, known, known, self.milestones.earlier)) if known else ()
        return any(isinstance(x, Fraction) and 0 != x != 1 and Target(x).fits(value, 2) for x in results)

    def _worked(self, named: Quantity | None, line: int, syntax: Syntax, result: Result, reading: Reading) -> None:
        """Arithmetic: what does it work out, once its numbers are taken for what they stand for?"""
        tracer = self.tracer
        meanings = [tracer.value(syntax, meant) for meant in tracer.readings(syntax)]
        reached = [
            x
            for meaning in meanings
            for x in tracer.reached(meaning)
            if is_step(x.quantity) or x.scale > 1 or x.is_input
        ]
        if self.scheme.target and any(x and x / 100 == self.scheme.target.number for x in meanings):
            reached.append(Milestone(self.key, self.scheme.target.number))
        result.meant = meanings[0] or result.written
        self.right += self._within(syntax)
        milestone = self._preferred(reached, named)
        mistaken = self.scheme.fitting(Reading.of(result.meant)) if named in (None, self.key) else []
        mistaken = [x for x in mistaken if x.target and rationals.equal(x.target.number, result.meant)]
        if (milestone is None or named not in (None, milestone.quantity)) and not mistaken:
            milestone = self._repaired(named, syntax, result) or milestone
        if (
            milestone is None
            and named is not None
            and not mistaken
            and self._is_right(named, Reading.of(result.carried))
        ):
            milestone, syntax = Milestone(named, value_of(named) or Fraction()), operands(syntax)[0]
        if milestone is not None and milestone.quantity == self.key:
            self.errors += result.doubts
            self.attempts.append(Attempt(line, reading, "method" if self._shows_method(syntax) else "stated"))
        elif named == self.key or (mistaken and milestone is None):
            self.attempts.append(Attempt(line, reading, "wrong", mistaken))
        elif named is not None and milestone is None:
            self.errors.append(LineNote(line, METHOD, f"this is not how {plain(named.label)} is worked out"))
            milestone = Milestone(named, value_of(named) or Fraction())
        if milestone is None:
            result.working = syntax
        else:
            result.milestone, result.meant = milestone, milestone.value
            self.errors += result.doubts * (named is not None)

    def _shows_method(self, syntax: Syntax) -> bool:
        """Arithmetic that only dresses up the answer, as 1 − 0.802 does, shows none."""
        listed = operands(syntax)
        if any(x.milestone and x.milestone.quantity.role == self.key.role != "number" and not x.source for x in listed):
            return False
        numbers = [x for x in listed if x.text not in self.scheme.reader.symbols]
        traced = [x for x in numbers if x.is_traced and (x.source or not x.milestone or x.milestone.scale == 1)]
        return len(listed) > 1 and bool(traced if self.scheme.is_formula else any(x.is_traced for x in numbers))

    def _preferred(self, reached: Sequence[Milestone], named: Quantity | None) -> Milestone | None:
        """Among quantities of equal value: the one named, the key, a step, and one not yet reached."""

        def rank(milestone: Milestone) -> tuple[bool, ...]:
            quantity = milestone.quantity
            return quantity == named, quantity == self.key, is_step(quantity), quantity not in self.values

        return max(reached, key=rank, default=None)

    def _repaired(self, named: Quantity | None, syntax: Syntax, result: Result) -> Milestone | None:
        """The step that the line would be, but for a wrong value or two."""
        found = []
        for value, swaps in self.tracer.repairs(syntax):
            for milestone in self.tracer.reached(value):
                if milestone.quantity == named or (named is None and not milestone.is_input):
                    found.append((milestone, swaps))
            if found and (named is not None or found[-1][0].quantity not in self.values):
                break
        if not found:
            return None
        milestone, swaps = found[-1]
        result.doubts = [LineNote(x.line, VALUE, self._swap(x, value)) for x, value in swaps]
        return milestone

    def _swap(self, operand: Operand, value: Fraction) -> str:
        meant = next((plain(x.quantity.label) for x in self.tracer.reached(value) if x.scale == 1), "another number")
        return f"{operand.text} stands where {meant} belongs"

    def _within(self, syntax: Syntax) -> Iterator[Quantity]:
        """The steps that are worked out inside a longer line."""
        if isinstance(syntax, Operation):
            parts = list(syntax.operands)
            runs = [Operation("*", tuple(parts[:n])) for n in range(2, len(parts))] if syntax.sign == "*" else []
            for part in (*parts, *runs[-2:]):
                if isinstance(part, Operation) or (isinstance(part, Operand) and "/" in part.text):
                    value = self.tracer.value(part, next(self.tracer.readings(part)))
                    yield from (x.quantity for x in self.tracer.reached(value)[:1] if x.quantity != self.key)
            for part in parts:
                yield from self._within(part)


def _is_single(syntax: Syntax) -> bool:
    return bare(syntax) is not None
