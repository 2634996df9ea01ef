"""``okey-rules score``."""

from __future__ import annotations

import json
import os
import re
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import attrs

from okey_rules import Amendment, FormatError, OkeyError, solve, to_data
from okey_rules._checks import printable, quote
from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules.cli._csv import printing_rows
from okey_rules.cli._files import locked, saved_document, write
from okey_rules.cli._terminal import (
    AddArgument,
    CommandError,
    check_number,
    complain,
    explained,
    is_given,
    option,
    refuse_together,
    refuse_without,
    say,
)
from okey_rules.cli._typing import (
    number_or_text,
    plain,
    read_pattern,
    read_rules,
    refuse_ambiguous_letter,
)
from okey_rules.documents._pads import TOTALS, in_order, name_key, waiting_in
from okey_rules.render import text
from okey_rules.render._text import sheet_rows
from okey_rules.variants import NAMES, game_named, game_of_document, game_of_rules
from okey_rules.words._play import of_card
from okey_rules.words._speaker import Speaker

_NOTHING = ("", "-", "_", "x", "no", "none", "yok", "acmadi")
_ENTER_A_ROUND = ("winner", "no_winner", "held", "opened", "totals")
_CHANGES = (*_ENTER_A_ROUND, "amend", "undo")
_GAMES_OF = {
    fact: [name for name in NAMES if fact in attrs.fields_dict(game_named(name).entry_type)]
    for name in NAMES
    for fact in attrs.fields_dict(game_named(name).entry_type)
}
"""Each fact about a round has an option of its name. These are the games that have it."""


def add_arguments(add: AddArgument) -> None:
    add("--indicator", metavar="TILE", help="the tile that lay face up, if the score needs it")
    add("--winner", metavar="SEAT", help="who finished, by number or name")
    add("--no-winner", action="store_true", help="nobody finished")
    add("--on-wild", action="store_true", help="the winner's last discard was a wild")
    add("--held", nargs="+", metavar="HAND", help="each seat's tiles in quotes, or their sum")
    add("--totals", nargs="+", metavar="N", help="a round as bare numbers, one for each seat")
    add("--amend", nargs="+", metavar="N", help="add these to the scores; then any reason")
    add("--json", action="store_true", help="print the card or the sheet as JSON")
    add("--sheet", metavar="FILE", help="show the sheet in this file, after any change")
    add("--names", nargs="+", metavar="NAME", help="the players, on a sheet's first use")
    add("--csv", action="store_true", help="print the sheet for a spreadsheet")
    add("--round", type=int, metavar="N", help="replace, amend or undo in this round, from 1")
    add("--insert", action="store_true", help="with --round, move that round down instead")
    add("--remove", type=int, metavar="N", help="remove this round, with its amendments")
    add("--undo", action="store_true", help="take back the last amendment, or else the last round")
    add("--print", action="store_true", help="show what would happen, and write nothing")
    add("--pattern", help="classic: melds or pairs (default: the winner's tiles, or melds)")
    add("--shown-by", metavar="SEAT", help="classic: who showed the indicator's twin")
    add("--opened", nargs="+", metavar="HOW", help="101: for each seat, melds, pairs or -")
    add("--wilds", nargs="+", metavar="N", help="101: each seat's wilds, beside a sum")
    add("--fines", nargs="+", metavar="N", help="101: each seat's fines in the round")
    add("--worths", nargs="+", metavar="N", help="101: the points or pairs of each opening")
    add("--from-hand", action="store_true", help="101: the winner finished from hand")


def run(_: Speaker, args: Namespace) -> int:
    """Score a round that was played at a real table, or keep a whole game's sheet.

    Seats count from 0. A list has an entry for each seat, with - for none.
    """
    refuse_together(args, "winner", "no_winner")
    refuse_together(args, "totals", "no_winner", *(it for it in _GAMES_OF if it != "totals"))
    refuse_together(args, "undo", "no_winner", "amend", "insert", *_GAMES_OF)
    refuse_together(args, "remove", "undo", "round", "no_winner", "amend", *_GAMES_OF)
    refuse_together(args, "csv", "json")
    for typed in (args.indicator or "", *(args.held or ())):
        refuse_ambiguous_letter(_, typed)
    refuse_without(args, ["sheet"], "undo", "remove", "round", "csv")
    refuse_without(args, ["round"], "insert")
    if args.sheet is not None:
        refuse_without(args, _ENTER_A_ROUND, "insert", *_GAMES_OF)
        refuse_without(args, _CHANGES, "round")
        with nullcontext() if args.print or _only_looks(args) else locked(args.sheet):
            _keep_sheet(_, args)
        return 0
    pad = _new_pad(args)
    with _by_name(_, pad) as _:
        card = _amended(pad, args, 1, entries=[_entry(_, pad, args)]).cards[0]
    say(json.dumps(to_data(card)) if args.json else "\n".join(of_card(_, card, every_seat=True)))
    return 0


def _is_saved(path: str) -> bool:
    return os.path.exists(path) and os.path.getsize(path) > 0


def _only_looks(args: Namespace) -> bool:
    changes = (*_CHANGES, "remove", "names")
    return _is_saved(args.sheet) and not any(is_given(args, it) for it in changes)


@contextmanager
def _by_name(_: Speaker, pad: Any) -> Iterator[Speaker]:
    """A speaker that has the pad's names. Any refusal in the block uses them too."""
    _ = _.or_names(pad.names)
    try:
        yield _
    except OkeyError as error:
        cause = explained(_, error)
        if error.seat is not None and 0 <= error.seat < pad.rules.players:
            cause = cause.replace(f"seat {error.seat}:", f"{_.seat(error.seat)}:")
        raise CommandError("{cause}", cause=cause) from None


def _keep_sheet(_: Speaker, args: Namespace) -> None:
    saved = _saved_pad(args) if _is_saved(args.sheet) else None
    pad = saved or _new_pad(args)
    if (names := _names(args)) not in (None, pad.names):
        if pad.names:
            raise CommandError(
                "{path} keeps its names: {names}", path=args.sheet, names=", ".join(pad.names)
            )
        pad = attrs.evolve(pad, names=names)
    with _by_name(_, pad) as _:
        pad, notes = _changed(_, pad, args)

    def show() -> None:
        if args.csv:
            _print_csv(_, pad)
        else:
            print(pad.to_json() if args.json else text(pad, lang=_.lang), flush=True)
        for note in notes:
            complain(note) if args.json or args.csv else print(printable(note), flush=True)

    if args.print or pad is saved:
        show()
    else:  # It is shown first, so that the file changes only if the whole command succeeds.
        write(args.sheet, pad.to_json() + "\n", then=show)


def _print_csv(_: Speaker, pad: Any) -> None:
    write_row, (names, *rows) = printing_rows(), sheet_rows(_, pad)
    if not sys.stdout.isatty() and not "".join(names + [it[0] for it in rows]).isascii():
        sys.stdout.write("\ufeff")  # Without this mark, Excel does not read UTF-8.
    write_row(
        [f"'{it}" if re.fullmatch(r"[+-]?[\d.,/:-]+(e.?\d+|%)?", it, re.I) else it for it in names]
    )
    for label, *numbers in rows:
        write_row([label, *(it.removeprefix("+") for it in numbers)])
    sys.stdout.flush()


def _changed(_: Speaker, pad: Any, args: Namespace) -> tuple[Any, list[str]]:
    """The pad after the command, and notes on whatever that took away."""
    count, notes = len(pad.entries), []
    if args.remove is not None:
        return _removed(_, pad, args.remove, args)
    if args.round is not None:
        check_number(args.round, "--round", 1, count + (not pad.is_over or bool(waiting_in(pad))))
    if args.undo:
        return _undone(_, pad, args.round or count + bool(waiting_in(pad)) or 1, args)
    if not any(is_given(args, it) for it in _ENTER_A_ROUND):
        return _amended(pad, args, args.round or count or 1), []
    entry, number = _entry(_, pad, args), args.round or count + 1
    entries, amendments = list(pad.entries), pad.amendments
    if args.insert:
        amendments = [
            attrs.evolve(it, round_number=it.round_number + (it.round_number >= number))
            for it in amendments
        ]
    elif number <= count:
        again = ["--round", str(number), *_entering(_, entries.pop(number - 1))]
        notes = _told(_, _("Replaced round {round}.", round=number), again)
    entries.insert(number - 1, entry)
    return _amended(pad, args, number, entries=entries, amendments=amendments), notes


def _names(args: Namespace) -> tuple[str, ...] | None:
    typed = args.names and (re.split("[,;]", args.names[0]) if len(args.names) == 1 else args.names)
    return tuple(it.strip(",; ") for it in typed) if typed else None


def _seat(pad: Any, typed: str) -> int:
    """A name in any letter case, or failing that without its accents; or else a number."""
    for key in (name_key, plain):
        seats = [at for at, name in enumerate(pad.names or ()) if key(name) == key(typed.strip())]
        if len(seats) == 1:
            return seats[0]
    if isinstance(seat := number_or_text(typed), int):
        return seat
    known = ", ".join(pad.names or map(str, range(pad.rules.players)))
    raise CommandError("no player is called {name}; use {names}", name=quote(typed), names=known)


def _new_pad(args: Namespace) -> Any:
    rules = read_rules(args)
    return game_of_rules(rules).pad_type(rules, names=_names(args))


def _saved_pad(args: Namespace) -> Any:
    """The game and the rules may be given again, but only as the file has them."""
    with saved_document(args.sheet) as document:
        game = game_of_document(document)
        try:
            pad = game.pad_type.from_dict(document)
        except FormatError as error:
            if not error.path.startswith(tuple(f"$.{it}" for it in TOTALS)):
                raise
            raise CommandError(
                "{path}: its totals do not follow from its rounds, at {field}. After editing a "
                "round, delete the fields {totals}: they are then worked out again",
                path=args.sheet,
                field=error.path,
                totals=", ".join(TOTALS),
            ) from None
    if args.game not in (None, game.name):
        raise CommandError("{path} is a sheet of --game {game}", path=args.sheet, game=game.name)
    args.game = game.name
    if read_rules(args, **attrs.asdict(pad.rules)) != pad.rules:
        raise CommandError(
            "{path} keeps the rules that it began with: {rules}", path=args.sheet, rules=pad.rules
        )
    return pad


def _entry(_: Speaker, pad: Any, args: Namespace) -> Any:
    game = game_of_rules(pad.rules)
    facts = {it: getattr(args, it) for it in _GAMES_OF if is_given(args, it)}
    for fact, typed in facts.items():
        if game.name not in _GAMES_OF[fact]:
            raise CommandError(
                "{option} is only for --game {game}", option=option(fact), game=_GAMES_OF[fact][0]
            )
        if fact in ("winner", "shown_by"):
            facts[fact] = _seat(pad, typed)
        elif isinstance(typed, list):
            facts[fact] = _by_seat(typed)
    if args.totals is not None:
        if not all(re.fullmatch(r"[\d\s,;+-]+", it) for it in args.totals):
            raise CommandError(
                "--totals needs a number for each seat, not {typed}",
                typed=quote(" ".join(args.totals)),
            )
        return game.entry_type(totals=[it or 0 for it in facts["totals"]])
    if game.name in _GAMES_OF["opened"] and "opened" not in facts:
        raise CommandError("Okey 101 needs --opened, with melds, pairs or - for each seat")
    if "pattern" in facts:
        facts["pattern"] = read_pattern(args.pattern) or args.pattern
    elif game.name in _GAMES_OF["pattern"]:
        with suppress(OkeyError, LookupError, TypeError):  # The pad says what is wrong.
            if win := solve(facts["held"][facts["winner"]], args.indicator, rules=pad.rules):
                facts["pattern"] = win.pattern
    entry = game.entry_type(**facts)
    others = [it for seat, it in enumerate(facts.get("held", ())) if seat != entry.winner]
    if any(others) and getattr(pad.rules, "scoring", "leftovers") != "leftovers":
        complain(_("note: these rules do not score hands; --rule scoring=leftovers does"))
    return entry


def _item(typed: str) -> object:
    typed = typed.strip(",; ")
    return None if plain(typed) in _NOTHING else read_pattern(typed) or number_or_text(typed)


def _split(typed: str) -> list[object]:
    return [_item(part) for part in re.split(r"\s*[,;]\s*|\s+", typed.strip())]


def _by_seat(typed: list[str]) -> list[object]:
    """An argument for each seat. Unless they are tiles, a lone argument may hold them all."""
    parts = _split(" ".join(typed))
    has_tiles = any(type(part) is str for part in parts)
    if has_tiles and len(typed) > MOST_PLAYERS:
        raise CommandError('put each seat\'s tiles in quotes, as in --held "R5 B9" - 14 -')
    if len(typed) == 1 and not has_tiles:
        return parts
    return [_item(it) for it in typed if it not in (",", ";")]


def _amended(pad: Any, args: Namespace, number: int, **fields: Any) -> Any:
    """With any ``--amend`` and other ``fields``, at once: the one may keep the game from ending."""
    if args.amend is not None:
        amendment = Amendment(number, *_changes_and_reason(args.amend, pad.rules.players))
        fields["amendments"] = in_order([*fields.get("amendments", pad.amendments), amendment])
    return attrs.evolve(pad, **fields) if fields else pad


def _changes_and_reason(typed: list[str], players: int) -> tuple[list[int], str]:
    """Each seat has an entry, and whatever follows is the reason."""
    changes: list[Any] = []
    rest = [it for it in typed if it not in (",", ";")]
    while rest and len(changes) < players:
        changes += _split(re.sub(r"[,;]\s*$", "", rest.pop(0)))
    has_more = len(rest) > 0 and isinstance(number_or_text(rest[0]), int)
    if len(changes) != players or has_more or any(isinstance(it, str) for it in changes):
        raise CommandError(
            "--amend needs a number for each of {players} seats and then any reason, not {typed}",
            players=players,
            typed=quote(" ".join(typed)),
        )
    return [it or 0 for it in changes], " ".join(rest)


def _undone(_: Speaker, pad: Any, number: int, args: Namespace) -> tuple[Any, list[str]]:
    own = [at for at, it in enumerate(pad.amendments) if it.round_number == number]
    if not own:
        return _removed(_, pad, number, args)
    where = [] if number == len(pad.entries) else ["--round", str(number)]
    told = _("Took back an amendment to round {round}.", round=number)
    return pad.without_amendment(own[-1]), _told(
        _, told, where + _amending(pad.amendments[own[-1]])
    )


def _removed(_: Speaker, pad: Any, number: int, args: Namespace) -> tuple[Any, list[str]]:
    if not 1 <= number <= len(pad.entries):
        raise CommandError("{path} has no round {round} to remove", path=args.sheet, round=number)
    where, entry = ["--round", str(number)], _entering(_, pad.entries[number - 1])
    if number < len(pad.entries) or waiting_in(pad):
        entry = [*where, "--insert", *entry]
    first, *more = [_amending(it) for it in pad.amendments if it.round_number == number] or [[]]
    told = _("Took back round {round}.", round=number)
    return pad.remove(number - 1), _told(_, told, entry + first, *(where + it for it in more))


def _told(_: Speaker, what: str, *commands: list[str]) -> list[str]:
    return [what, *(_("To enter it again: {options}", options=" ".join(it)) for it in commands)]


def _amending(amendment: Amendment) -> list[str]:
    reason = [shlex.quote(amendment.reason)] if amendment.reason else []
    return ["--amend", *map(str, amendment.changes), *reason]


def _entering(_: Speaker, entry: Any) -> list[str]:
    """The options that enter a round."""

    def spelled(value: object) -> str:
        words = "-" if value is None else _.name(value)
        return words if words.isalnum() else shlex.quote(words)

    options = ["--no-winner"] if entry.winner is None and entry.totals is None else []
    for field in attrs.fields(type(entry)):
        value = getattr(entry, field.name)
        if value is not None and field.name in ("winner", "shown_by") and _.given_names():
            value = _.seat(value)
        if value != field.default:
            values = value if isinstance(value, tuple) else () if value is True else (value,)
            options += [option(field.name), *map(spelled, values)]
    return options
