"""A score pad as a table in plain text."""

from __future__ import annotations

from okey_rules.documents._pad import BasePad, EntryT, RulesT
from okey_rules.words._scorecards import of_line
from okey_rules.words._speaker import Speaker, lined_up


def sheet(_: Speaker, pad: BasePad[RulesT, EntryT]) -> list[str]:
    """A row for each round, the totals, the amendments, and who leads or has won."""
    seats, start = range(pad.rules.players), type(pad)(pad.rules).scores
    rows = [["", *(_.seat(seat, starts_a_sentence=True) for seat in seats)]]
    rows += [[_("Start"), *map(str, start)]] if any(start) else []
    notes = []
    for number, card in enumerate(pad.cards, 1):
        when = _("Round {round}.", round=number)
        rows.append([when.removesuffix("."), *(f"{it:+}" if it else "0" for it in card.changes)])
        notes += [f"{when} {of_line(_, it)}" for it in card.lines if it.code == "amended"]
    rows.append([_("Total"), *map(str, pad.scores)])
    table = lined_up(rows, "<" + ">" * len(seats))
    if pad.is_over:
        return [*table, *notes, _("Game over. Won by {seats}.", seats=_.seats(pad.winners))]
    if len(pad.leaders) == len(seats):
        return [*table, *notes, _("Nobody leads.")]
    return [*table, *notes, _("In the lead: {seats}.", seats=_.seats(pad.leaders))]
