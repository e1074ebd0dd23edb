"""Lines of working as statements: a name, perhaps, and a chain of arithmetic that is said to be equal."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from bayesym import notation
from bayesym.notation import Name, NotationError, Syntax
from grader import phrases

MAX_LINES = 200


class Item(NamedTuple):
    line: int
    syntax: Syntax


class Statement(NamedTuple):
    name: str
    items: list[Item]
    in_prose: bool = False
    after_arrow: bool = False
    """The `0.198` of `... = 0.0098 => 0.198`, which may rest on lines still to come."""


def statements(text: str, symbols: Collection[str]) -> list[Statement]:
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise NotationError(f"it has more than {MAX_LINES} lines")
    found: list[Statement] = []
    for number, line in enumerate(lines, 1):
        grouped = not re.search(r"(?<![\d.])0,\d", text)
        chains, prose = phrases.split(line, symbols, thousands=grouped)
        for position, chain in enumerate(chains):
            if not position and chain[0].relation and found:  # an aligned line that starts with its relation
                name, items, in_prose, after_arrow = found.pop()
            else:
                name, items, in_prose, after_arrow = "", [], any(word[0].isalpha() for word in prose), False
            found += _split(Statement(name, items, in_prose, after_arrow), chain, number, symbols)
    return [statement for statement in found if statement.items]


def _split(statement: Statement, chain: list[phrases.Link], line: int, symbols: Collection[str]) -> Iterator[Statement]:
    for link in chain:
        syntax = link.syntax
        named = syntax.text if isinstance(syntax, Name) and syntax.text not in symbols else link.words.strip("?")
        if link.relation == "∝":
            yield statement
            statement = Statement("", [])
        elif link.relation == "⇒" and statement.items:
            carried = not named and syntax is not None and not isinstance(syntax, notation.Operation)
            yield statement._replace(name="") if carried else statement
            statement = Statement(statement.name if carried else "", [], statement.in_prose, after_arrow=carried)
        if named and not statement.name:
            statement = statement._replace(name=named, in_prose=statement.in_prose and bool(statement.items))
        elif syntax is not None:
            statement.items.append(Item(line, syntax))
    yield statement
