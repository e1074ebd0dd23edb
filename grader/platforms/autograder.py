"""What runs on Gradescope: one submission in, `results.json` out. Whatever is printed is for staff alone."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from dateutil.parser import isoparse

from bayesym.document import Document
from bayesym.files import write_whole
from bayesym.render import render
from grader.classfiles.students import read_work, student_of
from grader.course import Course, Result
from grader.marks import Mark, shown
from grader.platforms.packing import unpack
from grader.reports.feedback import explained
from grader.scheme import Scheme
from grader.submission import Student, Submission

Json = dict[str, Any]

_NOBODY = Student("")
_UNTRIED = ("blank", "unreadable", "pending")


def run(root: Path) -> None:
    path = root / "submission_metadata.json"
    metadata: Json = json.loads((path.read_bytes().strip() if path.exists() else b"") or "{}")
    limit = json.loads((root / "source/settings.json").read_bytes())["attempts"]
    used, last = _attempts(metadata) if limit else (0, {})
    results = _standing(last, used) if limit and used >= limit else _marked(root, metadata, limit, used)
    formats = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}
    results |= {"visibility": "visible", "stdout_visibility": "hidden", **formats}
    write_whole(root / "results/results.json", json.dumps(results, indent=1, allow_nan=False))


def _attempts(metadata: Json) -> tuple[int, Json]:
    """How many have counted, and the latest. Older results may be withheld, so each carries the count so far."""
    earlier = sorted(metadata.get("previous_submissions") or [], key=lambda x: isoparse(x["submission_time"]))
    used, last = 0, {}
    for entry in earlier:
        record = (entry.get("results") or {}).get("extra_data") or {}
        is_later = metadata.get("created_at") and isoparse(entry["submission_time"]) >= isoparse(metadata["created_at"])
        if not (is_later or entry.get("autograder_error") or record.get("fault")):
            used, last = record.get("attempts", used + 1), entry
    return used, last


def _standing(last: Json, used: int) -> Json:
    tests = (last.get("results") or {}).get("tests") or []
    return {
        "score": float(last.get("score") or sum(float(test.get("score") or 0) for test in tests)),
        "tests": [{field: value for field, value in test.items() if value is not None} for test in tests],
        "output": "You have no attempts left, so this was not marked. The result of your last attempt stands.",
        "extra_data": {"attempts": used},
    }


def _marked(root: Path, metadata: Json, limit: int | None, used: int) -> Json:
    course = Course(*unpack(root / "source/problem"))
    folder = root / "submission"
    files = [path for path in sorted(folder.rglob("*")) if path.is_file()]
    student, whose = _owner(course, metadata.get("users") or [], files)
    submitted = isoparse(metadata["created_at"]) if metadata.get("created_at") else None
    submission = replace(_read(student, folder, files, course), submitted=submitted)
    result = course.mark(submission)
    print(*(f"To review, {id}: {mark.review}" for id, mark in result.marks.items() if mark.review), sep="\n")
    lines, results = [whose, *_receipt(course, submission, result)], {}
    if limit:
        counts = any(mark.verdict not in _UNTRIED for mark in result.marks.values())
        used += counts
        results["extra_data"] = {"attempts": used}
        lines.append(f"{'' if counts else 'This did not count. '}You have used {used} of your {limit} attempts.")
    else:
        lines.append("This says nothing of whether an answer is right. Marks appear when grades are published.")
    tests = [
        {
            "name": id + " (waiting for a person to mark it)" * (mark.verdict == "pending"),
            "score": shown(mark.score),
            "max_score": shown(mark.points),
            "visibility": "visible" if limit else "after_published",
            "output": _hint(id, mark, result) if limit and used < limit else _explanation(id, mark, result),
        }
        for id, mark in result.marks.items()
    ]
    return results | {"output": "\n".join(filter(None, lines)), "tests": tests}


def _owner(course: Course, users: Sequence[Json], files: Sequence[Path]) -> tuple[Student, str]:
    """Whose variant to mark, or why we cannot tell. In a group, or with no users, a file's name says whose."""
    if not (course.is_varied and course.issued and course.directory):
        return (_student(users[0]) if users else _NOBODY), ""
    found = {known.id: known for user in users if (known := course.directory.find(_student(user)))}
    if len({repr(course.issued.students[id]) for id in found}) == 1:
        return found[min(found)], ""
    named = {known.id: known for file in files if (known := course.directory.find(student_of(file)))}
    if len(chosen := [known for id, known in named.items() if id in found or not users]) == 1:
        return chosen[0], f"Marked on the numbers that were issued to {chosen[0].id}."
    if users and not found:
        who = " or ".join(str(user.get("email")) for user in users)
        return (
            _NOBODY,
            f"The roster does not have {who}, so we cannot tell which numbers you had. Tell your instructor.",
        )
    return _NOBODY, "We cannot tell whose numbers you used. Name your file after their email, and submit it again."


def _student(user: Json) -> Student:
    identifiers = {kind: str(user[key]).strip() for kind, key in (("email", "email"), ("id", "sid")) if user.get(key)}
    return Student(next(iter(identifiers.values()), ""), identifiers=identifiers)


def _read(student: Student, folder: Path, files: Sequence[Path], course: Course) -> Submission:
    """As `bayesym grade` reads a student's folder, except that a lone file may have any extension."""
    if not files:
        return Submission(student, {}, fault="No file was submitted.")
    submission = read_work(student, [folder], course.questions)
    if submission.fault and len(files) == 1:
        with tempfile.TemporaryDirectory() as scratch:
            as_text = read_work(student, [shutil.copyfile(files[0], Path(scratch, "answers.txt"))], course.questions)
        return as_text if as_text.answers else submission
    return submission


def _receipt(course: Course, submission: Submission, result: Result) -> Iterator[str]:
    """What was read. Nothing here may depend on a key."""
    writeups = [member.problem.kind == "writeup" for member in course.members]
    if any(writeups):
        yield f"Received {submission.pdf.name}." if submission.pdf else "We need exactly one PDF of your write-up."
        reviews = (mark.review for mark in result.marks.values())
        yield from {f"We could not read it: {review}." for review in reviews if review.startswith("the PDF")}
    elif submission.pdf:
        yield f"{submission.pdf.name} is not read. Answers go in a text file, one to a line, each after its id."
    if all(writeups):
        return
    if submission.fault:
        yield f"We could not read your submission. {submission.fault}"
        return
    yield from submission.notes
    for id, mark in result.marks.items():
        yield f"{id}: {submission.doubts.get(id) or _reading(mark, _scheme(id, result))}"


def _scheme(id: str, result: Result) -> Scheme | None:
    return result.markers[id].schemes.get(id) if id in result.markers else None


def _reading(mark: Mark, scheme: Scheme | None) -> str:
    if not mark.answer.strip():
        return "No answer was given."
    if scheme is None or scheme.question.part.working or mark.verdict == "pending":
        return "Received."
    if mark.read is None:
        return mark.feedback
    return f"We read {scheme.told(scheme.read(mark.answer.strip()), mark.read)}."


def _hint(id: str, mark: Mark, result: Result) -> str:
    """Feedback that gives no value away, as the full feedback on a mistake or on working does."""
    scheme = _scheme(id, result)
    if scheme is None or not (mark.verdict == "wrong" or mark.errors is not None) or mark.verdict in _UNTRIED:
        return f"{mark.verdict.capitalize()}. {mark.feedback}"
    lines = [f"{mark.verdict.capitalize()}. {_reading(mark, scheme)}"]
    lines += [f"Line {error.line}: {error.error}." for error in mark.errors or ()]
    lines += [f"This fits a common mistake: {mistake.replace('-', ' ')}." for mistake in mark.mistakes]
    return "\n".join([*lines, scheme.pointer.strip() * (mark.score < mark.points)]).strip()


def _explanation(id: str, mark: Mark, result: Result) -> str:
    return str(render(Document(mark.verdict.capitalize(), list(explained(id, mark, result.markers.get(id)))), "text"))


if __name__ == "__main__":
    run(Path(sys.argv[1]))
