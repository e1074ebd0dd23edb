"""The instructor's own marks, which win. Marking reads their file and never writes to it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from bayesym import InputError, notation
from bayesym.labels import Labels, fold
from bayesym.rationals import spell
from bayesym.tables import read_table
from grader.course import Result
from grader.marks import Mark
from grader.roster import Directory

EVERYONE = "*"
COLUMNS = ("student", "question", "score", "comment", "answer")


class Override(NamedTuple):
    line: int
    student: str
    question: str
    score: str
    comment: str
    answer: str


def read_overrides(path: Path) -> list[Override]:
    """A row with no score is one that the instructor has not decided yet."""
    table = read_table(path, COLUMNS)
    places = {fold(column): n for n, column in reversed(list(enumerate(table.columns)))}
    if missing := [column for column in COLUMNS[:3] if column not in places]:
        raise InputError(
            f"a marks file needs the columns student, question and score, but has no `{missing[0]}`.", file=path
        )
    rows = (
        Override(
            line, *(row[places[column]].strip().removeprefix("'") if column in places else "" for column in COLUMNS)
        )
        for line, row in table.numbered()
    )
    return [row for row in rows if row.score or row.comment]


def apply(path: Path, results: Sequence[Result]) -> Iterator[str]:
    """Change the results, and yield a notice for each row that changes nothing. A student's own row wins over `*`."""
    directory, by_id = Directory(x.student for x in results), {x.student.id: x for x in results}
    ids = Labels((id for result in results for id in result.marks), "question")
    decided: dict[tuple[bool, str, str], Override] = {}
    decisions = (row for row in read_overrides(path) if row.question or row.score)
    for row in sorted(decisions, key=lambda row: row.student != EVERYONE):
        try:
            if not row.question:
                raise InputError("this score has no question. Give one row for each question that you mark.")
            question = ids.find(row.question)
            if row.student == EVERYONE:
                covered = _same_answer(results, question, row.answer)
            else:
                covered = [by_id[student.id]] if (student := directory.find(row.student)) else []
            covered = [result for result in covered if question in result.marks]
            for result in covered:
                earlier = (
                    decided.setdefault((row.student == EVERYONE, result.student.id, question), row)
                    if row.score
                    else row
                )
                if not _alike(earlier.score, row.score):
                    raise InputError(f"line {earlier.line} gives this answer another score: remove one.")
                result.marks.marks[question] = _overridden(result.marks[question], row)
        except InputError as error:
            raise InputError(error.cause, file=path, line=row.line) from None
        if not covered:
            who = (
                f"nobody gave the answer `{row.answer}`"
                if row.student == EVERYONE
                else f"`{row.student}` is not among those marked"
            )
            yield f"{path}:{row.line}: {who}, so this row changes nothing."


def _same_answer(results: Sequence[Result], question: str, answer: str) -> list[Result]:
    """With no answer given, everyone."""
    covered = [x for x in results if question in x.marks and (not answer or _alike(x.marks[question].answer, answer))]
    schemes = (marker.schemes.get(question) if (marker := x.markers.get(question)) else None for x in covered)
    if answer and len({scheme.key.value for scheme in schemes if scheme}) > 1:
        raise InputError("students with different variants gave this answer: name each student in place of `*`.")
    return covered


def _alike(a: str, b: str) -> bool:
    """The same but for spacing, or a plain number that a spreadsheet has respelled."""
    a, b = (" ".join(text.split()).removeprefix("'") for text in (a, b))
    first, second = notation.plain_number(a), notation.plain_number(b)
    return a == b or (first is not None and second is not None and first.value == second.value)


def _overridden(mark: Mark, row: Override) -> Mark:
    if not row.score:
        return mark._replace(feedback=f"{mark.feedback} {row.comment}")
    try:
        score = notation.number(row.score) * (mark.points if row.score.endswith("%") else 1)
    except notation.NotationError as error:
        raise InputError(f"the score `{row.score}` is not a number: {error}.") from None
    if abs(score - mark.points) < Fraction(1, 10**5):  # a third of a point, as our own files print it
        score = mark.points
    if not 0 <= score <= mark.points:
        raise InputError(f"the score {row.score} is outside this question's range, 0 to {spell(mark.points)}.")
    stale = row.answer and not _alike(mark.answer, row.answer)
    review = f"your mark is kept, but it was for the answer `{row.answer}`" if stale else ""
    verdict = "correct" if score == mark.points else "wrong" if not score else "partial"
    if score == mark.score and mark.verdict not in ("pending", "unreadable"):
        verdict = mark.verdict
    feedback = row.comment or (mark.feedback if verdict == mark.verdict else "Marked by the instructor.")
    mistakes = mark.mistakes if score < mark.points else ()
    return mark._replace(
        verdict=verdict,
        score=score,
        feedback=feedback,
        mistakes=mistakes,
        review=review,
        overridden=True,
        is_held=False,
    )
