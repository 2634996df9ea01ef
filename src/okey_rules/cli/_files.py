"""Reading text files as people save them, and writing files without losing what was there."""

from __future__ import annotations

import errno
import io
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from okey_rules.cli._signals import undisturbed
from okey_rules.cli._terminal import CommandError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1254")
_FIRST_BYTES = 1 << 24


@contextmanager
def opened(path: str) -> Iterator[TextIO]:
    """A file, or standard input for ``-``. The bytes that are there at first give its encoding."""
    import chardet  # Most commands read no file, and it is slow to import.

    source = sys.stdin.fileno() if path == "-" else path
    with io.BufferedReader(io.FileIO(source, closefd=path != "-"), _FIRST_BYTES) as raw:
        found = chardet.detect(
            raw.peek(),
            include_encodings=_ENCODINGS,
            no_match_encoding="utf-8",
            max_bytes=_FIRST_BYTES,
        )
        if found["encoding"] is None and found["mime_type"] != "application/octet-stream":
            raise CommandError(f"{path}: not a text file, but {found['mime_type']}")
        yield io.TextIOWrapper(raw, found["encoding"] or "utf-8", errors="replace")


def lines(file: TextIO, longest: int) -> Iterator[str]:
    """Each line as it arrives. One of more than ``longest`` characters is cut to one more."""
    while line := file.readline(longest + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = file.readline(longest)


@contextmanager
def _draft_of(path: str) -> Iterator[tuple[Path, Path]]:
    """A new file beside the one that ``path`` leads to, and that one. Errors name ``path``."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".okey-{secrets.token_hex(8)}")
    try:
        if target.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if target.exists():
            target.open("a").close()  # Renaming would not notice that it is read-only.
        draft.touch(exist_ok=False)
        try:
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def _is_stream(path: str) -> bool:
    """A pipe or a device has no contents to lose, and cannot be replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def check_writable(path: str) -> None:
    if not _is_stream(path):
        with _draft_of(path):
            pass


def write(path: str, text: str) -> None:
    """Write all of the text, or leave the file as it was."""
    if _is_stream(path):
        try:
            Path(path).write_text(text, encoding="utf-8")
        except OSError as error:
            raise OSError(error.errno, error.strerror, path) from None
        return
    with undisturbed(), _draft_of(path) as (draft, target):
        if target.exists():
            shutil.copymode(target, draft)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
