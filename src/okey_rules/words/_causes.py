"""Why something is refused, by the code of the error or the problem.

A code may have several sentences: the first is used whose fields are all known.
"""

from __future__ import annotations

import re

import attrs

from okey_rules.engine._actions import Phase
from okey_rules.errors import OkeyError, PositionError, PositionProblem
from okey_rules.solver._results import HandReport, Problem
from okey_rules.tiles import Tile
from okey_rules.words._speaker import N_, Speaker, first_that_fits

_WAITING_FOR = {
    Phase.SHOW: N_("show the indicator's twin or pass"),
    Phase.DRAW: N_("draw or take a tile"),
    Phase.DISCARD: N_("play from your hand"),
    Phase.ROUND_OVER: N_("deal"),
}

_OF_PLAY = {
    "not_your_turn": N_("It is not your turn."),
    "spectator": N_("A spectator has no hand and no move."),
    "game_over": N_("The game is over."),
    "wrong_phase": (
        N_("Not now: it is time to {task}."),
        N_("That cannot be done at this point of the round."),
    ),
    "tile_not_held": (
        N_("Your hand has too few of this tile: {tile}."),
        N_("Your hand lacks {tiles}."),
        N_("Your hand lacks that tile."),
    ),
    "none_held": N_("You have no {tile}."),
    "not_winning": N_("You cannot finish: the other tiles are neither all melds nor seven pairs."),
    "stock_empty": N_("The stock is empty: take the discard or pass."),
    "stock_not_empty": N_("You cannot pass while the stock has tiles."),
    "nothing_to_take": N_("There is no discard to take."),
    "cannot_open": (
        N_("With {tile}, the best opening has {worth}, and it needs {needed}."),
        N_("You could not open that way: the best opening has {worth}, and it needs {needed}."),
        N_("You could not open with the taken tile, {tile}."),
        N_("You could not open that way."),
    ),
    "take_unusable": (
        N_("You cannot take {tile}: it could not reach the table in this turn."),
        N_("A tile that you take must reach the table in this turn."),
    ),
    "opening_incomplete": (
        N_("Complete your opening first: it has {worth}, and it needs {needed}."),
        N_("Complete your opening first."),
    ),
    "below_the_mark": (
        N_("The opening has {worth}, and it needs {needed}."),
        N_("That is too little to open with."),
    ),
    "tile_owed": (
        N_("The tile that you took, {tile}, must go onto the table in this turn."),
        N_("A tile that you take must reach the table in this turn."),
    ),
    "no_plays": N_("There is nothing to play: discard a tile."),
    "last_tile": N_("You must keep a tile to discard."),
    "already_opened": N_("You have opened already."),
    "no_melds": N_("You opened with pairs, so you cannot lay melds."),
    "no_pairs": N_("You opened with melds, so you cannot lay pairs now."),
    "not_opened": N_("Only a player who has opened may play on the table."),
    "no_such_group": (N_("The table has no group {group}."), N_("The table has no such group.")),
    "pair_cannot_grow": N_("A pair cannot grow."),
    "does_not_fit": (
        N_("Group {group} has no room for {tile}."),
        N_("That tile does not fit the group."),
    ),
    "ambiguous_end": N_("The wild fits both ends: say what it stands for."),
    "lay_off_limit": N_("You may lay off no more on that group in this turn."),
    "cannot_swap": (
        N_("Group {group} gives up no wild for {tile}."),
        N_("That tile wins no wild from the group."),
    ),
}

_OF_A_GROUP = {
    "not_a_group": N_("Those tiles are no run, set or pair."),
    "too_short": N_("A meld needs at least three tiles."),
    "not_a_pair": N_("A pair is two tiles of one number and one colour."),
    "twin_not_dealt": N_("Only the player who was dealt the indicator's twin may pair it so."),
    "not_a_meld": N_("A set has one number, and a run has one colour."),
    "repeated_color": N_("A set cannot have a colour twice."),
    "set_too_long": N_("A set has at most four tiles."),
    "repeated_number": N_("A run cannot have a number twice."),
    "gap_in_run": N_("The numbers of a run must follow one another."),
    "past_high_one": N_("A 1 after 13 ends the run."),
    "no_high_one": N_("A 1 may not follow 13 at this table."),
    "run_too_long": N_("That run is longer than a colour allows."),
}

_OF_TILES = {
    "false_joker_not_wild": (
        N_("A false joker is not wild: it plays only as {wild}."),
        N_("A false joker is not wild."),
    ),
    "mixed_patterns": N_("Pairs cannot be mixed with melds."),
    "wrong_count": (
        N_("There are {count}, and {wanted} are needed."),
        N_("The number of tiles is wrong."),
    ),
    "third_copy": (
        N_("The box has too few of this tile: {tile}."),
        N_("The box has only two of each tile, and one of them may be the indicator."),
    ),
    "too_many_tiles": N_("That is too many tiles."),
    "missing_tiles": N_("Some tiles are missing."),
    "joker_indicator": N_("A false joker cannot be the indicator."),
    "joker_wild": N_("A false joker cannot be the wild."),
    "up_to": N_("There are {count}, and a hand has up to {wanted}."),
    "or_one_fewer": N_("There are {count}, and {fewer} or {wanted} are needed."),
    "unknown_tile": N_("{text} is not a tile. Write a colour and a number, such as red 5."),
    "ambiguous_tile": N_("{text} could mean more than one tile. Write each in full, as in red 5."),
    "red_or_black": N_("{text} could be red or black. Write red {number} or black {number}."),
    "wrong_wild": N_("{text} does not fit the indicator, which is the tile that lies face up."),
    "bad_number": N_("{text} is not a tile: the numbers run from 1 to 13."),
    "not_one_tile": N_("{text} is not exactly one tile."),
    "unknown_action": N_("{text} is not a move."),
    "text_too_long": N_("That text is too long."),
    "bad_line": N_("{text} is not an indicator, a bar and then the tiles."),
}

_OF_A_PAD = {
    "bad_sum": N_("The sum entered for {seat} is one that no such hand can have."),
    "bad_fine": N_("The fines entered for {seat} are below zero or too high."),
    "bad_wilds": N_("The number of wilds entered for {seat} does not fit that hand."),
    "bad_worth": N_("The opening entered for {seat} is one that cannot be."),
    "seats_needed": N_("There must be exactly one entry for each player."),
    "indicator_needed": N_("Enter the indicator too: the score depends on it."),
    "no_winner": N_("A way of finishing was entered, but no winner."),
    "no_showing": N_("Nobody shows the indicator's twin at this table."),
    "winner_holds": N_("The winner, {seat}, can have no tiles left."),
    "holds_nothing": N_("Only the winner ends with no tiles, so {seat} must hold some."),
    "opened_holds": N_("Having opened, {seat} cannot hold so many tiles."),
    "unopened_holds": N_("Not having opened, {seat} must hold 21 tiles."),
    "void": N_("Everyone has opened with pairs, so the round has no winner."),
    "not_alone": N_("Another player has opened, so {seat} cannot have finished from hand."),
    "hand_needed": N_("Enter the tiles that {seat} held, or their sum."),
    "totals_alone": N_("Enter either the totals or what happened in the round, not both."),
    "last_round": N_("The game ends with round {number}, so no round can come after it."),
    "bad_name": N_("{text} cannot be a name: each must be different, and not empty or a number."),
    "winner_not_opened": N_("The winner, {seat}, must have opened."),
}
_UNUSABLE = N_("That input cannot be used.")
# Only a program can mend these, so a player is told just what kind of thing went wrong, and where.
_OF_PROGRAMS = {
    _UNUSABLE: """unknown_name bad_id bad_notation bad_row bad_outcome wrong_type bad_argument
        bad_seed""",
    N_("Those house rules cannot be used."): "bad_rule rules_conflict",
    N_("That position cannot arise in a game."): """bad_position out_of_range bad_showing
        bad_history dead_end""",
    N_("The saved data is damaged."): """bad_json too_deep missing_field unknown_field bad_field
        impossible""",
    N_("The saved data is too large."): "too_large",
    N_("The saved data is of another kind or version."): "wrong_kind unknown_version",
    N_("A bot has failed."): "bot_raised bot_illegal no_progress",
    N_("The table has no such seat."): "no_such_seat",
    N_("Another player is in the middle of a turn."): "mid_turn",
    N_("No game has been started."): "not_reset",
}

_CAUSES = {
    **_OF_PLAY,
    **_OF_A_GROUP,
    **_OF_TILES,
    **_OF_A_PAD,
    **{code: words for words, codes in _OF_PROGRAMS.items() for code in codes.split()},
}


def _sentence(_: Speaker, code: str, fields: dict[str, object]) -> str | None:
    return first_that_fits(_, _CAUSES.get(code, ()), fields)


def _shortfall(_: Speaker, cause: OkeyError | Problem) -> dict[str, object]:
    if cause.worth is None or cause.needed is None:
        return {}
    if cause.pattern is None:
        return {"count": _.tiles(cause.worth), "wanted": cause.needed, "fewer": cause.needed - 1}
    return {"worth": _.amount(cause.worth, cause.pattern), "needed": cause.needed}


def of_error(_: Speaker, error: OkeyError) -> str:
    """A code of the caller's own has only its message."""
    code = error.detail or error.code
    is_about_data = isinstance(error, PositionError) or hasattr(error, "path")
    if is_about_data and code in _OF_PLAY:
        code = "bad_position"
    task = _(_WAITING_FOR[error.phase]) if error.phase in _WAITING_FOR else None
    tile: str | None = error.tile
    if code == "does_not_fit" and error.tile:
        tile = _.standing_for(error.tile, getattr(error.action, "face", None))
    fields = {"tile": tile, "group": error.group, "task": task, **_shortfall(_, error)}
    fields |= {"text": error.text, "number": "".join(re.findall(r"\d+", error.text or "")[-1:])}
    if code in _OF_A_PAD:
        fields["seat"] = error.seat
    words = _sentence(_, code, fields) or (_(_UNUSABLE) if code in _CAUSES else str(error))
    where = error.text or getattr(error, "path", "$")
    is_general = _CAUSES.get(code) in _OF_PROGRAMS
    return f"{words.removesuffix('.')}: {where}." if is_general and where != "$" else words


def of_problem(_: Speaker, problem: Problem, wild: Tile | None = None) -> str:
    tiles = problem.tiles
    fields = {"wild": wild, "tiles": tiles, "tile": tiles[0] if len(tiles) == 1 else None}
    cause = _sentence(_, problem.code, {**fields, **_shortfall(_, problem)}) or problem.message
    return f"{_.listed(tiles, wild)}: {cause}" if tiles and problem.code in _OF_A_GROUP else cause


def of_misreadings(_: Speaker, report: HandReport) -> list[str]:
    """Where no 1 may follow 13, that is what to tell of a run that goes on past it too."""
    told = {} if report.rules.high_one else {"past_high_one": "no_high_one"}
    problems = (attrs.evolve(it, code=told.get(it.code, it.code)) for it in report.problems)
    return list(dict.fromkeys(of_problem(_, it, report.wild) for it in problems))


def of_position(_: Speaker, problem: PositionProblem) -> str:
    code = "bad_position" if problem.code in _OF_PLAY else problem.code
    return _sentence(_, code, {}) or problem.message
