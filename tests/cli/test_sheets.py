"""``check --csv``."""

import csv
import io
from pathlib import Path

import pytest

from tests.support import JUNK, MELDS, PAIRS

WINS, LOSES = ["true", "melds", "0", ""], ["false", "", "7", ""]
ROWS = [["Ayşe", "siyah 9", MELDS.replace(" ", ", ")], ["Can", "K9", JUNK]]


@pytest.fixture
def check(run):
    def check(text, *options, encoding="utf-8"):
        Path("hands.csv").write_bytes(text.encode(encoding))
        outcome = run("check", "--csv", "hands.csv", *options)
        return list(csv.reader(io.StringIO(outcome.out))), outcome

    return check


def sheet(*rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
@pytest.mark.parametrize("names", [["Indicator", "tiles "], ["GÖSTERGE", "Taşlar"]])
def test_sheets_as_people_save_them(check, delimiter, encoding, names):
    title, header, empty = ["Tiles; round 1", "", ""], ["name", *names], [""] * 3
    text = sheet(title, empty, header, ROWS[0], empty, ROWS[1], delimiter=delimiter)
    rows, outcome = check(text, encoding=encoding)
    added = ["wins", "pattern", "distance", "error"]
    assert rows == [header + added, ROWS[0] + WINS, [], ROWS[1] + LOSES]
    assert outcome.status == 1
    assert outcome.err == "2 rows: 1 winning, 1 not winning, 0 bad; 2 lines above the header\n"


@pytest.mark.parametrize("name", ["tile{}", "Taş {}", "{}. taş", "T{}", "{}"])
def test_a_column_for_each_tile(check, name):
    header = ["hand", *map(name.format, range(1, 16))]
    text = sheet(header, [1, *PAIRS.split(), ""], [2, *MELDS.split(), "J"])
    rows, outcome = check(text, "--indicator", "K9")
    assert ([row[-4:] for row in rows[1:]], outcome.status) == (
        [["true", "pairs", "0", ""], WINS],
        0,
    )


def test_the_option_gives_the_indicator_of_rows_that_have_none(check):
    wild = MELDS.replace("R2", "K10")
    rows, _ = check(sheet(["indicator", "hand"], ["", wild], ["K1", wild]), "--indicator", "K9")
    assert [row[2] for row in rows[1:]] == ["true", "false"]


def test_a_single_column_needs_no_quotes(check):
    rows, _ = check(f"taşlar\n{MELDS.replace(' ', ',')}\n", "--indicator", "K9")
    assert rows[1][1:] == WINS


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("name,tiles", "has no column 'indicator' or 'gösterge'; add one, or give --indicator"),
        ("name,indicator", "has no column 'tiles' or 'taşlar'"),
        ("indicator,tile1,tile2", "has 2 columns of one tile each, but a hand has 14"),
        ("name,score", "no header names a column of tiles"),
        ("indicator,gösterge,tiles", "'indicator' (column 1) and 'gösterge' (column 2) could both"),
        ("indicator,tiles,Taşlar", "'tiles' (column 2) and 'Taşlar' (column 3) could both"),
        ("indicator" + ",tile1" * 14, "could both be tile 1"),
    ],
)
def test_a_missing_or_ambiguous_column_is_refused_by_name(check, header, cause):
    assert cause in check(f"{header}\nK9,{MELDS}\n")[1].refusal()


def test_a_bad_row_gets_its_error_and_no_row_is_dropped(check):
    lines = ["indicator,tiles", "K9,R1", f",{MELDS}", "K9", f"K9,{MELDS},more", 'K9,"R1', "K9,S5"]
    rows, outcome = check("\n".join([*lines, f"K9,{MELDS}"]))
    causes = ["got 1", "no indicator", "got 0", "3 cells, but the header has 2", "quote", "sarı"]
    assert [cause in row[5] for cause, row in zip(causes, rows[1:-1], strict=True)] == [True] * 6
    assert (rows[4][-1], rows[-1][2:], outcome.status) == ("more", WINS, 2)


def test_a_cell_that_would_run_as_a_formula_stays_text(check):
    notes = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "-5", "+1,5", "a=b"]
    text = sheet(["=x", "tiles"], *([note, MELDS] for note in notes))
    rows, _ = check(text, "--indicator", "K9")
    texts = ["'=x", "'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "'=1", "'\t=1", "-5", "+1,5", "a=b"]
    assert [row[0] for row in rows] == texts


def test_a_file_of_lines_takes_the_indicator_too(run):
    wild = MELDS.replace("R2", "K10")
    lines = [wild, f"K1 | {wild}", wild.replace(" Y7", " | Y7"), wild.replace(" ", "|")]
    Path("hands.txt").write_text("\n".join(lines))
    out = run("check", "--file", "hands.txt", "--indicator", "K9").out
    assert ["Wins" in line for line in out.splitlines()] == [True, False, True, True]
