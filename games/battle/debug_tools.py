"""The support for `explain`, `extract` and `balance` that the climb and versus share."""

from tactics.application.content.registry import DebugTools
from tactics.games.battle.to_scenario import shrink_scenario
from tactics.projections.battle.forecast import forecast_action
from tactics.projections.battle.lineups import lineup_choices

BATTLE_TOOLS = DebugTools(
    shrink_scenario=shrink_scenario,
    lineup_choices=lineup_choices,
    forecast_action=forecast_action,
    team_size=lambda action: len(action["team"]) if action["do"] == "choose_team" else None,
    actor_keys=("unit", "by"),
    target_keys=("target", "picks"),
)
