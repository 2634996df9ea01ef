"""Reading text files as people save them, and writing files without losing what was there."""

from __future__ import annotations

import codecs
import errno
import io
import os
import re
import secrets
import shutil
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from okey_rules.cli._signals import undisturbed
from okey_rules.cli._terminal import CommandError

_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1254",
)
_FIRST_BYTES = 1 << 24

# A strict decoder fails a whole block at once, and so cannot say which line is at fault. This
# handler leaves a lone surrogate in place of the bad bytes instead. No real text contains one.
_LEAVE_SURROGATE = "okey_rules.leave_surrogate"
_SURROGATE = re.compile(r"[\ud800-\udfff]")
codecs.register_error(
    _LEAVE_SURROGATE, lambda error: ("\udfff", cast(UnicodeDecodeError, error).end)
)


class _Text(io.TextIOWrapper):
    """A text file that refuses bytes that its encoding cannot read, and names their line."""

    def __init__(self, raw: BinaryIO, encoding: str, path: str) -> None:
        super().__init__(raw, encoding, errors=_LEAVE_SURROGATE)
        self._source = "standard input" if path == "-" else path
        self._line = 1

    def read(self, size: int | None = -1, /) -> str:
        return self._checked(super().read, -1 if size is None else size)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self._checked(super().readline, size)

    def _checked(self, read: Callable[[int], str], size: int) -> str:
        try:
            text = read(size)
        except UnicodeError:  # UTF-16 and UTF-32 raise this if the byte-order mark is missing.
            raise self._unreadable(self._line) from None
        if not text.isascii():
            if bad := _SURROGATE.search(text):
                raise self._unreadable(self._line + text.count("\n", 0, bad.start()))
            if self._line == 1:  # Names such as utf-8 and utf-16-le leave the byte-order mark in.
                text = text.removeprefix("\ufeff")
        self._line += text.count("\n")
        return text

    def _unreadable(self, line: int) -> CommandError:
        return CommandError(
            f"{self._source}: line {line} is not {self.encoding} text; "
            "name the file's encoding with --encoding, or save it as UTF-8 text"
        )


@contextmanager
def opened(path: str, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a text file for reading, or standard input if the path is ``-``.

    Unless an encoding is given, it is guessed from the first bytes. Reading bytes that the
    encoding does not allow raises a `CommandError`.
    """
    source = sys.stdin.fileno() if path == "-" else path
    with io.BufferedReader(io.FileIO(source, closefd=path != "-"), _FIRST_BYTES) as raw:
        yield _Text(raw, encoding or _guess_encoding(raw.peek()), path)


def _guess_encoding(start: bytes) -> str:
    import chardet  # It is slow to import, and most commands read no file.

    found = chardet.detect(
        start, include_encodings=_ENCODINGS, no_match_encoding="utf-8", max_bytes=_FIRST_BYTES
    )["encoding"]
    # UTF-8 includes ASCII, and also reads any Turkish letters that come later.
    return "utf-8" if found is None or found == "ascii" else found


def lines(file: TextIO, longest: int) -> Iterator[str]:
    """Yield each line as it arrives, without its line end.

    A line that is too long is cut to ``longest + 1`` characters, so that the caller can tell.
    """
    while line := file.readline(longest + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = file.readline(longest)


@contextmanager
def _draft_of(path: str) -> Iterator[tuple[Path, Path]]:
    """Yield an empty temporary file, and the file that it is meant to replace.

    Symbolic links are followed, and both files are in one folder. Any error names ``path``.
    """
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


def file_to_write(path: str) -> str:
    """The type of such an argument."""
    if path == "-":
        raise ArgumentTypeError("name a file: the standard output is in use")
    return path


def _is_stream(path: str) -> bool:
    """Whether this is a pipe or a device, which has no contents to lose and cannot be replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


def check_writable(path: str, source: str | None = None) -> None:
    """Raise now the error that `write` would raise for a bad path, and change nothing.

    ``source`` is a file that was read, and must not be replaced.
    """
    if source is not None and os.path.isfile(path):
        read = os.stat(sys.stdin.fileno() if source == "-" else source)
        if os.path.samestat(read, os.stat(path)):
            raise CommandError(f"{path} is the file that was read: name another to write")
    if not _is_stream(path):
        with _draft_of(path):
            pass


def write(path: str, text: str) -> None:
    """Write all of the text in UTF-8, or leave the file as it was."""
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
