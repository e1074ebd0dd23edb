"""How a `naive-bayes` problem is stated, and the steps that a teacher would show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from bayesym.board import Board
from bayesym.document import Block, Paragraph, Table, Text
from bayesym.graph import Quantity
from bayesym.kinds import lecture
from bayesym.kinds.dataset import MOST_SHOWN, Dataset, is_missing
from bayesym.kinds.tally import cell_number, cell_weight
from bayesym.maths import P, Word, joined, row
from bayesym.model import Step
from bayesym.variation import typed_like

if TYPE_CHECKING:
    from bayesym.kinds.naive_bayes import NaiveBayes

MOST_COUNTS = 40
"""Beyond so many rows, the count table keeps to the query's values."""


def statement(model: NaiveBayes, board: Board, asked: Collection[Quantity]) -> Iterator[Block]:
    def cells(quantities: Sequence[Quantity]) -> list[Text]:
        return [row("?") if quantity in asked else board.given(quantity) for quantity in quantities]

    classes = model.hypotheses
    given: list[list[Text]] = [[P("v"), *cells([model.prior(c) for c in classes])]] if model.priors else []
    for a, value in dict.fromkeys(key[:2] for key in model.tables):
        name = f"{value} of {a}" if a in model.numeric else P(row(Word(a), "=", Word(value)), "v")
        given.append([name, *cells([model.tables[a, value, c] for c in classes])])
    if model.data is not None:
        yield from model.data.shown()
        yield Paragraph(list(_about_data(model, model.data)))
        if len(model.numeric) < len(model.attributes):
            yield model.smoothing_convention(board, "values of the attribute")
    if given:
        yield Table([["Class ", row("v")], *classes], given, "l" + "c" * len(classes))
    if model.numeric:
        spread = {"sample": "n − 1", "population": "n"}[model.problem.variance]
        how = [f", using the {model.problem.variance} variance (divide by ", row(spread), ")"] if model.data else []
        yield Paragraph(
            [f"Within each class, take {' and '.join(model.labels('numeric'))} to be normally distributed", how, "."]
        )
    if model.query:
        case = joined(",", [row(Word(a), "=", Word(value)) for a, value in model.query.items()])
        unknown = [a for a in model.attributes if a not in model.query]
        rest = f" Leave out what is unknown: {', '.join(unknown)}." if 0 < len(unknown) <= 6 else ""
        yield Paragraph(["The case to classify, ", row("x"), ", has ", case, ".", rest])
    if model.has_test:
        yield Paragraph("A test case counts as right only if its own class wins outright.")
        yield from model.test_data().shown("test data")


def _about_data(model: NaiveBayes, data: Dataset) -> Iterator[str]:
    yield f"The column “{data.columns[model.target]}” holds the class."
    if len(model.problem.rows) > MOST_SHOWN:
        yield f" Use only the rows {', '.join(model.problem.rows)}."
    if model.weight is not None:
        yield f" The column {data.columns[model.weight]} says how many cases each row stands for."
    counted = {a: sum((model.tally.counts[a, c] for c in model.hypotheses), Counter[str]()) for a in model.tally.values}
    if any(counts.total() < model.cases.total() for counts in counted.values()):
        yield " A missing value (?) leaves its row out of that attribute's counts only."
    for a, counts in counted.items():
        if unseen := [value for value in model.values[a] if not counts[value]]:
            yield f" {a} can also be {', '.join(unseen)}."


def outline(model: NaiveBayes, board: Board) -> Iterator[Step]:
    classes = [c for c in model.hypotheses if not model.is_empty(c)]
    yield lecture.NAIVE_BAYES
    if model.data is not None:
        yield Step.of([model.parameters(), model.joint_parameters()], [_why_independence(model, model.data)])
        yield Step("The counts", after=list(_count_table(model)))
    yield model.prior_step()
    numeric = [a for a in model.query if a in model.numeric]
    moments = [moment(a, c) for a in numeric for c in classes for moment in (model.mean, model.variance, model.sd)]
    yield Step.of([moment for moment in moments if moment.formula is not None])
    factors = [factor for c in classes for factor in model.terms(c) if factor.formula is not None]
    yield Step.of(factors, after=model.zero_counts())
    yield from model.closing_steps(board, "For this case, ", in_logs=len(model.query) > 8)


def _why_independence(model: NaiveBayes, data: Dataset) -> Paragraph:
    text: list[Text] = ["Estimating ", P("x", "v"), " directly needs a probability for every combination of values. "]
    if model.query:
        matches = _matches(model, data)
        verb = "matches" if matches == 1 else "match"
        text.append(f"Here {matches:,} of the {model.cases.total():,} cases {verb} the query in every attribute. ")
    return Paragraph([*text, "Independence leaves one small table per attribute, and these free parameters:"])


def _matches(model: NaiveBayes, data: Dataset) -> int:
    wanted = [(data.columns.index(a), a) for a in model.query]

    @cache
    def fits(column: int, a: str, cell: str) -> bool:
        if a in model.numeric and not is_missing(cell):
            return typed_like(cell_number(data, column, cell)) == model.query[a]
        return model.values[a].get(cell) == model.query[a]

    rows: Iterator[Sequence[str]] = iter(data)
    for column, a in wanted:
        rows = filter(lambda cells, column=column, a=a: fits(column, a, cells[column]), rows)  # type: ignore[misc]
    labelled = (cells for cells in rows if not is_missing(cells[model.target]))
    return sum(
        1 if model.weight is None else cell_weight(data, model.weight, cells[model.weight]) for cells in labelled
    )


def _count_table(model: NaiveBayes) -> Iterator[Block]:
    entries = [(a, value) for a, values in model.tally.values.items() for value in values]
    if len(entries) > MOST_COUNTS:
        entries = [(a, value) for a, value in model.query.items() if a not in model.numeric][:MOST_COUNTS]
    rows = [
        [f"{a} = {value}", *(f"{model.tally.counts[a, c][value]:,}" for c in model.hypotheses)] for a, value in entries
    ]
    if rows:
        totals = ["All", *(f"{model.cases[c]:,}" for c in model.hypotheses)]
        yield Table(["Value", *model.hypotheses], rows, "l" + "r" * len(model.hypotheses), totals)
