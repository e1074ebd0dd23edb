"""Gradebooks and the review list, as CSV. Students' text stays text in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from grader.course import UNKNOWN_VARIANT, Result
from grader.marks import Mark, shown
from grader.overrides import EVERYONE

Row = Sequence[str | int | float]


def as_csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [_inert(x) if isinstance(x, str) else x for x in row] for row in rows
    )
    return text.getvalue()


def _inert(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r")) else cell


def gradebook(results: Sequence[Result], questions: Sequence[str]) -> Iterator[Row]:
    yield ["student", "name", *questions, "score", "points", "status"]
    for result in results:
        marks, waiting = result.marks.marks, result.marks.pending
        scores = ["" if id not in marks else "pending" if id in waiting else shown(marks[id].score) for id in questions]
        status = f"pending: {', '.join(waiting)}" if waiting else "complete"
        yield [
            result.student.id,
            result.student.name,
            *scores,
            shown(result.marks.score),
            shown(result.marks.points),
            status,
        ]


def canvas(results: Sequence[Result], title: str) -> Iterator[Row]:
    """Canvas checks the header by position. An empty score would erase one, so pending students stay out."""
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
    yield ["    Points Possible", "", "", "", "", max((shown(result.marks.points) for result in results), default=0)]
    for result in results:
        student, known = result.student, result.student.identifiers
        sis_id = known.get("sis_id") or ("" if "canvas_id" in known else known.get("id", ""))
        login = known.get("login") or known.get("email") or ("" if "canvas_id" in known else student.id)
        if not result.marks.pending:
            yield [student.name or student.id, known.get("canvas_id", ""), sis_id, login, "", shown(result.marks.score)]


def moodle(results: Sequence[Result], title: str) -> Iterator[Row]:
    """For Moodle's import, where `-` or nothing means no grade."""
    emails = [x.student.identifiers.get("email", x.student.id) for x in results]
    by_email = all("@" in email for email in emails)
    yield ["Email address" if by_email else "ID number", title, f"{title} feedback"]
    for result, email in zip(results, emails, strict=True):
        marks = result.marks
        who = email if by_email else result.student.identifiers.get("id", result.student.id)
        verdicts = "; ".join(f"{id}: {mark.verdict}" for id, mark in marks.items())
        summary = f"{marks.total()}. {verdicts}".replace("&", "&amp;").replace("<", "&lt;")
        yield [who, "" if marks.pending else shown(marks.score), summary]


def review(results: Sequence[Result], absent: Sequence[str] = ()) -> Iterator[Row]:
    """What needs a person, as a marks file. One row stands for all who gave one answer to one variant."""
    yield ["student", "question", "score", "comment", "answer", "reason", "current", "points", "students"]
    groups: dict[tuple[str, Mark], list[Result]] = {}
    variants: dict[tuple[str, str], set[object]] = {}
    for result in results:
        for id, mark in result.marks.items():
            variants.setdefault((id, mark.answer), set()).add((result.markers.get(id), mark))
            if mark.review and id in result.markers:
                groups.setdefault((id, mark), []).append(result)
    urgency = {"pending": 0, "unreadable": 1}
    for (id, mark), group in sorted(groups.items(), key=lambda item: (urgency.get(item[0][1].verdict, 2), item[0][0])):
        is_shared = len(group) > 1 and mark.answer.strip() and len(variants[id, mark.answer]) == 1
        answer = f"'{mark.answer}" if re.match(r"\s*[\d.]", mark.answer) else mark.answer  # or 1/3 would become a date
        for who in [EVERYONE] if is_shared else [result.student.id for result in group]:
            yield [
                who,
                id,
                "",
                "",
                answer[:30_000],
                mark.review,
                shown(mark.score),
                shown(mark.points),
                len(group) if is_shared else 1,
            ]
    notes = [(x.student.id, UNKNOWN_VARIANT) for x in results if x.is_unknown]
    notes += [(result.student.id, note) for result in results for note in result.notes]
    for who, note in (*notes, *((id, "was issued a handout, but has no submission") for id in absent)):
        yield [who, "", "", "", "", note, "", "", 1]
