"""The problems that ship with bayesym."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
FOLDER = _PACKAGE / "problems" if (_PACKAGE / "problems").is_dir() else _PACKAGE.parent / "problems"
"""Inside the package in a wheel, and beside it in a checkout."""


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.yaml"))}


def sample_class(name: str) -> Path:
    return FOLDER / "classes" / f"{name}.csv"
