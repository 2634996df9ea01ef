"""Text files as people save them: any line ends, UTF-8, UTF-16, UTF-32 or Windows Turkish."""

from __future__ import annotations

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from okey_rules import Record

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SNIFFED = 64


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by a zero in most of its even or its odd bytes.
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if 2 * zeros.count(0) > len(zeros):
            return encoding
    return None


@contextmanager
def opened(path: str) -> Iterator[io.TextIOWrapper]:
    """A file, or standard input for ``-``. Pass what is read from it through `mended`."""
    with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as raw:
        if encoding := _wide_encoding(raw.peek(_SNIFFED)[:_SNIFFED]):
            yield io.TextIOWrapper(raw, encoding, errors="replace")
        else:
            yield io.TextIOWrapper(raw, "utf-8", errors="surrogateescape")


def mended(text: str) -> str:
    """Read text that was not UTF-8 as Windows Turkish, and drop a byte order mark."""
    text = text.removeprefix("\ufeff")
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.encode(errors="surrogateescape").decode("cp1254", errors="replace")
    return text


def lines(path: str, longest: int) -> Iterator[str]:
    """Each line as it arrives. One of more than ``longest`` characters is cut to one more."""
    with opened(path) as file:
        while line := file.readline(longest + 1):
            yield mended(line.removesuffix("\n"))
            while line and not line.endswith("\n"):
                line = file.readline(longest)


def write_record(path: str, record: Record) -> None:
    Path(path).write_text(record.to_json() + "\n", encoding="utf-8")
