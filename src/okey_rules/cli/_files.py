"""Reading text files as people save them, and writing files without losing what was there."""

from __future__ import annotations

import codecs
import io
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO, cast

from okey_rules._support._sizes import LONGEST_JSON
from okey_rules.cli._terminal import CommandError, undisturbed
from okey_rules.documents._json import read_json
from okey_rules.errors import FormatError

_NARROW, _WIDE = ["utf_8", "cp1254"], ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_FIRST_BYTES = 1 << 24
_NOT_ASCII = bytes(range(0x80, 0x100))
_SAVED_KIND = re.compile(r'"kind"\s*:\s*"(okey101/)?(record|state|pad)"')

# A strict decoder fails a whole block at once, and so cannot say which line is at fault. This
# handler leaves a lone surrogate in place of the bad bytes instead. No real text contains one.
_LEAVE_SURROGATE = "okey_rules.leave_surrogate"
_SURROGATE = re.compile(r"[\ud800-\udfff]")
codecs.register_error(
    _LEAVE_SURROGATE, lambda error: ("\udfff", cast(UnicodeDecodeError, error).end)
)


class Text(io.TextIOWrapper):
    """A text file that refuses bytes that its encoding cannot read, and names their line."""

    def __init__(self, raw: io.BufferedReader[io.FileIO], encoding: str, path: str) -> None:
        super().__init__(raw, encoding, errors=_LEAVE_SURROGATE)
        self._path, self._line = path, 1
        self._mark = raw.peek()[:4]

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
            "{path}: line {line} is not {encoding} text; "
            "name the file's encoding with --encoding, or save it as UTF-8 text",
            path=self._path,
            line=line,
            encoding=self.encoding,
        )

    def encoded_alike(self, text: str) -> bytes:
        """In this file's encoding, with its byte-order mark. Excel needs one to know UTF-8."""
        for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8"):
            if self._mark.startswith(mark := "\ufeff".encode(encoding)):
                return mark + text.encode(encoding)
        is_utf8 = codecs.lookup(self.encoding).name in ("utf-8", "ascii")
        return text.encode("utf-8-sig" if is_utf8 else self.encoding, "replace")


@contextmanager
def opened(path: str, encoding: str | None = None) -> Iterator[Text]:
    """Open a text file for reading, or standard input if the path is ``-``.

    Unless an encoding is given, it is guessed from the first bytes. Reading bytes that the
    encoding does not allow raises a `CommandError`.
    """
    source = sys.stdin.fileno() if path == "-" else path
    with io.BufferedReader(io.FileIO(source, closefd=path != "-"), _FIRST_BYTES) as raw:
        yield Text(raw, encoding or _guess_encoding(raw.peek()), path)


def _guess_encoding(start: bytes) -> str:
    from charset_normalizer import from_bytes  # Most commands read no file.

    whole_letters = start.rstrip(_NOT_ASCII)  # A pipe may pause in the middle of a character.
    found = from_bytes(
        whole_letters, cp_isolation=_WIDE if b"\0" in start else _NARROW, threshold=1
    ).best()
    return "utf-8" if found is None else found.encoding.replace("_", "-")


@contextmanager
def saved_document(path: str, encoding: str | None = None) -> Iterator[object]:
    """The JSON of a file. Any fault that the block finds in it is told with the file's name."""
    try:
        with opened(path, encoding) as file:
            document = read_json(file.read(LONGEST_JSON + 1))
        yield document
    except FormatError as error:
        raise CommandError("{path}: {cause}", path=path, cause=error) from None


def lines(file: TextIO, longest: int) -> Iterator[str]:
    """Yield each line as it arrives, without its line end.

    A line that is too long is cut to ``longest + 1`` characters, so that the caller can tell.
    """
    while line := file.readline(longest + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = file.readline(longest)


def _is_stream(path: str) -> bool:
    """Whether this is a pipe or a device, which has no contents to lose and cannot be replaced."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


@contextmanager
def _naming(path: str) -> Iterator[None]:
    """An error names the user's file, and not the draft or the lock beside it."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


@contextmanager
def _draft_of(path: str) -> Iterator[tuple[Path, Path]]:
    """The place for a draft, and the file that it is to replace. Symbolic links are followed."""
    target = Path(os.path.realpath(path))
    with _naming(path):
        if target.exists():
            target.open("a").close()  # Renaming would not notice that it is read-only.
        folder = TemporaryDirectory(prefix=".okey-", dir=target.parent)
    with folder:
        yield Path(folder.name, "draft"), target


def check_writable(path: str, force: bool, source: str | None = None) -> None:
    """Raise now the error that `write` would raise for a bad path, and change nothing.

    ``source`` is a file that was read, and is never replaced. Nor is a saved game or pad, unless
    by ``force``.
    """
    if _is_stream(path):
        return
    if os.path.isfile(path):
        read = source and os.stat(sys.stdin.fileno() if source == "-" else source)
        if read and os.path.samestat(read, os.stat(path)):
            raise CommandError("{path} is the file that was read: name another to write", path=path)
        with open(path, "rb") as file:  # Without its zero bytes, JSON is ASCII in any encoding.
            text = file.read(_FIRST_BYTES).replace(b"\0", b"").decode("ascii", "ignore")
        if not force and text.lstrip().startswith("{") and _SAVED_KIND.search(text):
            raise CommandError(
                "{path} is a saved game or score sheet: name another file, or add --force",
                path=path,
            )
    with _draft_of(path):
        pass


def write(path: str, data: str | bytes, then: Callable[[], None] = lambda: None) -> None:
    """Write all of the data, or leave the file as it was. ``then`` must succeed too."""
    data = data.encode() if isinstance(data, str) else data
    if _is_stream(path):
        with _naming(path):
            Path(path).write_bytes(data)
        return then()
    with undisturbed(), _draft_of(path) as (draft, target):
        with _naming(path), draft.open("wb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        then()
        with _naming(path):
            draft.replace(target)


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Other commands that would change this file wait until the block ends."""
    from filelock import FileLock

    check_writable(path, force=True)  # Or else the lock would make a folder that is missing.
    target = Path(os.path.realpath(path))
    with _naming(path):
        lock = FileLock(target.with_name(f".{target.name}.lock")).acquire()
    with lock:
        yield
