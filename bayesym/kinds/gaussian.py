"""A numeric attribute as a normal density within each class."""

from collections import Counter
from fractions import Fraction

from bayesym.formulas import difference, exp, negative, power, product, ratio, root, total
from bayesym.givens import constant, count
from bayesym.graph import Formula, Quantity, Sort
from bayesym.maths import Brackets, Math, Over, Script, Stack, numeral, row, sub
from bayesym.variation import typed_like

MOST_LISTED = 12
"""Up to so many values are written out in a sum."""
_SUM = Over("∑", row("i"))
_X = sub("x", "i")


def datum(number: Fraction, label: Math | None = None) -> Quantity:
    top, _, bottom = typed_like(number).partition("/")
    written = Stack(numeral(top), numeral(bottom)) if bottom else numeral(top)
    return Quantity(label or written, value=number, written=written, sort=Sort.REAL)


def _moment(numbers: Counter[Fraction], order: int) -> Fraction:
    """∑ xⁿ, in integers for as long as denominators agree."""
    sums: Counter[int] = Counter()
    for number, times in numbers.items():
        sums[number.denominator] += times * number.numerator**order
    return sum((Fraction(top, bottom**order) for bottom, top in sums.items()), Fraction())


def mean(numbers: Counter[Fraction]) -> Formula:
    """μ = ∑ x / n"""
    if numbers.total() > MOST_LISTED:
        return ratio(datum(_moment(numbers, 1), row(_SUM, _X)), count("n", numbers.total()))
    return ratio(total(*map(datum, numbers.elements())), numbers.total())


def variance(numbers: Counter[Fraction], centre: Quantity, sample: bool) -> Formula:
    """σ² = ∑ (x − μ)² / (n − 1), or over n for a population."""
    size = count("n", numbers.total())
    if numbers.total() > MOST_LISTED:
        squares = datum(_moment(numbers, 2), row(_SUM, Script(row("x"), row("i"), row("2"))))
        spread = difference(squares, product(size, power(centre, 2)))
    else:
        spread = total(*(power(difference(datum(x), centre), 2) for x in numbers.elements()))
    return ratio(spread, difference(size, 1) if sample else size)


def variance_rule(sample: bool) -> Math:
    return Stack(row(_SUM, Script(Brackets(row(_X, "− μ")), sup=row("2"))), row("n − 1" if sample else "n"))


def density(x: Quantity, centre: Quantity, sd: Quantity) -> Formula:
    """exp(−(x − μ)² / 2σ²) / (σ √(2π))"""
    exponent = negative(ratio(power(difference(x, centre), 2), product(2, power(sd, 2))))
    return product(ratio(1, product(sd, root(product(2, constant("π"))))), exp(exponent))
