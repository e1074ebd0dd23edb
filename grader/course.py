"""A whole class marked, each student on their own variant."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from bayesym import InputError, Solution, pages
from bayesym.exercise import Exercise
from bayesym.problem import Member, Problem
from bayesym.questions import Question
from bayesym.render.plain import plain
from bayesym.variation import Variant
from grader.marking import Marker, pending
from grader.marks import Mark, Marks
from grader.submission import Student, Submission

if TYPE_CHECKING:
    from grader.issued import Issued

UNKNOWN_VARIANT = "this student's variant is not known: check their id"


@dataclass(slots=True)
class Result:
    student: Student
    marks: Marks
    markers: Mapping[str, Marker]
    """What marked each question. A question is left out if the student's variant is not known."""
    notes: Sequence[str] = ()
    """What the instructor should look at, beyond the marks' own reasons for review."""

    @property
    def is_unknown(self) -> bool:
        """Whether an answer waits because we cannot tell which variant it is for."""
        return any(id not in self.markers for id in self.marks.pending)

    def json(self) -> dict[str, object]:
        return {"id": self.student.id, **self.marks.json(), **({"notes": list(self.notes)} if self.notes else {})}


class Course:
    """A problem or an assignment, and what was issued of it."""

    def __init__(self, problem: Problem, issued: Issued | None = None, accept_changes: bool = False) -> None:
        self.problem, self.members = problem, problem.members
        self.issued, self.accept_changes = issued, accept_changes
        self.directory = None
        self._markers: dict[tuple[str, str], Marker] = {}
        if issued is not None:
            issued.reconcile(problem, accept_changes)
            self.directory = issued.directory()
        self._usual = [self._usual_marker(member) for member in self.members]
        Solution(problem, [marker.exercise for marker in self._usual])  # refuses a repeated question id
        self.is_varied = any(member.problem.vary for member in self.members)

    def _usual_marker(self, member: Member) -> Marker:
        """One that shows what the questions are."""
        if member.problem.vary and self.issued and self.issued.students:
            return self._marker(member, self.issued.variant(next(iter(self.issued.students)), member))
        if member.problem.kind == "writeup":
            from grader.writeup import WriteupMarker

            return WriteupMarker(Exercise(member))
        return Marker(Exercise.first(member))

    def _marker(self, member: Member, variant: Variant) -> Marker:
        key = member.name, repr(variant)
        if key not in self._markers:
            self._markers[key] = Marker(Exercise(member, variant))
        return self._markers[key]

    @cached_property
    def questions(self) -> dict[str, Question]:
        """Those of every variant, since a `*` can stand for different labels in each."""
        return {x.id: x for usual in self._usual for marker in self._variants(usual) for x in marker.questions}

    def _variants(self, usual: Marker) -> Iterator[Marker]:
        member = usual.exercise.member
        yield usual
        if self.issued and member.problem.vary and any(x.id != x.part_id for x in usual.questions):
            yield from (self._marker(member, self.issued.variant(id, member)) for id in self.issued.students)

    @property
    def prompts(self) -> dict[str, str]:
        return {id: question.part.text or plain(pages.prompt(question)) for id, question in self.questions.items()}

    @property
    def dash_answers(self) -> list[str]:
        """The questions that `-` can answer."""
        return [id for id, x in self.questions.items() if x.key is not None and "-" in (*x.key.entrants, *x.options)]

    @property
    def warnings(self) -> list[str]:
        own = [warning for marker in self._usual for warning in marker.exercise.model.warnings]
        return own + [notice for member in self.members if self.issued for notice in self.issued.retired(member)]

    def mark_all(self, submissions: Sequence[Submission]) -> list[Result]:
        if self.is_varied and self.issued is None and not any(submission.codes for submission in submissions):
            fix = "give the folder that `bayesym issue` wrote, with --issued"
            raise InputError(
                f"this varies, and marking never guesses a student's variant: {fix}.", file=self.problem.origin.file
            )
        results = [self.mark(submission) for submission in submissions]
        if self.directory is not None:
            _note_repeats(results)
        return results

    def mark(self, submission: Submission) -> Result:
        student, notes = submission.student, submission.notes
        known = self.directory.find(student) if self.directory else None
        if known is not None:
            student = Student(known.id, known.name or student.name, {**known.identifiers, **student.identifiers})
        marks: dict[str, Mark] = {}
        markers: dict[str, Marker] = {}
        for usual in self._usual:
            for marker, marked in self._by_variant(usual, submission, known):
                marks |= marked
                markers |= dict.fromkeys(marked, marker) if marker else {}
        for id, doubt in submission.doubts.items():
            if id in marks:
                marks[id] = _doubted(marks[id], doubt)
        if submission.fault:
            why = f"the file could not be read: {submission.fault}"
            marks = {id: _doubted(mark, why) for id, mark in marks.items()}
        return Result(student, Marks(marks), markers, notes)

    def _by_variant(
        self, usual: Marker, submission: Submission, known: Student | None
    ) -> Iterator[tuple[Marker | None, dict[str, Mark]]]:
        """One problem's marks. A platform's code says what the student saw, so it comes before the issued record."""
        member = usual.exercise.member
        if not member.problem.vary:
            yield usual, usual.mark_submission(submission)
            return
        codes = {x.id: submission.codes[x.id] for x in usual.questions if x.id in submission.codes}
        drawn = {code: self._decoded(member, code) for code in codes.values()}
        if not drawn and known is not None and self.issued is not None:
            drawn[""] = self._marker(member, self.issued.variant(known.id, member))
        if len(drawn) == 1 and all(
            x.id in codes or "" in drawn or not submission.answers.get(x.id) for x in usual.questions
        ):
            (marker,) = drawn.values()
            yield marker, marker.mark_submission(submission)
            return
        for question in usual.questions:  # Canvas draws a variant for each question
            id, answer = question.id, submission.answers.get(question.id, "")
            if id in codes:
                alike = {other: submission.answers.get(other, "") for other in codes if codes[other] == codes[id]}
                yield drawn[codes[id]], {id: drawn[codes[id]].mark(alike)[id]}
            else:
                unknown = pending(question, answer, UNKNOWN_VARIANT)
                yield None, {id: unknown if answer.strip() else usual.mark({})[id]}

    def _decoded(self, member: Member, code: str) -> Marker:
        from grader.codes import decode

        if (member.name, code) not in self._markers:
            self._markers[member.name, code] = self._marker(
                member, decode(member, code, self.issued, self.accept_changes)
            )
        return self._markers[member.name, code]


def _doubted(mark: Mark, doubt: str) -> Mark:
    feedback = f"We could not take this as it stands, so a person will look at it: {doubt}"
    verdict, errors = "pending" if mark.verdict == "pending" else "unreadable", mark.errors and ()
    return Mark(verdict, mark.score * 0, mark.points, mark.answer, None, feedback, (), doubt, errors, is_held=True)


def _note_repeats(results: Sequence[Result]) -> None:
    """Two submissions, under different spellings, may turn out to be one issued student's."""
    first: dict[str, Result] = {}
    for result in results:
        if (other := first.setdefault(result.student.id, result)) is not result:
            for repeat in (other, result):
                repeat.notes = (*repeat.notes, "this student has more than one submission: remove all but one")
