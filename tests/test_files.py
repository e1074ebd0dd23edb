import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesym.errors import InputError, JobError
from bayesym.files import read_text, write_whole

WESTERN = ["", "a", "José", "José Müller", "×", "½", "€5", "a: 0.01×0.98\n", "1·2", "a: ‘x’"]
OTHER = ["≈0.198", "c: ≈0.198\n", "−2.3", "李", "\u200e0.1", "# coding: cp1252\né"]


def saved(folder: Path, data: bytes) -> Path:
    (path := folder / "file.txt").write_bytes(data)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", WESTERN + OTHER)
def test_unicode_is_read_however_short(tmp_path, text, encoding):
    assert read_text(saved(tmp_path, text.encode(encoding)), 1) == text


@pytest.mark.parametrize("text", WESTERN)
def test_windows_1252_is_read(tmp_path, text):
    assert read_text(saved(tmp_path, text.encode("cp1252")), 1) == text


@given(st.text().filter(lambda text: not text.startswith("\ufeff")))
def test_valid_utf8_is_always_utf8(tmp_path_factory, text):
    assert read_text(saved(tmp_path_factory.getbasetemp(), text.encode()), 1) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_after_five_megabytes_is_read_at_once(tmp_path, encoding):
    path = saved(tmp_path, ("a,b,c\n" * 850_000 + "José").encode(encoding))
    start = time.process_time()
    assert read_text(path, 8).endswith("\nJosé")
    assert time.process_time() - start < 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\x89PNG\x81\x8d", "not a text file"), (b"a" * 2**21, "limit of 1 MB")],
    ids=["binary", "large"],
)
def test_what_cannot_be_read_is_refused(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        read_text(saved(tmp_path, data), 1)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: cannot read"):
        read_text(tmp_path / "gone.txt", 1)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full_disk(self, data):
        self.touch()
        raise OSError(28, "No space left on device")

    write_whole(path := tmp_path / "out" / "marks.csv", "old")
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(JobError, match="No space left"):
        write_whole(path, "new")
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]
