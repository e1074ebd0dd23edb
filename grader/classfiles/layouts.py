"""Where each platform's download keeps its responses, and how it packs several answers into one cell."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bayesym.labels import fold

Platform = Literal["moodle", "canvas", ""]

_MOODLE_RESPONSE = re.compile(r"(?:response|antwort|réponse|respuesta|resposta|risposta|antwoord) (\d+)")
_MOODLE_QUESTION = re.compile(r"(?:question|frage|pregunta|questão|domanda|vraag) (\d+)")
_MOODLE_PART = re.compile(r"(?:^|;\s*)(?:part|partie|parte|Teil|deel) (\d{1,3})\s?:")
_FORM_MARKS = re.compile(r".* \[(score|feedback)\]|(points|feedback) - .*|(total )?(score|points)|quiz feedback")


@dataclass(frozen=True)
class Slot:
    """A column of responses."""

    index: int
    title: str
    """The question as the header words it."""
    text: int | None = None
    """The column that gives the question as each student saw it."""
    points: int | None = None
    """A column that is empty for students who drew another question."""

    def drawn(self, row: Sequence[str]) -> bool:
        return self.points is None or bool(row[self.index].strip() or row[self.points].strip())


def layout(headers: Mapping[int, str]) -> tuple[Platform, list[Slot]]:
    """The platform that wrote these headers, and the columns that may hold responses."""
    names = {index: fold(header) for index, header in headers.items()}
    texts = {found[1]: index for index, name in names.items() if (found := _MOODLE_QUESTION.fullmatch(name))}
    moodle, canvas = [], []
    for index, name in names.items():
        if response := _MOODLE_RESPONSE.fullmatch(name):
            moodle.append(Slot(index, headers[index], text=texts.get(response[1])))
        elif re.match(r"\d+:", name) and re.fullmatch(r"\d+([.,]\d+)?", names.get(index + 1, "")):
            canvas.append(Slot(index, headers[index].partition(":")[2].strip(), points=index + 1))
        elif names.get(index - 1) == "itemtype":  # New Quizzes
            canvas.append(Slot(index, headers[index], points=index + 1 if index + 1 in names else None))
    if moodle or canvas:
        return "moodle" if moodle else "canvas", moodle or canvas
    return "", [Slot(index, header) for index, header in headers.items() if not _FORM_MARKS.fullmatch(names[index])]


def is_cloze(cell: str) -> bool:
    return bool(_MOODLE_PART.match(cell))


def unpack(platform: Platform, cell: str, gaps: int) -> Sequence[str]:
    """The answers in a cell. Unless there is one for each gap, they cannot be told apart."""
    if platform == "moodle" and is_cloze(cell):
        _, *pieces = _MOODLE_PART.split(cell)
        in_order = all(int(number) == place for place, number in enumerate(pieces[::2], 1))
        return [piece.strip() for piece in pieces[1::2]] if in_order else ()
    if not cell or (platform == "moodle" and cell == "-"):
        return [""] * gaps
    if platform == "canvas" and gaps > 1:
        return [piece.replace(r"\,", ",").strip() for piece in re.split(r"(?<!\\),", cell)]
    return [re.sub(r"^'(?=[-+=@])", "", cell) if platform == "moodle" else cell]
