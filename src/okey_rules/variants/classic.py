"""Classic Okey as a `Game`."""

import attrs

from okey_rules.classic._actions import Action, RoundResult, parse_action
from okey_rules.classic._game import GameState, PlayerView, Record, documents
from okey_rules.classic._pad import Entry, Pad
from okey_rules.classic._scoring import as_losses, rewards, round_rewards, score_result
from okey_rules.rules import Rules, form_of
from okey_rules.solver._api import check_hand
from okey_rules.solver._results import HandReport
from okey_rules.variants import Game

GAME: Game[Rules, RoundResult] = Game(
    name="classic",
    rules_type=Rules,
    result_type=RoundResult,
    state_type=GameState,
    view_type=PlayerView,
    record_type=Record,
    action_type=Action,
    pad_type=Pad,
    entry_type=Entry,
    report_type=HandReport,
    check_hand=check_hand,
    format=documents,
    parse_action=parse_action,
    one_round=lambda rules: attrs.evolve(rules, max_rounds=1),
    can_stall=lambda rules: form_of(rules).rounds is None,
    can_gain=lambda rules: form_of(rules).scorers != "opponents",
    scorecard=score_result,
    as_losses=as_losses,
    rewards=rewards,
    round_rewards=round_rewards,
    finish=lambda result: (result.win.pattern if result.win else None, 1),
)
