"""A block named after a file is saved as that file. A `console` block is run, and must print what it shows."""

import io
import re
import shlex
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path

from bayesym.cli import main

PAGE = Path(__file__).parent.parent / "docs" / "tutorial.md"
MODES = {">": "w", ">>": "a"}


def run(command):
    """As much of a shell as the page needs."""
    words, terminal = shlex.split(command), io.StringIO()
    mode, target = (MODES[words[-2]], Path(words[-1])) if words[-2] in MODES else (None, None)
    program, *arguments = words[:-2] if target else words
    with target.open(mode) if target else nullcontext(terminal) as out, redirect_stdout(out), redirect_stderr(terminal):
        if program == "bayesym":
            status = main(arguments)
            assert bool(status) == terminal.getvalue().startswith("error:"), command
        else:
            print({"echo": str, "cat": lambda name: Path(name).read_text(encoding="utf-8")}[program](*arguments))
    return terminal.getvalue()


def test_the_tutorial_prints_what_it_shows(tmp_path, monkeypatch):
    blocks = re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```$", PAGE.read_text(encoding="utf-8"))
    monkeypatch.chdir(tmp_path)
    for language, name, text in blocks:
        if language != "console":
            Path(name).write_text(text, encoding="utf-8")
            continue
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text):
            printed = " ".join(run(command).split())
            pattern = ".*".join(re.escape(" ".join(piece.split())) for piece in shown.split("..."))
            assert re.fullmatch(pattern, printed), f"{command}\n{printed}"
    assert {"gradebook.csv", "changes.csv", "report.html"} <= {path.name for path in Path("marked").iterdir()}
