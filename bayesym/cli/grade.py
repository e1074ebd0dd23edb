"""`bayesym grade`"""

import sys
from argparse import Namespace

from bayesym import InputError, load
from bayesym.cli import tell
from grader import overrides
from grader.classfiles import read_submissions
from grader.course import Course
from grader.marking import OUR_FAULT
from grader.reports import listing


def run(arguments: Namespace) -> None:
    problem, issued = load(arguments.file), None
    if arguments.issued:
        from grader.issued import Issued

        issued = Issued.read(arguments.issued)
    course = Course(problem, issued, arguments.accept_changes)
    columns = _columns(arguments.column, [*course.questions, "student"])
    read = read_submissions(
        arguments.answers, course.prompts, attempt=arguments.attempt, columns=columns, dash_answers=course.dash_answers
    )
    if not read.submissions:
        raise InputError("there are no students here.", file=arguments.answers[0])
    if len(read.submissions) == 1 and read.submissions[0].fault and arguments.answers[0].is_file():
        raise InputError(read.submissions[0].fault, file=arguments.answers[0])
    results = course.mark_all(read.submissions)
    notices = [*course.warnings, *read.notices]
    notices += [f"the file of {x.student.id} could not be read: {x.fault}" for x in read.submissions if x.fault]
    for path in arguments.marks:
        notices += overrides.apply(path, results)
    if unknown := [result.student.id for result in results if course.is_varied and result.is_unknown]:
        notices.append(
            f"no variant is known for {', '.join(unknown[:10])}{', ...' * (len(unknown) > 10)}: check their ids."
        )
    if waiting := sum(mark.review.startswith(OUR_FAULT) for result in results for mark in result.marks.marks.values()):
        notices.append(f"{OUR_FAULT} for {waiting:,} answers. They are pending, not wrong: please report this.")
    tell(*(f"warning: {notice}" for notice in notices))
    if arguments.out:
        from grader.reports.folder import write_folder

        marked = {result.student.id for result in results}
        absent = [id for id in issued.students if id not in marked] if issued else []
        inputs = [*arguments.answers, *arguments.marks]
        tell(*write_folder(arguments.out, results, problem.heading, absent=absent, inputs=inputs))
    if arguments.format == "csv":
        from grader.reports import sheets

        sys.stdout.write(sheets.as_csv(sheets.gradebook(results, list(course.questions))))
    elif arguments.format == "json":
        sys.stdout.write(listing.as_json(results))
    else:
        sys.stdout.write(listing.as_text(results, totals_only=bool(arguments.out)))


def _columns(typed: list[str], ids: list[str]) -> dict[str, str]:
    """An id may itself hold an `=`, so the longest that fits is taken."""
    columns = {}
    for pair in typed:
        if (id := max((id for id in ids if pair.startswith(f"{id}=")), key=len, default=None)) is None:
            raise InputError(f"--column takes ID=HEADER, where ID is one of {', '.join(ids)}.")
        columns[id] = pair[len(id) + 1 :]
    return columns
