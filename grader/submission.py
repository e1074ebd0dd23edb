"""One student's work, however it arrived.

Nothing changes these once made. They are not `frozen` only because that slows reading a large class by a third.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path


@dataclass(slots=True)
class Student:
    """`id` is text as first written: an email if the file has one, else an id, else a name."""

    id: str
    name: str = ""
    identifiers: Mapping[str, str] = field(default_factory=dict)
    """Whichever of `email`, `id`, `sis_id`, `login` and `canvas_id` the file gave."""


@dataclass(slots=True)
class Submission:
    student: Student
    answers: Mapping[str, str]
    """Question id to the answer as typed. A question left out is blank."""
    doubts: Mapping[str, str] = field(default_factory=dict)
    """Question id to why its answer cannot be taken as it stands, as when a spreadsheet made it a date."""
    codes: Mapping[str, str] = field(default_factory=dict)
    """Question id to the code of the variant that a platform drew."""
    notes: tuple[str, ...] = ()
    """What else the instructor should look at, such as an answer under an unknown question id."""
    fault: str = ""
    """Why the file could not be read at all."""
    submitted: datetime | None = None
    pdf: Path | None = None
