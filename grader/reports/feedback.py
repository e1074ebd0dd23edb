"""One student's page: each answer, what it earned and why, and the worked solution where marks were lost."""

from collections.abc import Iterator

from bayesym import pages
from bayesym.board import Board
from bayesym.document import Answer, Block, Document, Heading, Paragraph, Styled, Table, Verbatim
from bayesym.rationals import spell
from grader.course import Result
from grader.marking import Marker
from grader.marks import Mark


def feedback_page(result: Result, title: str) -> Document:
    blocks: list[Block] = [Answer(["Total: ", Styled("strong", result.marks.total()), "."])]
    rows = [[id, x.verdict, f"{spell(x.score, 4)} of {spell(x.points, 4)}"] for id, x in result.marks.items()]
    blocks.append(Table(["Question", "Verdict", "Score"], rows, "llr"))
    stated: Marker | None = None
    for id, mark in result.marks.items():
        marker = result.markers.get(id)
        if marker is not None and marker is not stated:
            stated = marker
            blocks += [Heading(marker.exercise.problem.heading, 1), *pages.statement(marker.exercise, Board(), ())]
        score = (
            "waiting to be marked"
            if mark.verdict == "pending"
            else f"{spell(mark.score, 4)} of {spell(mark.points, 4)}, {mark.verdict}"
        )
        blocks += [Heading(f"{id}: {score}"), *explained(id, mark, result.markers.get(id))]
    student = result.student
    return Document(title, blocks, f"Feedback for {f'{student.name} ({student.id})' if student.name else student.id}")


def explained(id: str, mark: Mark, marker: Marker | None) -> Iterator[Block]:
    question = next((x for x in marker.questions if x.id == id), None) if marker else None
    board = Board(max(3, question.marking.figures or 0) if question else 3)
    if marker and question:
        yield from pages.wording(marker.exercise, [question], board, ())
    if mark.answer.strip():
        lines = mark.answer[:20_000].splitlines()
        yield Paragraph(Styled("emphasis", "Your answer:"))
        yield Verbatim(
            "\n".join(f"{n:>2}  {line}" for n, line in enumerate(lines, 1)) if mark.errors else "\n".join(lines)
        )
    yield Paragraph(mark.feedback)
    if question and question.key is not None and mark.verdict not in ("correct", "pending"):
        yield from pages.solution_of(question, board, brief=mark.score == mark.points)
