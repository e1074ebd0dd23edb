"""The folder of `grade --out`. An input, or a review list that has been filled in, is never overwritten."""

import json
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from pathlib import Path

from bayesym import InputError
from bayesym.files import read_text, write_whole
from bayesym.render import render
from grader.course import Result
from grader.issuing import file_stem
from grader.marks import shown
from grader.overrides import read_overrides
from grader.reports import listing, sheets
from grader.reports.feedback import feedback_page
from grader.reports.statistics import class_report

RECORD = "marks.json"
_BOM = "\ufeff"  # without it, Excel misreads accented names


def write_folder(
    folder: Path, results: Sequence[Result], title: str, *, absent: Sequence[str] = (), inputs: Collection[Path] = ()
) -> list[str]:
    """Returns what the instructor should be told. The record goes last, so an interrupted run hides no change."""
    questions = list(dict.fromkeys(id for result in results for id in result.marks))
    protected = {path.resolve() for path in inputs}
    changes, review = list(_changes(folder / RECORD, results)), list(sheets.review(results, absent))
    review_file = _review_file(folder, protected)
    files = {
        "gradebook.csv": _BOM + sheets.as_csv(sheets.gradebook(results, questions)),
        "gradebook-canvas.csv": sheets.as_csv(sheets.canvas(results, title)),
        "gradebook-moodle.csv": sheets.as_csv(sheets.moodle(results, title)),
        review_file: _BOM + sheets.as_csv(review),
        "report.html": render(class_report(results, questions, title), "html"),
    }
    if (folder / RECORD).exists():
        files["changes.csv"] = _BOM + sheets.as_csv([["student", "question", "before", "after", "verdict"], *changes])
    files[RECORD] = listing.as_json(results)
    if clash := next((name for name in files if (folder / name).resolve() in protected), None):
        raise InputError("marking would overwrite this input. Rename it, or choose another --out.", file=folder / clash)
    taken: set[str] = set()
    for result in results:
        page = render(feedback_page(result, title), "html")
        write_whole(folder / "feedback" / f"{file_stem(result.student.id, taken)}.html", page)
    for name, contents in files.items():
        write_whole(folder / name, contents)
    notices = [f"changed: {who} {id}: {before} to {after} ({verdict})" for who, id, before, after, verdict in changes]
    if "changes.csv" in files:
        notices.append(f"marks changed since the last run: {len(changes):,}.")
    if waiting := sum(bool(result.marks.pending) for result in results):
        notices.append(
            f"marks are pending for {waiting:,} of the class, so the Canvas and Moodle files give them no grade."
        )
    return [*notices, f"wrote {folder}. Rows to review in {review_file}: {len(review) - 1:,}."]


def _review_file(folder: Path, protected: Collection[Path]) -> str:
    """The first review list that nobody has filled in."""

    def is_free(path: Path) -> bool:
        try:
            return not path.exists() or (path.resolve() not in protected and not read_overrides(path))
        except InputError:
            return False

    names = ("review.csv" if n == 1 else f"review-{n}.csv" for n in count(1))
    return next(name for name in names if is_free(folder / name))


def _changes(record: Path, results: Sequence[Result]) -> Iterator[sheets.Row]:
    if not record.exists():
        return
    try:
        students = json.loads(read_text(record, 1_024))["students"]
        before = {(x["id"], id): (mark["score"], mark["verdict"]) for x in students for id, mark in x["marks"].items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            "this is not a record of earlier marks. Move it, or choose another --out.", file=record
        ) from None
    for result in results:
        for id, mark in result.marks.items():
            score, verdict = before.pop((result.student.id, id), ("none", ""))
            if score != shown(mark.score) or (verdict == "pending") != (mark.verdict == "pending"):
                yield [
                    result.student.id,
                    id,
                    "pending" if verdict == "pending" else score,
                    shown(mark.score),
                    mark.verdict,
                ]
    yield from ([who, id, score, "none", "no longer marked"] for (who, id), (score, _) in before.items())
