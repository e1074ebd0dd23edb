"""The published rule: what share of the points a piece of working earns."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from bayesym.graph import Quantity, inputs
from bayesym.notation import NotationError
from bayesym.values import Choice
from grader.follow_through import Follower, Own
from grader.marks import LineNote
from grader.plans import Plan
from grader.reading import Reading, agree, is_evaluated
from grader.scheme import FULL, Judged, Scheme
from grader.working.checking import METHOD, SLIP, Attempt, Checker
from grader.working.lines import Statement, statements
from grader.working.milestones import Milestones, is_step

QUARTER, HALF = Fraction(1, 4), Fraction(1, 2)
_ALONE = "An answer alone, with no working, earns half."


@lru_cache(maxsize=64)
def _milestones(follower: Follower) -> Milestones:
    return Milestones(follower.scheme.key, follower.earlier)


def mark_working(follower: Follower, answer: str, own: Mapping[Quantity, Own]) -> Judged:
    scheme, lines = follower.scheme, answer.splitlines()
    try:
        found = statements(answer, scheme.reader.symbols)
    except NotationError as error:
        return Judged(scheme.unreadable(answer, error)._replace(errors=()))
    checker = Checker(scheme, _milestones(follower), found, own)
    attempt = _in_numbers(checker, lines) if scheme.target else _in_words(checker, lines)
    is_brief = len([line for line in lines if line.strip()]) < 2 and not any(map(_has_arithmetic, found))
    if is_brief and (attempt is None or attempt.how != "method"):
        return _alone(scheme, answer)
    errors = _errors(checker, attempt)
    verdict, share, why = _scored(checker, attempt, errors)
    notes = " ".join(f"Line {error.line}, {error.error}: {error.detail.rstrip('.')}." for error in errors)
    feedback = " ".join(filter(None, (notes, why))) + scheme.pointer * (share < 1)
    mistakes = tuple(dict.fromkeys(mistaken.id for mistaken in attempt.mistaken)) if attempt else ()
    unexplained = verdict == "wrong" and not mistakes and (not errors or any(x.error == METHOD for x in errors))
    review = "the working follows no route that we know" if unexplained and attempt else ""
    read = scheme.spelled(attempt.reading._replace(syntax=None)) if attempt and not scheme.is_formula else None
    mark = scheme.mark(verdict, answer, read, feedback, mistakes, review, tuple(errors))
    written = attempt.reading.value if attempt else None
    meant = scheme.target.number if scheme.target and verdict in FULL else written
    return Judged(mark._replace(score=share * scheme.points), None, written, meant, verdict in FULL)


def _has_arithmetic(statement: Statement) -> bool:
    return bool(statement.items[1:]) or not is_evaluated(statement.items[0].syntax)


def _alone(scheme: Scheme, answer: str) -> Judged:
    judged = scheme.judge(answer)
    mark = judged.mark._replace(errors=(), score=judged.mark.score / 2)
    if mark.score:
        mark = mark._replace(feedback=f"{mark.feedback} {_ALONE}")
    elif mark.verdict == "wrong":
        line = next(n for n, line in enumerate(answer.splitlines(), 1) if line.strip())
        mark = mark._replace(errors=(LineNote(line, METHOD, "this does not give the answer"),))
    return judged._replace(mark=mark)


def _in_numbers(checker: Checker, lines: Sequence[str]) -> Attempt | None:
    """The last attempt at the answer. One that only repeats an earlier attempt's result is that attempt."""
    final: Attempt | None = None
    for attempt in checker.attempts:
        if attempt.how == "stated" and final is not None and final.how == "method":
            continue
        if attempt.how == "wrong" and final is not None and final.how == "method" and not attempt.mistaken:
            checker.errors.append(LineNote(attempt.line, SLIP, "this is not the result that you worked out"))
            attempt = attempt._replace(how="method")
        final = attempt
    if final is None or final.how != "stated":
        return final
    strays = {x for x in checker.unnamed if x.denominator > 1 and not agree(x, final.reading.value or x, 2)}
    is_hedged = not _has_steps(checker) and (strays or _read(checker.scheme, lines[final.line - 1]) is None)
    return None if is_hedged or len(strays) > 2 else final  # one of several numbers, with nothing to single it out


def _read(scheme: Scheme, line: str) -> object:
    try:
        return scheme.read(line.strip()) if line.strip() else None
    except NotationError:
        return None


def _in_words(checker: Checker, lines: Sequence[str]) -> Attempt | None:
    """Where the key is a choice or undefined, the answer is the last line that can be read as such."""
    scheme, key = checker.scheme, checker.key
    for number, line in reversed(list(enumerate(lines, 1))):
        reading = _read(scheme, line)
        if reading is not None and getattr(reading, "value", None) is None:
            outcomes = [
                Plan(key, route, checker.values).run(checker.values)
                for route in checker.milestones.routes
                if all(source in checker.values or not is_step(source) for source in inputs(route[key]))
            ]
            by_method = any(scheme.matches(reading, x) for x in outcomes if isinstance(x, Choice))  # type: ignore[arg-type]
            how = "method" if by_method else "stated" if scheme.matches(reading, key.value) else "wrong"  # type: ignore[arg-type]
            return Attempt(number, Reading(None, word=str(getattr(reading, "word", "") or reading)), how)
    return None


def _has_steps(checker: Checker) -> bool:
    """Whether any step before the answer was shown."""
    return checker.milestones.share([*checker.right, *checker.wrong], ()) > 0 and any(
        is_step(step) and step.role != checker.key.role for step in (*checker.right, *checker.wrong)
    )


def _errors(checker: Checker, attempt: Attempt | None) -> list[LineNote]:
    errors = list(checker.errors)
    finished = attempt is not None and attempt.how == "method"
    errors += [doubt for result in (checker.used if finished else checker.tracer.results) for doubt in result.doubts]
    if attempt is not None and attempt.how == "wrong":
        named = " ".join(dict.fromkeys(mistaken.message for mistaken in attempt.mistaken))
        errors.append(LineNote(attempt.line, METHOD, named[:1].lower() + named[1:] or "this does not give the answer"))
    return sorted(dict.fromkeys(errors))


def _scored(checker: Checker, attempt: Attempt | None, errors: Sequence[LineNote]) -> tuple[str, Fraction, str]:
    scheme = checker.scheme
    if attempt is None or any(error.error == METHOD for error in errors):
        share = checker.milestones.share([x for x in checker.right if x != checker.key], checker.wrong)
        state = "The working does not reach an answer" if attempt is None else "The method is not right"
        return (
            "wrong",
            share / 2,
            f"{state}, so it earns up to half the points, for the {share} of its steps that are right.",
        )
    verdict = scheme.closeness(attempt.reading)[0] if scheme.target else "correct"
    if attempt.how == "stated" and not _has_steps(checker):
        return verdict or "follow-through", HALF, _ALONE
    if errors:
        verdict = "slip" if all(error.error == SLIP for error in errors) else "wrong"
        share = max(1 - QUARTER * len(errors), QUARTER)
        return verdict, share, "The method is right, and the rest follows through. Each error costs a quarter."
    if not verdict and any(result in checker.used for result in checker.borrowed):
        return "follow-through", scheme.credit["follow-through"], "The working is right, given your earlier answers."
    if (
        not verdict
        and scheme.target
        and not (scheme.target.is_near(attempt.reading) and attempt.reading.as_written >= scheme.figures)
    ):
        return (
            "imprecise",
            1 - QUARTER,
            f"The method is right, but keep {scheme.figures} or more significant figures throughout.",
        )
    if scheme.is_unevaluated(attempt.reading) and scheme.target:
        return "imprecise", 1 - QUARTER, "The method is right, but this question asks you to work the arithmetic out."
    verdict = verdict or "rounded"
    return verdict, scheme.credit[verdict], "The method and the answer are right."
