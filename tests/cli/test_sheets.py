"""``check --csv``."""

import codecs
import csv
import io
from itertools import product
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
    assert rows == [[*map(str.strip, header), *added], ROWS[0] + WINS, [], ROWS[1] + LOSES]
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
        ("name,tiles", "'gösterge', 'wild' or 'okey'; add one, or give --indicator"),
        ("name,indicator", "no column 'tiles' or 'taşlar'"),
        ("indicator,tile1,tile2", "2 columns of one tile each, but a hand has 14"),
        ('indicator,"tiles', "not valid CSV, as when a quote is not closed"),
        ("name,score", "no header names a column of tiles"),
        ("indicator,gösterge,tiles", "1 ('indicator') and 2 ('gösterge') could"),
        ("indicator,tiles,Taşlar", "2 ('tiles') and 3 ('Taşlar') could"),
        ("indicator" + ",tile1" * 14, "2 ('tile1') and 3 ('tile1') could"),
    ],
)
def test_a_missing_or_ambiguous_column_is_refused_by_name(check, header, cause):
    assert cause in check(f"{header}\nK9,{MELDS}\n")[1].refusal()


def test_an_empty_sheet_is_called_empty(check):
    assert "the sheet is empty" in check("")[1].refusal()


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
    texts = ["'=x", "'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "' =1", "'\t'=1", "-5", "+1,5", "a=b"]
    assert [row[0] for row in rows] == texts


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("order", [1, -1])
def test_a_heading_may_have_a_line_break(check, delimiter, order):
    header, row = ["Gösterge\ntaşı", "taşlar"][::order], ["K9", MELDS.replace("R2", "K10")][::order]
    rows, _ = check(sheet(header, row, delimiter=delimiter), "--indicator", "K1")
    assert (rows[0][:2], rows[1:]) == (header, [row + WINS])


@pytest.mark.parametrize("title", ['x;"Our\ntiles\n"', '"Friday', '"Friday" night'])
def test_no_part_of_a_title_is_taken_for_the_header(check, title):
    rows, _ = check(f'{title}\nname;tiles\n"Can";{MELDS}\n', "--indicator", "K9")
    assert rows[1:] == [["Can", MELDS, *WINS]]


def test_a_header_that_a_stray_quote_joins_to_the_title_is_refused(check):
    outcome = check(f'"Friday\n"indicator","tiles"\nK9,{MELDS}\n', "--indicator", "K1")[1]
    assert "line 1: the header is not valid CSV" in outcome.refusal()


@pytest.mark.parametrize("above", ["title\n" * 100, ("x" * 100_000 + "\n") * 10], ids=len)
def test_a_header_too_far_down_is_refused_with_the_limit(check, above):
    refusal = check(f"{above}indicator,tiles\n")[1].refusal()
    assert "in the first 100 lines or 1,000,000 characters" in refusal


def test_spaces_in_cells_are_kept_and_printed_headings_are_stripped(check):
    header, row = [" name ", " note", " indicator", " tiles"], ["  Can", ' "a", "b"', " K9", MELDS]
    rows, _ = check(sheet(header, row))
    assert (rows[0][:4], rows[1]) == (["name", "note", "indicator", "tiles"], row + WINS)


def test_a_space_may_be_typed_before_a_quoted_cell(check):
    tiles = MELDS.replace(" ", ", ")
    rows, _ = check(f'"a, b", "indicator", "tiles"\n "two\nlines,", K9, "{tiles}"\n')
    assert rows[1:] == [["two\nlines,", "K9", tiles, *WINS]]


@pytest.mark.parametrize("name", ["BM", "MZ", "ID3", "OTTO", "GIF89a", "%PDF-"])
def test_a_sheet_may_start_like_another_type_of_file(check, name):
    rows, _ = check(sheet([name, "gösterge", "taşlar"], ROWS[0]))
    assert (rows[0][0], rows[1]) == (name, ROWS[0] + WINS)


def test_stray_quotes_do_not_make_lines_be_read_over_and_over(check, monkeypatch):
    fed, reader = [], csv.reader
    monkeypatch.setattr(
        csv, "reader", lambda lines, **how: reader((fed.append(x) or x for x in lines), **how)
    )
    rows, _ = check("id,name,indicator,tiles\n" + f'1","x","K9","{MELDS}\n' * 500)
    assert ["quote is not closed" in row[-1] for row in rows[1:]] == [True] * 500
    assert len(fed) < 4 * 500
    fed.clear()
    assert "not valid CSV" in check('1","2","3\n' * 100)[1].refusal()
    assert len(fed) < 8 * 100


def test_the_rows_after_a_stray_quote_are_read_as_usual(check):
    good = [["Can", "K9", MELDS], ["two\nlines", "K9", MELDS]]
    rows, _ = check('name,indicator,tiles\n"Ali,K9,R1\n' + sheet(*good))
    assert rows[2:] == [row + WINS for row in good]


def test_a_row_of_many_lines_has_the_limit_of_one_line(check):
    rows, _ = check("indicator,tiles\n" + f'{"x" * 100_000}","\n' * 12)
    assert (len(rows), "the row has over 1,000,000 characters" in rows[1][-1]) == (13, True)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_formula_appears_whichever_delimiter_splits_the_output(check, delimiter):
    notes = [f"x{a}{b}=1+1{a}" for a, b in product(",;\t\n", ["", " ", '"', "\t", ";"])]
    rows = [[note, MELDS, note] for note in notes]
    text = sheet(["x;=1", "tiles", "x,@y"], *rows, delimiter=delimiter)
    printed = check(text, "--indicator", "K9")[1].out
    check(text, "--indicator", "K9", "--output", "out.csv")
    for output, split_at in product([printed, Path("out.csv").read_text("utf-8-sig")], ",;\t"):
        cells = [x for row in csv.reader(io.StringIO(output), delimiter=split_at) for x in row]
        assert output.count("=1+1") == 2 * len(notes)
        assert [cell for cell in cells if cell.lstrip().startswith(("=", "@"))] == []


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("name", ["out.csv", "hands.csv"])
def test_a_saved_sheet_has_the_inputs_delimiter_and_title(check, delimiter, name):
    title, header = ["Salı", "", ""], ["ad", "gösterge", "taşlar"]
    text = sheet(title, header, *ROWS, delimiter=delimiter)
    _, outcome = check(text, "--output", name)
    assert (outcome.status, outcome.out, outcome.err[:7]) == (1, "", "2 rows:")
    assert Path(name).read_bytes().startswith(codecs.BOM_UTF8)
    saved = csv.reader(io.StringIO(Path(name).read_text("utf-8-sig")), delimiter=delimiter)
    added = ["wins", "pattern", "distance", "error"]
    assert list(saved) == [title, header + added, ROWS[0] + WINS, ROWS[1] + LOSES]


def test_a_sheet_that_cannot_be_read_to_its_end_is_not_saved(check):
    text = sheet(["name", "indicator", "tiles"], ROWS[1], ["Gül", "K9", MELDS])
    assert "line 3" in check(text, "--output", "hands.csv", encoding="cp857")[1].refusal()
    assert Path("hands.csv").read_bytes() == text.encode("cp857")


@pytest.mark.parametrize(("first", "second"), list(product(["classic", "101"], repeat=2)))
def test_a_sheet_that_is_checked_again_has_one_set_of_verdicts(check, first, second):
    text = sheet(["name", "indicator", "tiles"], *ROWS, [], ["=x;=y", "K9", "R1"])
    checked = check(text, "--game", first)[1].out
    assert check(checked, "--game", second) == check(text, "--game", second)


def test_new_verdicts_replace_all_old_ones_and_none_of_the_users_columns(check):
    added = ["wins", "pattern", "distance", "error"]
    header = ["wins", "tiles", *added, "error", *added]
    text = sheet(header, ["3", MELDS, *LOSES, "mine", *LOSES], ["", "", *LOSES, "", *LOSES])
    rows, _ = check(text, "--indicator", "K9")
    assert rows == [header[:7], ["3", MELDS, *WINS, "mine"], []]


def test_cells_that_spill_into_old_verdicts_are_kept(check):
    text = f"indicator,tiles,wins,pattern,distance,error\nK9,{MELDS.replace(' ', ',')}\n"
    row = check(text)[0][1]
    assert (row[5], row[1:2] + row[6:]) == ("15 cells, but the header has 6", MELDS.split())


def test_a_file_of_lines_takes_the_indicator_too(run):
    wild = MELDS.replace("R2", "K10")
    lines = [wild, f"K1 | {wild}", wild.replace(" Y7", " | Y7"), wild.replace(" ", "|")]
    Path("hands.txt").write_text("\n".join(lines))
    out = run("check", "--file", "hands.txt", "--indicator", "K9").out
    assert ["Wins" in line for line in out.splitlines()] == [True, False, True, True]


def test_a_saved_sheet_keeps_its_headings_and_drops_the_line_that_names_its_delimiter(run):
    Path("in.csv").write_text(f"sep=;\nindicator; tiles\nK9;{MELDS}\n")
    run("check", "--csv", "in.csv", "--output", "out.csv")
    assert Path("out.csv").read_text(encoding="utf-8").startswith("\ufeffindicator; tiles;wins")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "cp1256"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("\ufeff", "utf-8")],
)
def test_a_sheet_that_is_checked_in_place_keeps_its_encoding(run, mark, encoding):
    rows = f"{mark}name\tindicator\ttiles%s\nمحمد\tK9\t{MELDS}%s\n"
    Path("f.csv").write_bytes((rows % ("", "")).encode(encoding))
    assert run("check", "--csv", "f.csv", "--output", "f.csv").status == 0
    added = "\twins\tpattern\tdistance\terror", "\ttrue\tmelds\t0\t"
    assert Path("f.csv").read_bytes() == (rows % added).encode(encoding)


def test_a_letter_of_our_own_that_the_encoding_lacks_is_replaced(check):
    check("indicator,tiles\nK9,S5\n", "--encoding", "cp1256", "--output", "out.csv")
    assert b"may mean sar? or siyah" in Path("out.csv").read_bytes()


def test_in_turkish_a_row_whose_only_letter_is_k_is_refused(check):
    rows, _ = check(f"indicator,tiles\nK9,{MELDS}\nK9,K1 K2 K3\n", "--lang", "tr")
    assert (rows[1][2], "kır9 ya da siy9" in rows[2][-1]) == ("true", True)
