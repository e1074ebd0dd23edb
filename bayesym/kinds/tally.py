"""The counts behind Naive Bayes, made in one streaming pass over the data."""

import decimal
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import chain, compress, filterfalse, islice
from operator import iadd, itemgetter

from bayesym.errors import InputError
from bayesym.kinds.dataset import Dataset, as_number, categories, is_missing
from bayesym.kinds.gaussian import Sample
from bayesym.labels import Labels, fold

CHUNK = 1_024
_EXACT = decimal.Context(200, Emin=-999, Emax=999, traps=[decimal.Inexact, decimal.InvalidOperation])
Declared = tuple[tuple[str, tuple[str, ...]], ...]
_Group = tuple[str, str]
"""The class and the count of a row, as typed."""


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
    samples: Mapping[tuple[str, str], Sample]
    """The same for numeric attributes."""
    near_query: Counter[tuple[str, ...]]
    """The rows that look like the query, as their class, their count and their cells in the query's columns."""


def _sample(dataset: Dataset, column: int, cells: Sequence[str]) -> Sample:
    """Plain decimals are summed as such, which is exact and many times quicker than fractions."""
    try:
        with decimal.localcontext(_EXACT) as exact:
            return Sample.of(list(map(exact.create_decimal, filterfalse({"", "?"}.__contains__, cells))))
    except (ArithmeticError, ValueError):
        return Sample.of([dataset.number(column, cell) for cell in cells if not is_missing(cell)])


def _like(value: str, is_numeric: bool) -> Callable[[str], bool]:
    meaning = as_number if is_numeric else fold
    return lru_cache(maxsize=2**12)(lambda cell: meaning(cell) == meaning(value))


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
    query: tuple[tuple[int, str], ...],
) -> Tally:
    """Cells are counted as typed, which is quick, and only their distinct spellings are then interpreted."""
    measured = [column for column in attributes if dataset.columns[column] in numeric]
    counted = [target, *(column for column in attributes if dataset.columns[column] not in numeric)]
    typed: dict[_Group, dict[int, Counter[str]]] = defaultdict(lambda: {column: Counter() for column in counted})
    summed: dict[tuple[_Group, int], Sample] = defaultdict(Sample)
    width = len(dataset.columns)
    first: list[Sequence[str]] = []
    near_query: Counter[tuple[str, ...]] = Counter()
    sieves = [(column, _like(value, column in measured)) for column, value in query]
    for chunk in _chunks(dataset):
        first = first or chunk
        groups = defaultdict(list)
        for cells in chunk:
            groups[cells[target], "1" if count is None else cells[count]].append(cells)
        for group, rows in groups.items():
            near = rows if query else []
            for column, is_like in sieves:
                near = near and list(compress(near, map(is_like, map(itemgetter(column), near))))
            near_query.update((*group, *(cells[column] for column, _ in query)) for cells in near)
            flat = reduce(iadd, rows, list[str]())
            for column, counter in typed[group].items():
                counter.update(flat[column::width])
            for column in measured:
                summed[group, column] = summed[group, column].plus(_sample(dataset, column, flat[column::width]))

    def interpret(column: int) -> tuple[Labels, dict[str, str]]:
        cells = chain(map(itemgetter(column), first), *(by[column] for by in typed.values()))
        return categories(dataset, column, dict.fromkeys(cells), listed.get(dataset.columns[column]))

    listed = dict(declared)
    classes, class_of = interpret(target)
    if not class_of:
        raise InputError(f"the data have no row with a value for `{dataset.columns[target]}`.", at=(dataset.key,))
    labelled = {
        group: (class_of[group[0]], 1 if count is None else dataset.weight(count, group[1]))
        for group in typed
        if group[0] in class_of
    }
    meanings = {column: interpret(column) for column in counted[1:]}
    cases: Counter[str] = Counter()
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    samples: dict[tuple[str, str], Sample] = defaultdict(Sample)
    for group, (c, weight) in labelled.items():
        cases[c] += weight * typed[group][target].total()
        for column, (_, value_of) in meanings.items():
            for cell, times in typed[group][column].items():
                if cell in value_of:
                    counts[dataset.columns[column], c][value_of[cell]] += weight * times
        for column in measured:
            key = dataset.columns[column], c
            samples[key] = samples[key].plus(summed[group, column], weight)
    values = {dataset.columns[column]: labels for column, (labels, _) in meanings.items()}
    unlabelled = sum(by[target].total() for group, by in typed.items() if group not in labelled)
    return Tally(Labels(classes, "class"), cases, unlabelled, values, counts, samples, near_query)
