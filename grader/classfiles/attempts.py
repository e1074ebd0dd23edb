"""When each attempt was made, and which of a student's attempts counts."""

import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from typing import Literal, NamedTuple

from grader.roster import agree, identity
from grader.submission import Submission

Rule = Literal["last", "first"]

_DAY_AND_MONTH = re.compile(r"(\d\d?)([/.-])(\d\d?)\2\d\d")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


class Attempt(NamedTuple):
    submission: Submission
    source: str
    """Its file, with the line for a row of a table."""
    times: tuple[datetime, ...] = ()
    """Each way to read its time: month first and day first, unless the table settles which."""
    number: str = ""
    finished: bool = True


def read_times(cells: Sequence[str]) -> list[tuple[datetime, ...]]:
    """The readings of a column of times. One date such as 25/3/2027 settles the order for all."""
    dates = [found for cell in cells if (found := _DAY_AND_MONTH.match(cell))]
    day_first = any(int(date[1]) > 12 or date[2] == "." for date in dates)
    month_first = not dates or any(int(date[3]) > 12 for date in dates)
    orders = [day_first] if day_first != month_first else [False, True]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # an unknown zone leaves the time local
        times = {cell: tuple(filter(None, (_time(cell, order) for order in orders))) for cell in set(cells)}
    return [times[cell] for cell in cells]


def _time(text: str, day_first: bool) -> datetime | None:
    if re.fullmatch(r"[3-6]\d{4}(\.\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86400))
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if len(re.findall(r"\w+", text[:100])) < 3:  # dateutil would take `45` for a year
        return None
    from dateutil.parser import parse

    text = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text[:100])  # dateutil reverses the sign of `GMT+8`, as POSIX does
    with suppress(ValueError, ArithmeticError):
        time = parse(text, default=datetime.min, dayfirst=day_first and bool(_DAY_AND_MONTH.match(text)))
        time.utcoffset()  # raises for an impossible offset
        return time if time.year > 1 else None
    return None


def choose(attempts: Sequence[Attempt], rule: Rule) -> tuple[list[Submission], list[str]]:
    """One submission per student, in order of first appearance, and a notice for each choice made."""
    keys = [identity(attempt.submission.student.id) for attempt in attempts]
    if len(set(keys)) == len(keys):
        return [attempt.submission for attempt in attempts], []
    students: dict[str, list[Attempt]] = {}
    for key, attempt in zip(keys, attempts, strict=True):
        students.setdefault(key, []).append(attempt)
    notices: list[str] = []
    chosen = [own[0].submission if len(own) == 1 else _choose(own, rule, notices) for own in students.values()]
    return chosen, notices


def _choose(attempts: list[Attempt], rule: Rule, notices: list[str]) -> Submission:
    usable = [attempt for attempt in attempts if attempt.finished and not attempt.submission.fault] or attempts
    ordered, basis = _in_order(usable)
    kept = ordered[-1 if rule == "last" else 0]
    submission, student = kept.submission, kept.submission.student
    others = [attempt for attempt in attempts if attempt is not kept]
    notice = (
        f"{student.id} has {len(attempts)} attempts. The {rule} finished one by {basis} is marked ({kept.source}); "
        f"set aside: {', '.join(attempt.source for attempt in others)}."
    )
    notices.append(notice)
    if not student.identifiers or not all(agree(student, other.submission.student) for other in others):
        notice += " Check that they are all by one student."
    elif (basis != "file order" or len(usable) == 1) and not any(other.submission.fault for other in others):
        return submission
    return replace(submission, notes=(*submission.notes, notice))


def _in_order(attempts: list[Attempt]) -> tuple[list[Attempt], str]:
    """Earliest first, by the best evidence that every attempt has."""
    basis = "file order"
    if all(re.fullmatch(r"[0-9]{1,9}", attempt.number) for attempt in attempts):
        attempts, basis = sorted(attempts, key=lambda attempt: int(attempt.number)), "attempt number"
    if all(attempt.times for attempt in attempts):
        one = sorted(attempts, key=lambda attempt: _instant(attempt.times[0]))
        if one == sorted(attempts, key=lambda attempt: _instant(attempt.times[-1])):
            tied = len({attempt.times for attempt in attempts}) == 1
            return one, basis if tied else "recorded time"
    return attempts, basis


def _instant(time: datetime) -> datetime:
    return time if time.tzinfo else time.replace(tzinfo=timezone.utc)
