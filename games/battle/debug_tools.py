"""The support for `explain`, `extract` and `balance` that the climb and versus share."""

from tactics.game import DebugTools
from tactics.games.battle.to_scenario import shrink_scenario
from tactics.projections.battle.balance_lineups import lineup_choices
from tactics.projections.battle.explain_forecast import forecast_action

BATTLE_TOOLS = DebugTools(
    shrink_scenario=shrink_scenario,
    lineup_choices=lineup_choices,
    forecast_action=forecast_action,
    team_size=lambda action: len(action["team"]) if action["do"] == "choose_team" else None,
    actor_keys=("unit", "by"),
    target_keys=("target", "picks"),
)
