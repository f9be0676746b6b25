"""The forecast of an action that a log holds, for `tactics explain`."""

from tactics.domain.actions import action_models, read_action
from tactics.domain.battle.interface.actions import UseAbility, UseSkill
from tactics.domain.canonical_json import Json
from tactics.domain.match import Match
from tactics.projections.views import answer, view


def forecast_action(match: Match, seat: str, sent: Json) -> Json | None:
    """From the seat's view, with each unit's name. Raises `Refusal` if the action isn't legal."""
    game = match.game
    action = read_action(action_models(type(game)), sent)
    if not isinstance(action, UseSkill | UseAbility):
        return None
    game.check(match.state, seat, action)
    seen = view(match, seat)
    forecast = answer(match, seat, {"ask": "forecast"} | action.model_dump(mode="json", exclude={"do"}))
    units = seen["position"]["battle"]["units"]
    for each in forecast["losses"]:
        each["about"] = f"{units[str(each['unit'])]['name']} {each['unit']}"
    return forecast
