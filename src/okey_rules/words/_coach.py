"""The coach's estimates, reasons, decisions and reviews in words."""

from __future__ import annotations

from okey_rules.analysis._estimates import (
    SPOILS_THE_GAME,
    Advice,
    Decision,
    Outlook,
    Reason,
    Review,
)
from okey_rules.engine._actions import DrawStock
from okey_rules.rules import Pattern
from okey_rules.solver._results import Group
from okey_rules.words._play import capitalized, of_actions
from okey_rules.words._speaker import N_, Speaker, first_that_fits

# A code may have several sentences: the first is used whose fields are all known.
_REASONS = {
    "wins": (
        N_("It wins the round. Each opponent loses {lost}."),
        N_("It wins the round, and the win is worth {points}."),
    ),
    "shows": (N_("Each opponent loses {lost}."), N_("Showing is worth {points}.")),
    "saves_game": N_("Ending the game now would lose it."),
    "distance": (
        N_("{By_pairs}, the hand is {tiles} from a win, with {outs}."),
        N_("{By_pairs}, the hand is {tiles} from a win."),
        N_("The hand is {tiles} from a win, with {outs}."),
        N_("The hand is {tiles} from a win."),
        N_("The tiles in hand already make a win."),
    ),
    "count": N_("The tiles left over count {points}."),
    "opens": N_("It opens with {worth}."),
    "holds_opening": (
        N_("Taking {tile} would open with {worth}, but there are {draws} to come."),
        N_("The hand could open with {worth}, but has {draws} to come."),
        N_("The hand can open, with {worth}."),
    ),
    "short_of_opening": (
        N_("The hand has {worth} and needs {needed} to open; {outs} would bring it nearer."),
        N_("The hand has {worth} and needs {needed} to open."),
    ),
    "tiles_left": (
        N_("It leaves {tiles}, costing {points}, with {outs}."),
        N_("It leaves {tiles}, costing {points}."),
    ),
    "voids": N_("Everyone has opened with pairs: the round is void."),
    "fine": (N_("The tile fits the table: a fine of {fine}."), N_("It is fined {points}.")),
    "avoids_fine": N_("It gives up a meld, since discarding {tile} would be fined {points}."),
    "feeds": N_("The risk is that the next player opens with {tile}."),
    "wild_kept": (
        N_("It holds plays back to keep a wild, with {draws} to come."),
        N_("It keeps a wild."),
    ),
    "wild_lost": N_("It throws a wild away."),
    "passes_win": (
        N_("The hand could finish now, but waits to finish on the wild for more, with {outs}."),
        N_("So the hand plays on, though it could finish."),
    ),
    "safe": N_("The hand is unlikely to open, so it discards what helps the next player least."),
    "bonus": (
        N_("An opening of {needed} would earn a bonus of {points}."),
        N_("The opening earns a bonus of {points}."),
    ),
}


_WHY_WAIT = {
    Pattern.MELDS: N_("Waiting gives the others no new groups to play on."),
    Pattern.PAIRS: N_("Opening with pairs rules out melds, and doubles what the hand costs."),
}


# A breach of one of these is a plain mistake. Others are told by their reasons, or not at all.
_PLAIN_FAULTS = {
    "loses_game": N_("It ends the game as a loss."),
    "passes_game": N_("It passes over winning the game."),
    "passes_win": N_("It passes over a finish."),
    "passes_gain": N_("It passes over a tile that helps."),
    "breaks_hand": N_("It breaks up the hand."),
    "undoes_take": N_("It throws the tile that was just taken."),
    "throws_wild": None,
    "needless_fine": None,
}
_FEW_OUTS = 5
WHAT_A_POINT_IS = N_(
    "A gain or a cost is in points of the score, won from the others or lost to them."
)


def _outs(_: Speaker, count: int, advice: Advice | None) -> str:
    """Few are named, and with them those that are gone."""
    words = _.ngettext("{count} out", "{count} outs", count)
    if advice is None or len(advice.outs) > _FEW_OUTS:
        return words
    named = [_.listed(advice.outs, advice.wild)] if advice.outs else []
    named += [_("gone: {tiles}", tiles=advice.gone)] if 0 < len(advice.gone) <= _FEW_OUTS else []
    return f"{words} ({'; '.join(named)})" if named else words


def of_reason(
    _: Speaker, reason: Reason, advice: Advice | None = None, is_advised: bool = True
) -> str:
    pattern, needed = reason.pattern, reason.needed
    fields = {
        "tile": reason.tile,
        "By_pairs": pattern and _("By pairs"),
        "tiles": _.tiles(reason.distance) if reason.distance else None,
        "outs": None if reason.outs is None else _outs(_, reason.outs, advice),
        "lost": reason.points if advice and advice.costs_opponents else None,
        "fine": reason.points if advice and reason.tile not in (None, advice.wild) else None,
        "draws": _.ngettext("{count} draw", "{count} draws", reason.draws)
        if reason.draws
        else None,
        "points": _.points(reason.points or 0),
        "worth": pattern and _.amount(reason.worth or 0, pattern),
        "needed": _.amount(needed, pattern)
        if reason.code == "bonus" and needed and pattern
        else needed,
    }
    words = first_that_fits(_, _REASONS[reason.code], fields) or reason.code
    if is_advised and reason.code == "holds_opening" and reason.draws and pattern:
        return f"{words} {_(_WHY_WAIT[pattern])}"
    return words


def of_outlook(_: Speaker, outlook: Outlook | Advice) -> str:
    team_chance = getattr(outlook, "team_chance", outlook.chance)
    chance = _("{chance} chance of winning the round", chance=_percent(_, outlook.chance))
    if team_chance != outlook.chance:
        words = N_("{chance} chance that the team wins the round")
        chance = _(words, chance=_percent(_, team_chance))
    if outlook.game_chance != team_chance or not team_chance:
        chance += ", " + _("{chance} of winning the game", chance=_percent(_, outlook.game_chance))
    gain = ("+" if outlook.points > -0.05 else "-") + _.decimal(abs(outlook.points))
    return _("Estimate: {chance}. Expected gain from this round: {gain}.", chance=chance, gain=gain)


def _percent(_: Speaker, chance: float) -> str:
    """Only what is settled is told as 0 or 100."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return _("under 1%") if chance < 0.01 else _("over 99%")
    return _("{chance}%", chance=round(100 * chance))


def of_advice(_: Speaker, advice: Advice) -> str:
    """What surely ends the round needs no estimate, but for what it does to the game."""
    codes, choice = {it.code for it in advice.reasons}, of_choice(_, advice)
    if "wins" not in codes and ("shows" not in codes or advice.chance):
        return f"{choice} {of_outlook(_, advice)}"
    if advice.game_chance == 1:
        return f"{choice} {_('It ends the game in first place.')}"
    if advice.game_chance:
        words = N_("Estimate: {chance} chance of winning the game.")
        return f"{choice} {_(words, chance=_percent(_, advice.game_chance))}"
    lost = _("It ends the game as a loss, but no other choice has a real chance.")
    return choice if advice.ruled_out else f"{choice} {lost}"


MISTAKES_TOLD = 3
"""For each seat."""


def _with_targets(advice: Advice) -> list[tuple[object, Group | None]]:
    targets = iter(advice.targets)
    return [(it, next(targets, None) if hasattr(it, "on") else None) for it in advice.actions]


def of_choice(_: Speaker, advice: Advice, other: Advice | None = None) -> str:
    """Its actions and then its reasons, but for what it has in common with an ``other``."""
    _ = _.with_wild(advice.wild, says_so=True) if advice.wild else _
    actions, reasons = _with_targets(advice), list(advice.reasons)
    if other is not None:
        shared = _with_targets(other)
        actions = [it for it in actions if it not in shared] or actions[-1:]
        reasons = [it for it in reasons if it not in other.reasons]
    else:  # Keeping a wild is worth a word only beside a choice that loses it.
        reasons = [it for it in reasons if it.code != "wild_kept" or it.draws]
    is_advised = other is None or advice.points >= other.points
    told = _taking(_, advice) or of_actions(_, actions)
    told += [of_reason(_, it, advice, is_advised) for it in reasons]
    told += [_(fault)] if (fault := _PLAIN_FAULTS.get(advice.ruled_out or "")) else []
    return " ".join(told if _.is_short else map(capitalized, told))


def _taking(_: Speaker, advice: Advice) -> list[str]:
    if advice.taken is None:
        return []
    if isinstance(advice.actions[0], DrawStock):
        return [_("Give it back and draw.")]
    words = N_("Take {tile}, and end the turn with {then}.") if advice.then else N_("Take {tile}.")
    return [_(words, tile=advice.taken, then=advice.then)]


def comparison(_: Speaker, decision: Decision) -> list[str]:
    played, best = decision.played, decision.best
    lines = [
        _("Played: {choice}", choice=of_choice(_, played, best)),
        _("Better: {choice}", choice=of_choice(_, best, played)),
    ]
    if set(played.actions) & set(best.actions):
        lines.append(_("The rest of the turn is the same."))
    return lines


def cost(_: Speaker, decision: Decision) -> str:
    if decision.played.ruled_out in SPOILS_THE_GAME:
        had, left = (_percent(_, it.game_chance) for it in (decision.best, decision.played))
        return _("The chance of winning the game fell from {had} to {left}.", had=had, left=left)
    return _("It cost about {loss} points.", loss=_.decimal(decision.loss))


def is_mistake(decision: Decision) -> bool:
    """It breaks a plain rule, or else costs more than the noise for a reason that can be told."""
    played = decision.played
    if played.ruled_out in _PLAIN_FAULTS:
        return decision.loss > 0 or played.ruled_out in SPOILS_THE_GAME
    return decision.loss > max(decision.noise, 0.05) and played.reasons != decision.best.reasons


def mistakes_in(review: Review) -> list[Decision]:
    """Those that spoil the game, and then the costliest."""
    found = filter(is_mistake, review.decisions)
    return sorted(found, key=lambda it: (it.played.ruled_out not in SPOILS_THE_GAME, -it.loss))


def of_decision(_: Speaker, decision: Decision) -> str:
    who = _("{Seat}, step {step}.", seat=decision.seat, step=decision.step)
    if decision.round_number is not None:
        who += " " + _("Round {round}.", round=decision.round_number)
    if is_mistake(decision):
        return " ".join([who, *comparison(_, decision), cost(_, decision)])
    played = _("Played: {choice}", choice=of_choice(_, decision.played))
    return f"{who} {played} {_('No choice was clearly better.')}"


def summary(_: Speaker, review: Review, seat: int) -> str:
    """It counts the clear mistakes alone."""
    losses = [it.loss for it in mistakes_in(review) if it.seat == seat]
    count = sum(it.seat == seat for it in review.decisions)
    fields = {"seat": seat, "choices": _.ngettext("{count} choice", "{count} choices", count)}
    if not losses:
        return _("{Seat} made no clear mistake in {choices}.", **fields)
    return _(
        "{Seat} made {mistakes} in {choices}, and lost an estimated {loss} points.",
        mistakes=_.ngettext("{count} clear mistake", "{count} clear mistakes", len(losses)),
        loss=_.decimal(sum(losses)),
        **fields,
    )


def of_review(_: Speaker, review: Review) -> str:
    lines, mistakes = [], mistakes_in(review)
    for seat in range(len(review.lost)):
        own = [it for it in mistakes if it.seat == seat][:MISTAKES_TOLD]
        lines += [summary(_, review, seat), *(f"  {of_decision(_, it)}" for it in own)]
    return "\n".join(lines)
