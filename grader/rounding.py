"""When an answer is an honest rounding of a value: at the end, or on the way to it."""

from collections.abc import Iterator, Mapping
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import NamedTuple

from bayesym import rationals
from bayesym.graph import Quantity, Sort
from grader.plans import Plan
from grader.reading import Reading

CLOSE = 1_000
"""An answer within one part in this many is as good as right."""
FURTHEST = 10
"""No rounding excuses more than one part in this many."""

_INPUTS = frozenset({"prior", "factor", "density", "mean", "variance", "sd"})
_STAGES: Mapping[str, frozenset[str] | None] = {
    "the inputs": _INPUTS,
    "the products": frozenset({"joint"}),
    "the inputs and the products": _INPUTS | {"joint"},
    "the evidence": frozenset({"evidence"}),
    "every step": None,
}


class Target:
    """A value that answers are held against."""

    __slots__ = ("digits", "number")

    def __init__(self, number: Fraction) -> None:
        self.number, self.digits = number, rationals.digits(number)

    def is_near(self, answer: Reading) -> bool:
        return answer.value is not None and rationals.within(answer.value, self.number, FURTHEST)

    def rounds_to(self, answer: Reading, figures: int) -> bool:
        """By value, to `figures` or more. 0 is never a rounding of anything else."""
        return rationals.is_rounding(answer.digits, self.digits, max(answer.figures, figures))

    def nearly(self, answer: Reading, figures: int) -> str:
        """How an answer that is not a rounding is still as good as one, if it is."""
        if not self.is_near(answer) or answer.value is None:
            return ""
        if rationals.is_truncation(answer.digits, self.digits, max(answer.figures, figures)):
            return "the last digit was cut off instead of rounded"
        return "it is within 0.1%" if rationals.within(answer.value, self.number, CLOSE) else ""

    def fits(self, answer: Reading, figures: int) -> bool:
        return self.is_near(answer) and (self.rounds_to(answer, figures) or bool(self.nearly(answer, figures)))


class Habit(NamedTuple):
    """One precision, used at one stage of the working."""

    stage: str
    size: int
    unit: str
    rounding: str = ROUND_HALF_UP

    def __str__(self) -> str:
        return f"{self.stage} {'cut' if self.rounding == ROUND_DOWN else 'rounded'} to {self.size} {self.unit}"

    def touches(self, quantity: Quantity) -> bool:
        """A given typed as a decimal is copied, not rounded."""
        roles = _STAGES[self.stage]
        if quantity.sort is Sort.COUNT or (
            quantity.is_decimal and (quantity.formula is None or quantity.role in _INPUTS)
        ):
            return False
        return roles is None or quantity.role in roles

    def __call__(self, quantity: Quantity, value: Fraction) -> Fraction:
        if not value or not self.touches(quantity):
            return value
        digits = rationals.digits(value)
        figures = self.size + digits.adjusted() + 1 if self.unit == "decimal places" else self.size
        if figures < 2 and rationals.figures(digits) > figures:
            raise ArithmeticError  # too few are left for this to be an honest habit
        return Fraction(rationals.precision(min(figures, rationals.WORKING_FIGURES), self.rounding).plus(digits))

    def explains(self, answer: Reading, result: Decimal, figures: int) -> bool:
        """Whether the answer is this habit's result, to the answer's own figures."""
        figures = max(figures, answer.as_written)
        cut = self.rounding == ROUND_DOWN and rationals.is_truncation(answer.digits, result, figures)
        return cut or rationals.is_rounding(answer.digits, result, figures)


def _habits(plan: Plan) -> Iterator[Habit]:
    for stage in _STAGES:
        touched = [step for step, _ in plan.steps if step is not plan.target and Habit(stage, 0, "").touches(step)]
        sizes = [rationals.digits(x).adjusted() for step in touched if isinstance(x := _number(step), Fraction) and x]
        if sizes:
            yield from (Habit(stage, n, "significant figures") for n in (2, 3, 4))
            yield from (Habit(stage, n, "decimal places") for n in range(max(1, -1 - min(sizes)), 4 - min(sizes)))
            yield from (Habit(stage, n, "significant figures", ROUND_DOWN) for n in (3, 4))


def _number(quantity: Quantity) -> object:
    try:
        return quantity.number
    except ArithmeticError:
        return None


def early_roundings(plan: Plan, known: Mapping[Quantity, Fraction] | None = None) -> list[tuple[Habit, Decimal]]:
    """What the right method gives under each habit."""
    found: dict[tuple[Fraction, str], tuple[Habit, Decimal]] = {}
    for habit in _habits(plan):
        if isinstance(result := plan.run(known, habit), Fraction):
            found.setdefault((result, habit.rounding), (habit, rationals.digits(result)))
    return list(found.values())
