"""Syntax evaluated as an exact rational, with sizes checked first."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from bayesym import rationals
from bayesym.notation.syntax import Operation, Syntax, parse
from bayesym.notation.tokens import Name, NotationError, Number

MAX_BITS = 500_000
"""For all the results in one expression together: about 150,000 digits."""

OPERATIONS: dict[str, Callable[..., Fraction]] = {
    "+": lambda *terms: reduce(operator.add, terms),
    "*": lambda *factors: reduce(operator.mul, factors),
    "^": rationals.power,
    "negative": operator.neg,
    "inverse": lambda number: 1 / number,
    "exp": rationals.exp,
    "ln": rationals.log,
}
_CONSTANTS = {"π": rationals.PI, "e": rationals.exp(Fraction(1))}


class Unknown(NotationError):
    """A name with no value."""


def evaluate(syntax: Syntax, value_of: Callable[[Number | Name], Fraction | None] = lambda leaf: None) -> Fraction:
    """`value_of` gives a name its value, and may overrule a literal's."""
    spent = 0

    def spend(bits: int | Fraction) -> None:
        nonlocal spent
        spent += int(bits)
        if spent > MAX_BITS:
            raise OverflowError

    def value(node: Syntax) -> Fraction:
        if not isinstance(node, Operation):
            found = value_of(node)
            if found is None:
                found = node.value if isinstance(node, Number) else _CONSTANTS.get(node.text)
            if found is None:
                raise Unknown(f"`{node.text}` has no value here")
            return found
        operands = [value(operand) for operand in node.operands]
        spend(sum(map(rationals.size, operands)))
        if node.sign == "^":
            spend(rationals.size(operands[0]) * abs(operands[1]))
        return OPERATIONS[node.sign](*operands)

    try:
        return value(syntax)
    except ZeroDivisionError:
        raise NotationError("it divides by zero") from None
    except OverflowError:
        raise NotationError("a power in it is too large") from None
    except ArithmeticError:
        raise NotationError("it takes the root or logarithm of a number that has none") from None


def number(text: str) -> Fraction:
    """The value of an author's number or arithmetic."""
    return evaluate(parse(text))
