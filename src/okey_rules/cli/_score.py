"""``okey-rules score``."""

from __future__ import annotations

import json
import os
import re
import shlex
from argparse import Namespace
from contextlib import nullcontext, suppress
from typing import Any

import attrs

from okey_rules import Amendment, FormatError, OkeyError, solve, to_data
from okey_rules._checks import printable, quote
from okey_rules._support._sizes import MOST_PLAYERS
from okey_rules.cli._files import locked, saved_document, write
from okey_rules.cli._terminal import (
    AddArgument,
    CommandError,
    complain,
    is_given,
    option,
    refuse_together,
    say,
)
from okey_rules.cli._typing import (
    number_or_text,
    plain,
    read_pattern,
    read_rules,
    refuse_ambiguous_letter,
)
from okey_rules.documents._pads import TOTALS
from okey_rules.render import text
from okey_rules.variants import NAMES, game_named, game_of_document, game_of_rules
from okey_rules.words._play import of_card
from okey_rules.words._speaker import Speaker

_NOTHING = ("", "-", "_", "x", "no", "none", "yok", "acmadi")
_ENTER_A_ROUND = ("winner", "no_winner", "held", "opened")
_GAMES_OF = {
    fact: [name for name in NAMES if fact in attrs.fields_dict(game_named(name).entry_type)]
    for name in NAMES
    for fact in attrs.fields_dict(game_named(name).entry_type)
}
"""Each fact about a round has an option of its name. These are the games that have it."""


def add_arguments(add: AddArgument) -> None:
    add("--indicator", metavar="TILE", help="the tile that lay face up, if the score needs it")
    add("--winner", type=int, metavar="SEAT", help="who finished")
    add("--no-winner", action="store_true", help="nobody finished")
    add("--on-wild", action="store_true", help="the winner's last discard was a wild")
    add("--held", nargs="+", metavar="HAND", help="each seat's tiles in quotes, or their sum")
    add("--amend", nargs="+", metavar="N", help="add these to the scores; then any reason")
    add("--json", action="store_true", help="print the card or the sheet as JSON")
    add("--sheet", metavar="FILE", help="show the sheet in this file, after any change")
    add("--undo", action="store_true", help="take back the last amendment, or else the last round")
    add("--print", action="store_true", help="show what would happen, and write nothing")
    add("--pattern", help="classic: melds or pairs (default: the winner's tiles, or melds)")
    add("--shown-by", type=int, metavar="SEAT", help="classic: who showed the indicator's twin")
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
    refuse_together(args, "undo", "no_winner", "amend", *_GAMES_OF)
    for typed in (args.indicator or "", *(args.held or ())):
        refuse_ambiguous_letter(_, typed)
    if args.sheet is not None:
        with nullcontext() if args.print or _only_looks(args) else locked(args.sheet):
            _keep_sheet(_, args)
    elif args.undo:
        raise CommandError("{option} needs {other}", option="--undo", other="--sheet")
    else:
        card = _amended(_with_round(_, _new_pad(args), args), args).cards[0]
        say(
            json.dumps(to_data(card)) if args.json else "\n".join(of_card(_, card, every_seat=True))
        )
    return 0


def _is_saved(path: str) -> bool:
    return os.path.exists(path) and os.path.getsize(path) > 0


def _only_looks(args: Namespace) -> bool:
    changes = ("undo", "amend", *_ENTER_A_ROUND)
    return _is_saved(args.sheet) and not any(is_given(args, it) for it in changes)


def _keep_sheet(_: Speaker, args: Namespace) -> None:
    saved = _saved_pad(args) if _is_saved(args.sheet) else None
    pad = saved or _new_pad(args)
    notes: list[str] = []
    if args.undo:
        pad, notes = _undone(_, pad, args.sheet)
    elif any(is_given(args, it) for it in _ENTER_A_ROUND):
        pad = _with_round(_, pad, args)
    elif facts := [it for it in _GAMES_OF if is_given(args, it)]:
        raise CommandError(
            "{option} needs {other}", option=option(facts[0]), other="--winner / --no-winner"
        )
    pad = _amended(pad, args)

    def show() -> None:
        print(pad.to_json() if args.json else text(pad, lang=_.lang), flush=True)
        for note in notes:
            complain(note) if args.json else print(printable(note), flush=True)

    if args.print or pad is saved:
        show()
    else:  # It is shown first, so that the file changes only if the whole command succeeds.
        write(args.sheet, pad.to_json() + "\n", then=show)


def _new_pad(args: Namespace) -> Any:
    rules = read_rules(args)
    return game_of_rules(rules).pad_type(rules)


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


def _with_round(_: Speaker, pad: Any, args: Namespace) -> Any:
    game = game_of_rules(pad.rules)
    facts = {it: getattr(args, it) for it in _GAMES_OF if is_given(args, it)}
    for fact, typed in facts.items():
        if game.name not in _GAMES_OF[fact]:
            raise CommandError(
                "{option} is only for --game {game}", option=option(fact), game=_GAMES_OF[fact][0]
            )
        facts[fact] = _by_seat(typed) if isinstance(typed, list) else typed
    if game.name in _GAMES_OF["opened"] and "opened" not in facts:
        raise CommandError("Okey 101 needs --opened, with melds, pairs or - for each seat")
    if "pattern" in facts:
        facts["pattern"] = read_pattern(args.pattern) or args.pattern
    elif game.name in _GAMES_OF["pattern"]:
        with suppress(OkeyError, LookupError, TypeError):  # The pad says what is wrong.
            if win := solve(facts["held"][args.winner], args.indicator, rules=pad.rules):
                facts["pattern"] = win.pattern
    pad = pad.add(game.entry_type(**facts))
    others = [it for seat, it in enumerate(facts.get("held", ())) if seat != args.winner]
    if any(others) and getattr(pad.rules, "scoring", "leftovers") != "leftovers":
        complain(_("note: these rules do not score hands; --rule scoring=leftovers does"))
    return pad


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


def _amended(pad: Any, args: Namespace) -> Any:
    """Each seat has an entry, and whatever follows is the reason."""
    if args.amend is None:
        return pad
    changes: list[object] = []
    rest, players = [it for it in args.amend if it not in (",", ";")], pad.rules.players
    while rest and len(changes) < players:
        changes += _split(re.sub(r"[,;]\s*$", "", rest.pop(0)))
    has_more = len(rest) > 0 and isinstance(number_or_text(rest[0]), int)
    if len(changes) != players or has_more or any(isinstance(it, str) for it in changes):
        raise CommandError(
            "--amend needs a number for each of {players} seats and then any reason, not {typed}",
            players=players,
            typed=quote(" ".join(args.amend)),
        )
    return pad.amend([it or 0 for it in changes], " ".join(rest))


def _undone(_: Speaker, pad: Any, path: str) -> tuple[Any, list[str]]:
    number = len(pad.entries)
    if not number:
        raise CommandError("{path} has no round to remove", path=path)
    if pad.amendments and pad.amendments[-1].round_number == number:
        told, options = (
            _("Took back an amendment to round {round}.", round=number),
            _amending(pad.amendments[-1]),
        )
        pad = pad.without_amendment(-1)
    else:
        told, options = _("Took back round {round}.", round=number), _entering(_, pad.entries[-1])
        pad = pad.remove(-1)
    return pad, [told, _("To enter it again: {options}", options=" ".join(options))]


def _amending(amendment: Amendment) -> list[str]:
    reason = [shlex.quote(amendment.reason)] if amendment.reason else []
    return ["--amend", *map(str, amendment.changes), *reason]


def _entering(_: Speaker, entry: Any) -> list[str]:
    """The options that enter a round."""

    def spelled(value: object) -> str:
        words = "-" if value is None else _.name(value)
        return shlex.quote(words) if " " in words or not words else words

    options = ["--no-winner"] if entry.winner is None else []
    for field in attrs.fields(type(entry)):
        value = getattr(entry, field.name)
        if value is not field.default:
            values = value if isinstance(value, tuple) else () if value is True else (value,)
            options += [option(field.name), *map(spelled, values)]
    return options
