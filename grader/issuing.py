"""A personal handout, key and answer template for each student."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice, product
from pathlib import Path

from bayesym import Solution, pages
from bayesym.document import Document
from bayesym.exercise import Exercise
from bayesym.files import write_whole
from bayesym.problem import Member, Problem
from bayesym.render import EXTENSIONS, render
from bayesym.render.plain import plain
from grader.fairness import figures_to_ask
from grader.issued import FILE, Issued, Recipient, digest, stored
from grader.marking import Marker
from grader.submission import Student
from grader.variants import Pool, scattered

Progress = Callable[[str, int | None], Callable[[int], object]]
"""Starts a bar with a title and a total, and returns what advances it."""

_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def silent(title: str, total: int | None) -> Callable[[int], object]:
    return int


def file_stem(id: str, taken: set[str]) -> str:
    """The id itself where every file system allows it, and otherwise a safe name that no other id has."""
    stem = re.sub(r"[^\w@.+-]|^[.-]|\.$|\.(?=\.)", "_", id)[:60]
    if stem != id or stem.casefold() in taken or _RESERVED.fullmatch(stem):
        stem = f"{digest(id, 8)}-{stem}"
    taken.add(stem.casefold())
    return stem


class Issuer:
    """Adds a roster's newcomers to what has been issued. Nobody's numbers change."""

    def __init__(
        self, problem: Problem, folder: Path, accept_changes: bool = False, progress: Progress = silent
    ) -> None:
        self.problem, self.folder, self.progress = problem, folder, progress
        self.seed: str = getattr(problem, "seed", "")
        self.issued = Issued.read(folder) if (folder / FILE).exists() else Issued(students={})
        self.issued.reconcile(problem, accept_changes)
        self.notices: list[str] = []
        self._markers: dict[tuple[str, str], Marker] = {}

    def enrol(self, roster: Sequence[Student]) -> list[Student]:
        """Give each newcomer the least used variants, in a combination that nobody has while there are enough."""
        known = self.issued.directory()
        newcomers = [student for student in roster if known.exactly(student) is None]
        members = [member for member in self.problem.members if member.problem.vary]
        students = self.issued.students
        usage = [Counter(digest(given[m.name]) for given in students.values()) for m in members]
        pools = (
            [self._drawn(m, len(newcomers), used) for m, used in zip(members, usage, strict=True)] if newcomers else []
        )
        combinations = {tuple(digest(given[m.name]) for m in members) for given in students.values()}
        drawn = {}
        for student in sorted(newcomers, key=lambda student: scattered(self.seed, student.id)):
            ranked = [sorted(pool, key=used.__getitem__) for pool, used in zip(pools, usage, strict=True)]
            tries = list(islice(product(*ranked), 200))
            codes = next((codes for codes in tries if codes not in combinations), tries[0])
            combinations.add(codes)
            for used, code in zip(usage, codes, strict=True):
                used[code] += 1
            drawn[student.id] = {m.name: pool[code] for m, pool, code in zip(members, pools, codes, strict=True)}
        taken = {recipient.file.casefold() for recipient in self.issued.roster.values()}
        for student in newcomers:
            students[student.id] = {m.name: drawn[student.id].get(m.name, {}) for m in self.problem.members if m.name}
        named = {student.id: student for student in reversed(newcomers)}
        for id in students:
            if not self.issued.roster.get(id, Recipient()).file:
                student = named.get(id, Student(id))
                self.issued.roster[id] = Recipient(
                    name=student.name, identifiers=dict(student.identifiers), file=file_stem(id, taken)
                )
        return newcomers

    def _drawn(self, member: Member, count: int, used: Counter[str]) -> dict[str, dict[str, object]]:
        pool = Pool(member, self.seed, self.progress(f"vetting {member.name}", None))
        variants = {}
        for vetted in pool.draw(count, lambda vetted: digest(stored(vetted.marker.exercise.problem.variant)) in used):
            values = stored(vetted.marker.exercise.problem.variant)
            variants[digest(values)] = values
            self._markers[member.name, digest(values)] = vetted.marker
        self.notices += [f"{member.name}: {warning}" for warning in pool.warnings()]
        if len(variants) < count + used.total():
            self.notices.append(f"{member.name}: some students share a variant. {' '.join(pool.report())}")
        return variants

    def _marker(self, id: str, member: Member) -> Marker:
        key = member.name, digest(self.issued.students[id].get(member.name, {}))
        if key not in self._markers:
            self._markers[key] = Marker(Exercise(member, self.issued.variant(id, member)))
        return self._markers[key]

    def write(self, format: str) -> None:
        """The record goes first, so that an interrupted run is finished by running it again."""
        handouts, keys, templates = [], [], []
        advance = self.progress("writing", len(self.issued.students))
        for id, recipient in self.issued.roster.items():
            markers = [self._marker(id, member) for member in self.problem.members]
            solution = Solution(self.problem, [marker.exercise for marker in markers])
            figures, owner = max(map(figures_to_ask, markers)), f"{recipient.name} ({id})" if recipient.name else id
            handouts.append(replace(solution.handout(figures), subtitle=owner))
            keys.append(replace(solution.key(max(figures, solution.figures)), subtitle=f"Worked key for {owner}"))
            templates.append("\n".join(template(solution, owner)))
            advance(1)
        self.issued.write(self.folder)
        for recipient, blank in zip(self.issued.roster.values(), templates, strict=True):
            path = self.folder / "templates" / f"{recipient.file}.yaml"
            if not path.exists():  # it may have been filled in
                write_whole(path, blank)
        with ThreadPoolExecutor() as threads:
            list(threads.map(self._publish, ("handouts", "keys"), (handouts, keys), (format, format)))

    def _publish(self, name: str, documents: Sequence[Document], format: str) -> None:
        suffix = next(suffix for suffix, named in EXTENSIONS.items() if named == format)
        if format != "pdf":
            self._save(name, suffix, [render(document, format) for document in documents])
            return
        from bayesym.render.pdf import render_many

        files, merged = render_many(documents, self.progress(f"typesetting {name}", len(documents)))
        self._save(name, suffix, files)
        if name == "handouts":
            write_whole(self.folder / "handouts.pdf", merged)

    def _save(self, name: str, suffix: str, contents: Sequence[str | bytes]) -> None:
        for recipient, content in zip(self.issued.roster.values(), contents, strict=True):
            write_whole(self.folder / name / f"{recipient.file}{suffix}", content)


def template(solution: Solution, owner: str = "") -> Iterator[str]:
    """A file for a student to fill in."""

    def comment(text: str) -> str:
        return f"# {' '.join(text.split())}"

    yield comment(f"{solution.title}{owner and f': {owner}'}")
    yield comment("Type each answer after its colon, as a fraction, a decimal, a percentage or a label.")
    for id, question in solution.questions.items():
        is_long = question.part.working or question.key is None
        text = "" if "{{" in question.part.text else question.part.text
        options = f"Choose one: {' / '.join(question.options)}" * bool(question.options)
        yield ""
        yield comment(f"{text} {options or plain(pages.prompt(question))}".strip() or "See the handout.")
        name = id if re.fullmatch(r"\w[\w.=+ -]*", id) else "'" + id.replace("'", "''") + "'"
        yield f"{name}: |\n  " if is_long else f"{name}: "
    yield ""
