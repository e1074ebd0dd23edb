"""The quantities that working towards a key may pass through, found by their values."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from bayesym import rationals
from bayesym.graph import Quantity, Rewrite, ancestry
from bayesym.model import Model
from grader.follow_through import formulas_for
from grader.plans import value_of

_ROUND_NUMBERS = [Fraction(10**n) for n in range(2, 7)]
_INPUT_ROLES = ("prior", "factor", "density", "mean", "variance", "sd")
CONSTANTS = [
    rationals.PI,
    2 * rationals.PI,
    rationals.power(2 * rationals.PI, Fraction(1, 2)),
    rationals.exp(Fraction(1)),
]


class Milestone(NamedTuple):
    """A quantity or, with a scale, its count in a crowd: 98 of 10,000."""

    quantity: Quantity
    value: Fraction
    scale: Fraction = Fraction(1)

    @property
    def is_input(self) -> bool:
        """Whether a student would copy or count it, and not derive it."""
        return self.quantity.formula is None or self.quantity.stated or self.quantity.role in _INPUT_ROLES


def fingerprint(value: Fraction) -> Decimal:
    """The same for equal values, even where an irrational was carried to limited figures."""
    return rationals.precision(rationals.EQUAL_FIGURES).plus(rationals.digits(value))


def is_step(quantity: Quantity) -> bool:
    return quantity.formula is not None and not quantity.stated


class Milestones:
    def __init__(self, key: Quantity, earlier: Sequence[Model]) -> None:
        self.key, self.earlier = key, earlier
        self.routes: list[Rewrite] = [{key: formula} for formula in formulas_for(key, earlier)]
        on_routes = [step for route in self.routes for step in ancestry([key], route)]
        nearby = (
            step
            for quantity in dict.fromkeys(on_routes)
            if quantity.role == key.role and quantity != key
            for formula in formulas_for(quantity, earlier)
            for step in ancestry([quantity], {quantity: formula})
        )
        quantities = sorted(dict.fromkeys([*on_routes, *nearby]), key=is_step)
        self.plain = [Milestone(x, value) for x in quantities if (value := value_of(x)) is not None]

    def scaled(self, crowds: Iterable[Fraction]) -> Iterator[Milestone]:
        """Every milestone, and then its count in each crowd."""
        yield from self.plain
        for scale in dict.fromkeys([*crowds, *_ROUND_NUMBERS]):
            counted = (x for x in self.plain if x.quantity.role in ("prior", "joint", "evidence"))
            yield from (Milestone(x.quantity, x.value * scale, scale) for x in counted)

    def share(self, right: Iterable[Quantity], wrong: Iterable[Quantity]) -> Fraction:
        """The share of steps that are right, on the furthest route. A step vouches for those before it."""
        shares, reached, missed = [Fraction(0)], list(right), set(wrong)
        for route in self.routes:
            steps = {step for step in ancestry([self.key], route) if is_step(step)}
            done = set(ancestry([step for step in reached if step in steps], route)) - missed - {self.key}
            shares.append(Fraction(len(done & steps), len(steps) or 1))
        return max(shares)
