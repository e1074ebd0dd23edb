"""Which labels an answer chooses."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from bayesym import notation
from bayesym.labels import Labels, fold
from bayesym.notation import NotationError
from grader.reading import NEGATION, TIE, UNDEFINED

_ALSO = {"+": ("plus", "positive", "pos"), "-": ("minus", "negative", "neg")}
_INITIALS = {"y": "yes", "n": "no", "t": "true", "f": "false"}
_EQUAL = re.compile(r"(?i)\b(?:both|either|equal|same)\b")
_ALL = re.compile(r"(?i)\ball\b|\b(?:three|four|five|[3-9])[- ]way")
_AFTER_NO = "is|was|wins|has|with|because|since|as|or|and|given|so|i|we|you|it|they|there|the|that|do|don|does|should"
"""After any other word, `no` is not a label: no idea, no doubt."""
_BECAUSE = re.compile(r"(?i)\b(?:because|since|as|with|despite|although|even though|given)\b|\(")
_CONCLUSION = re.compile(r"(?i)\b(?:so|therefore|thus|hence)\b|⇒|∴")
_RETRACTED = re.compile(r"(?i)\b(?:or|wait|actually|correction|other one|instead|scratch)\b")
_MENTIONED = r"(?i)\b(?:chance|probability|likelihood|prior|posterior|odds) (?:of|for)(?: being)? \0\d+\0"
_REFERENCE = re.compile(r"(?i)\b(?:P|Pr|posterior|joint|prior|likelihood|E) ?[(\[][^()]*[)\]]")
_REJECTED = r"(?i:\b(?:not|than|instead of|over|beats)\b(?: (?:a|an|the|class))?|>) *\0\d+\0"
_DOUBTS = r"reject\w*|rule[sd]? out|doubt|impossible|opposite|exclud\w+|eliminat\w+|or (?:\w+er|more|above|below)"
_DENIED = re.compile(rf"(?i)\b(?:{NEGATION}|less|least|unlikely|non|lower|smaller|no|{_DOUBTS})\b|[<≤≠¬]|[!≈]\0\d")


class Chosen(NamedTuple):
    labels: tuple[str, ...] = ()
    word: str = ""
    """`tie` or `undefined`."""

    def __str__(self) -> str:
        return ", ".join(self.labels) or self.word


class ChoiceReader:
    """`options` maps other texts to labels. With no `entrants`, the labels are conjunctions such as <Sunny, ?>."""

    def __init__(self, entrants: Sequence[str], options: Mapping[str, str]) -> None:
        self.meanings = dict(options) | {label: label for label in entrants if Labels(options, "").get(label) is None}
        self.texts = Labels(self.meanings, "choice")

    @cached_property
    def _spellings(self) -> dict[str, set[str]]:
        """Each way of typing a text within a phrase, with the texts that it could be."""
        spellings: dict[str, set[str]] = {}
        for text in self.texts:
            for spelling in (_squeezed(notation.respell(text)), *_ALSO.get(text, ())):
                spellings.setdefault(spelling, set()).add(text)
        return spellings

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        def pattern(spelling: str) -> str:
            gaps = r"[-\s_{}]*".join(map(re.escape, spelling)) if len(spelling) > 1 else re.escape(spelling)
            if not spelling[-1].isalnum():
                return rf"(?<!{re.escape(spelling[0])}){gaps}(?![\d.]\d|{re.escape(spelling[-1])})"
            not_a_label = rf"| (?!(?:{_AFTER_NO})\b)[a-z]" if spelling == "no" else ""
            return rf"(?<![^\W_])(?<!\w['.]){gaps}(?![^\W_]|[.,]\d|'t{not_a_label})"

        longest_first = sorted(filter(None, self._spellings), key=len, reverse=True)
        return re.compile("|".join(map(pattern, longest_first)), re.IGNORECASE)

    def read(self, text: str) -> Chosen:
        if (exact := self.texts.get(text) or self.texts.get(_INITIALS.get(text.lower(), ""))) is not None:
            return Chosen((self.meanings[exact],))
        if len(text) > notation.MAX_LENGTH:
            raise NotationError(f"it is longer than {notation.MAX_LENGTH:,} characters")
        if not self.texts:
            return ("," not in text and self._worded(text)) or _conjunctions(text)
        text = notation.respell(text.replace("**", "")).strip()
        found: list[str] = []
        text = re.sub(r"(?i)\bhypothesis ?(\d+)", lambda x: self.texts.get(f"h{x[1]}") or x[0], text)

        def hide(match: re.Match[str]) -> str:
            found.append(match[0])
            return f"\0{len(found) - 1}\0"

        marked = self._pattern.sub(hide, _REFERENCE.sub(" ", text.replace("\0", "")))
        clause = _deciding_clause(marked)
        if "\0" in (rest := re.sub(_REJECTED, "", clause)):
            clause = rest
        named = [found[int(n)] for n in re.findall(r"\0(\d+)\0", clause)]
        if (
            len(named) > 1
            and re.search(r"[A-Za-z]{2}", re.sub(r"\b(?:and|or)\b", "", clause))
            and not TIE.search(clause)
        ):
            named = [text for text in named if text not in ("a", "I", "-")] or named
        labels = tuple(dict.fromkeys(self._meaning(text) for text in named))
        if not labels:
            if _ALL.search(clause) and not _DENIED.search(clause):
                return Chosen(tuple(dict.fromkeys(self.meanings.values())), "tie")
            if worded := self._worded(text):
                return worded
            raise NotationError(f"it names none of {', '.join(self.texts[:12])}")
        if _DENIED.search(clause) or UNDEFINED.search(clause):
            raise NotationError("it says what the answer is not")
        return Chosen(labels, "tie" if TIE.search(clause) else "")

    def _meaning(self, typed: str) -> str:
        texts = self._spellings.get(_squeezed(typed), set())
        if len(texts) > 1:
            texts = {text for text in texts if text == typed}
        if len(texts) != 1:
            raise NotationError(f"`{typed}` could be more than one label")
        return self.meanings[next(iter(texts))]

    def _worded(self, text: str) -> Chosen | None:
        word = UNDEFINED.search(text) or TIE.search(text) or _EQUAL.search(text)
        if word is None or re.search(rf"(?i)\b(?:{NEGATION}|no)\b", text[: word.start()]):
            return None
        return Chosen(word="undefined" if word.re is UNDEFINED else "tie")


def _deciding_clause(marked: str) -> str:
    """What follows "so", what precedes "because", or the label that opens the answer, if a label is there."""
    conclusion = _CONCLUSION.split(marked)[-1]
    clause = conclusion if "\0" in conclusion else _CONCLUSION.split(marked)[0]
    if "\0" in (claim := _BECAUSE.split(clause)[0]) and not re.match(r"\( *(?:or|and)\b", clause[len(claim) :]):
        clause = claim
    if "\0" in (result := clause.rpartition("=")[2]) and re.search(r"(?i)max|min|map|ml", clause):
        clause = result
    opening = re.match(r"\W*?\0\d+\0 *[,.:;!-] (.*)$", clause)
    if opening is None or "\0" in re.sub(_MENTIONED, "", opening[1]):
        return clause
    if _RETRACTED.search(opening[1]):
        raise NotationError("it does not commit to one answer")
    return clause[: opening.start(1)]


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_{}]|(?<=\w)-(?=\w)", "", fold(text))


def _conjunctions(text: str) -> Chosen:
    """Values may themselves hold < and >, so only the outermost brackets are taken off."""
    text = re.sub(r"\\(?:langle|rangle)\b", lambda match: "<" if match[0][1] == "l" else ">", text).strip("$. ")
    listed = re.fullmatch(r"[^,<⟨〈(\[]*[<⟨〈(\[](.*)[>⟩〉)\]]", text, re.DOTALL)
    if not (listed or "," in text) or re.match(rf"(?i)[^,<⟨]*\b(?:{NEGATION})\b", text):
        raise NotationError("write a hypothesis like <Sunny, ?, ?>")
    each = re.split(r"(?<=\S)[>⟩〉)\]]\s*(?:[,;]|and|or)?\s*[<⟨〈(\[]", listed[1]) if listed else [text]
    return Chosen(tuple(f"<{', '.join(slot.strip() for slot in slots.split(','))}>" for slots in each))


def conjunction_key(label: str) -> tuple[str, ...]:
    """What two spellings of one conjunction share."""
    return tuple(map(_slot_key, label[1:-1].split(",")))


@lru_cache(maxsize=4_096)
def _slot_key(slot: str) -> str:
    return _squeezed(notation.respell(slot)).strip("'")
