"""A quantity worked out again in plain rationals: with other formulas, a student's own values, or early rounding."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import cached_property

from bayesym.graph import Evaluator, Formula, Quantity, Rewrite, evaluator, inputs, rationally, reduced
from bayesym.ratios import Ratio
from bayesym.values import Choice

Known = Mapping[Quantity, Fraction]
Hook = Callable[[Ratio], Ratio]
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

    @cached_property
    def _evaluators(self) -> list[tuple[Quantity, Evaluator]]:
        return [(x, _given(x) if formula is None else evaluator(formula, rationally)) for x, formula in self.steps]

    @cached_property
    def _moving(self) -> tuple[dict[Quantity, Ratio | Choice], list[tuple[Quantity, Evaluator]]]:
        """The values that are the key's own, and the steps that remain."""
        steps = [(step, formula) for step, formula in self.steps if formula is not None and self._moved[step]]
        fixed = {x: x.ratio for _, formula in steps for x in inputs(formula) if not self._moved[x]}
        return fixed, [(step, evaluator(formula, rationally)) for step, formula in steps]

    def run(self, known: Known | None = None, hooks: Mapping[Quantity, Hook] | None = None) -> Fraction | Choice | None:
        """The target's value, or None if it is undefined."""
        try:
            fixed, steps = self._moving if hooks is None else ({}, self._evaluators)
            passed = (
                fixed | {quantity: known[quantity].as_integer_ratio() for quantity in self.known}
                if known
                else {**fixed}
            )
            value = None
            for quantity, evaluate in steps:
                value = evaluate(passed)
                passed[quantity] = hooks[quantity](value) if hooks and quantity in hooks else value
            return (
                reduced(value)
                if value
                else known[self.target]
                if known and self.target in known
                else self.target.number
            )
        except ArithmeticError:
            return None


def _given(quantity: Quantity) -> Evaluator:
    return lambda _: quantity.ratio


def value_of(quantity: Quantity) -> Fraction | None:
    try:
        return quantity.number if isinstance(quantity.number, Fraction) else None
    except ArithmeticError:
        return None
