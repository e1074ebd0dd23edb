"""A quantity worked out again in plain rationals: with other formulas, a student's own values, or early rounding."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any

from bayesym.graph import Formula, Quantity, Rewrite, evaluate, inputs, rationally
from bayesym.values import Choice

Hook = Callable[[Quantity, Fraction], Fraction]
"""What a quantity passes downstream, given its value."""


class Plan:
    """The steps that lead to a target, in order. They stop at the quantities that will be `known`."""

    def __init__(self, target: Quantity, rewrite: Rewrite | None = None, known: Collection[Quantity] = ()) -> None:
        self.target = target
        self.steps: list[tuple[Quantity, Formula | None]] = []
        self.known: list[Quantity] = []
        """Those that it uses."""
        self._moved: dict[Quantity, bool] = {}
        self._visit(target, rewrite or {}, known)
        self._changing = [step for step in self.steps if self._moved[step[0]]]

    def _visit(self, quantity: Quantity, rewrite: Rewrite, known: Collection[Quantity]) -> bool:
        """Whether its value can differ from the key's."""
        if quantity not in self._moved:
            self._moved[quantity] = True
            if quantity in known:
                self.known.append(quantity)
            else:
                formula = rewrite.get(quantity, quantity.formula)
                moved = [self._visit(source, rewrite, known) for source in (() if formula is None else inputs(formula))]
                self._moved[quantity] = any(moved) or quantity in rewrite
                self.steps.append((quantity, formula))
        return self._moved[quantity]

    def run(
        self, known: Mapping[Quantity, Fraction] | None = None, hook: Hook | None = None
    ) -> Fraction | Choice | None:
        """The target's value, or None if it is undefined."""
        found: dict[Quantity, Any] = dict(known or {})

        def value_of(quantity: Quantity) -> Any:
            value = found.get(quantity)
            return quantity.number if value is None else value

        try:
            for quantity, formula in self._changing if hook is None else self.steps:
                value = quantity.number if formula is None else evaluate(formula, value_of, rationally)
                found[quantity] = value if hook is None or quantity is self.target else hook(quantity, value)
            return value_of(self.target)
        except ArithmeticError:
            return None
