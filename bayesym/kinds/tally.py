"""The counts behind Naive Bayes, made in one streaming pass over the data."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from bayesym import notation
from bayesym.errors import InputError
from bayesym.kinds.dataset import Dataset, categories, is_missing
from bayesym.labels import Labels

CHUNK = 2_048
Declared = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True)
class Tally:
    classes: Labels
    cases: Counter[str]
    """How many each class has."""
    unlabelled: int
    values: Mapping[str, Labels]
    """Those of each categorical attribute."""
    counts: Mapping[tuple[str, str], Counter[str]]
    """By attribute and class."""
    numbers: Mapping[tuple[str, str], Counter[Fraction]]
    """The same for numeric attributes."""


def cell_number(dataset: Dataset, column: int, cell: str) -> Fraction:
    try:
        return notation.number(cell.strip())
    except notation.NotationError as error:
        cause = f"`{cell.strip()[:40]}` in the column `{dataset.columns[column]}` is not a number: {error}."
        raise dataset.fault(cause, column, cell) from None


def cell_weight(dataset: Dataset, column: int, cell: str) -> int:
    weight = cell_number(dataset, column, cell) if not notation.has_doubtful_comma(cell) else cell.replace(",", "")
    if not str(weight).strip().isdecimal():
        raise dataset.fault(f"the count `{cell.strip()}` must be a whole number, 0 or more.", column, cell)
    return int(weight)


def _chunks(dataset: Dataset) -> Iterator[list[Sequence[str]]]:
    rows = map(itemgetter(1), dataset.numbered())
    return iter(lambda: list(islice(rows, CHUNK)), [])


@lru_cache(maxsize=8)
def tally(
    dataset: Dataset,
    target: int,
    attributes: tuple[int, ...],
    numeric: frozenset[str],
    count: int | None,
    declared: Declared,
) -> Tally:
    """Cells are counted as typed, which is quick, and only their distinct spellings are then interpreted."""
    width = range(len(dataset.columns))
    typed: dict[tuple[str, str], list[Counter[str]]] = defaultdict(lambda: [Counter() for _ in width])
    order: list[dict[str, None]] = []
    for chunk in _chunks(dataset):
        order = order or [dict.fromkeys(cells) for cells in zip(*chunk, strict=True)]
        groups = defaultdict(list)
        for cells in chunk:
            groups[cells[target], "1" if count is None else cells[count]].append(cells)
        for group, rows in groups.items():
            for counter, column in zip(typed[group], zip(*rows, strict=True), strict=True):
                counter.update(column)

    def interpret(column: int) -> tuple[Labels, dict[str, str]]:
        cells = dict.fromkeys(order[column] if order else ()) | {x: None for by in typed.values() for x in by[column]}
        return categories(dataset, column, cells, dict(declared).get(dataset.columns[column]))

    classes, class_of = interpret(target)
    if not class_of:
        raise InputError(f"the data have no row with a value for `{dataset.columns[target]}`.", at=(dataset.key,))
    weights = {group: 1 if count is None else cell_weight(dataset, count, group[1]) for group in typed}
    labelled = [(class_of[group[0]], weights[group], by) for group, by in typed.items() if group[0] in class_of]
    cases: Counter[str] = Counter()
    for c, weight, by in labelled:
        cases[c] += weight * by[target].total()
    values: dict[str, Labels] = {}
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    numbers: dict[tuple[str, str], Counter[Fraction]] = defaultdict(Counter)
    for column in attributes:
        name = dataset.columns[column]
        if name not in numeric:
            values[name], value_of = interpret(column)
        for c, weight, by in labelled:
            for cell, times in by[column].items():
                if name not in numeric and cell in value_of:
                    counts[name, c][value_of[cell]] += weight * times
                elif not is_missing(cell):
                    numbers[name, c][cell_number(dataset, column, cell)] += weight * times
    unlabelled = sum(by[target].total() for group, by in typed.items() if group[0] not in class_of)
    return Tally(Labels(classes, "class"), cases, unlabelled, values, counts, numbers)
