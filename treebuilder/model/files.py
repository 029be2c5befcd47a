"""Reading and writing whole files, with errors that name them."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from treebuilder.model.errors import InputError
from treebuilder.model.limits import MAX_FILE_BYTES
from treebuilder.model.spelling import quoted

DATA = Path(__file__).parents[1] / "data"
PathLike = str | os.PathLike[str]
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls begin


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A path is needed here, not {quoted(path)}.")
    return Path(path)


def names_a_file(text: str) -> bool:
    """Tell a file from a word, where an argument may be either."""
    is_there = os.path.exists(text) and not os.path.isdir(text)  # a pipe will do
    return is_there or re.fullmatch(r"\S+\.[A-Za-z]+(:\S+)?", text) is not None


def read_bytes(path: PathLike) -> bytes:
    try:
        with as_path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
    return data


def read_text(path: PathLike) -> str:
    """Return a UTF-8 file's text, with each line ended by a plain newline."""
    data = read_bytes(path)
    if data.startswith(_OFFICE_FILES):
        raise InputError(f"{path} is a spreadsheet or an archive, not text. Export it as CSV.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8. Save it as UTF-8.") from error
    if "\0" in text:
        raise InputError(f"{path} holds NUL bytes, so it is not plain text. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_writable(paths: Iterable[Path]) -> None:
    """Fail now, rather than after a long search, if a file cannot be written."""
    for path in paths:
        folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))
        if os.path.isdir(path):
            raise InputError(f"Cannot write {path}: it is a folder. Name a file in it.")
        if not folder.is_dir():
            raise InputError(f"Cannot write {path}: {folder} is not a folder.")
        if ".." in path.absolute().relative_to(folder).parts:  # it would hide an existing file
            raise InputError(f"Cannot write {path}: the folder before .. does not exist.")
        if not os.access(folder, os.W_OK | os.X_OK):
            raise InputError(f"Cannot write {path}: no permission to write in {folder}.")


def write_atomically(contents: Mapping[Path, bytes]) -> None:
    """Replace the files only once all of them have been written in full."""
    check_writable(contents)
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
                path.write_bytes(data)
                continue
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f".treebuilder-{os.urandom(8).hex()}.tmp")
            with draft.open("xb") as file:
                drafts[draft] = target
                file.write(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
        for draft, path in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
