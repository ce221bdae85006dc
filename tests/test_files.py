import json
import os
from pathlib import Path

import pytest

from algebench_widgets import InputError
from algebench_widgets.files import SavedFormat, write_atomically
from algebench_widgets.records import Record


class Note(Record, frozen=True):
    text: str


NOTES = SavedFormat("note", Note)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_file_opens_after_an_editor_saved_it_again(tmp_path, encoding):
    path = NOTES.save(tmp_path / "a.json", Note("π"))
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), encoding=encoding)
    assert NOTES.load(path) == Note("π")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ('{"format": "note", "version": 1, "content": {"text": 3}}', "Expected `str`"),
        ('{"format": "note", "version": 2, "content": {}}', "newer release"),
        ('{"format": "note", "version": 0, "content": {}}', "no version 0"),
        ('{"format": "lesson", "version": 1, "content": {}}', "holds 'lesson'"),
        ('{"format": "note", "version": 1, "content": ' + "[" * 100_000, "damaged"),
    ],
    ids=["empty", "wrong type", "newer", "version 0", "other format", "nested"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        NOTES.load(tmp_path / "a.json")


def test_an_older_file_passes_through_each_later_migration(tmp_path):
    migrations = (lambda old: {"lines": [old["body"]]}, lambda old: {"text": "".join(old["lines"])})
    notes, path = SavedFormat("note", Note, migrations), tmp_path / "a.json"
    for version, content in enumerate([{"body": "π"}, {"lines": ["π"]}, {"text": "π"}], start=1):
        path.write_text(json.dumps({"format": "note", "version": version, "content": content}))
        assert notes.load(path) == Note("π")
    assert json.loads(notes.save(path, Note("π")).read_bytes())["version"] == 3

    path.write_text('{"format": "note", "version": 1, "content": {}}')
    with pytest.raises(InputError, match="damaged"):
        notes.load(path)


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent\.json"):
        NOTES.load(tmp_path / "absent.json")
    with pytest.raises(InputError, match=r"Cannot write .*absent"):
        NOTES.save(tmp_path / "absent/a.json", Note(""))


def test_what_is_too_large_to_load_is_not_saved(tmp_path, monkeypatch):
    path = NOTES.save(tmp_path / "note.json", Note("old"))
    monkeypatch.setattr("algebench_widgets.files.MAX_SAVED_BYTES", path.stat().st_size)
    NOTES.save(path, Note("new"))
    with pytest.raises(InputError, match="the most that load"):
        NOTES.save(path, Note("more"))
    assert NOTES.load(path) == Note("new")


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    path = write_atomically(tmp_path / "a", b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_save_over_a_read_only_file_leaves_no_draft(tmp_path, monkeypatch):
    def as_on_windows(operation):
        def refusing_read_only_files(*paths, **options):
            if not Path(paths[-1]).stat().st_mode & 0o200:
                raise PermissionError(13, "Access is denied")
            return operation(*paths, **options)

        return refusing_read_only_files

    path = write_atomically(tmp_path / "a", b"old")
    path.chmod(0o444)
    monkeypatch.setattr(Path, "replace", as_on_windows(Path.replace))
    monkeypatch.setattr(Path, "unlink", as_on_windows(Path.unlink))
    with pytest.raises(InputError, match="Access is denied"):
        write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


@pytest.mark.parametrize("path", [None, 3, "a\0b"])
def test_what_is_no_path_is_refused(path):
    with pytest.raises(InputError, match="not the path of a file"):
        NOTES.save(path, Note("a"))
    with pytest.raises(InputError, match="not the path of a file"):
        NOTES.load(path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(InputError, match="not an ordinary file"):
        write_atomically(pipe, b"data")
    assert pipe.is_fifo()
