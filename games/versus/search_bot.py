"""Versus's `search` bot. It chooses each action afresh, from its view and its dice alone."""

from tactics.domain.battle.mechanics.walking import can_walk
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Unit
from tactics.domain.dice import Dice
from tactics.domain.versus.setup import random_team
from tactics.game import Context, Json, Pcg32, random_action
from tactics.games.versus.game import Versus
from tactics.games.versus.search_loadout import best_team, change_of_skills
from tactics.games.versus.search_moves import destination
from tactics.games.versus.search_trials import Trials

_DEFENDING = 0.04
"""What a plan must gain to be better than staying on guard."""
_SHORT_OF_TIME = 200_000
"""In ms. With less on the clock, it spends no actions on guarding against an enemy that it can't see."""


def search(game: Versus, view: Json, dice: Pcg32) -> Json:
    shown = view["position"]["battle"]
    if not shown:
        return {"do": "choose_team", "team": best_team(game, dice)}
    if shown["choices"]:
        return random_action(game, view, dice)
    battle = game.battle_from_view(shown)
    heroes = [unit for unit in battle.go.units if unit.is_commanded and not unit.is_spent]
    ready = [hero for hero in heroes if not hero.acted]
    in_contact = bool(battle.go.foe.units)
    if in_contact and (action := next(filter(None, map(change_of_skills, ready)), None)):
        return action
    if (in_contact or battle.go.fallen) and (action := _searched(game, view, dice, ready)):
        return action
    if action := _move(battle, heroes):
        return action
    has_time = not view["clock"] or view["clock"]["left"][view["as"]] > _SHORT_OF_TIME
    return {"do": "defend", "unit": ready[0].id} if ready and (in_contact or has_time) else {"do": "end_turn"}


def with_any_team(game: object, view: Json, dice: Pcg32) -> Json:
    """As `search`, with a random team, so that classes can be compared."""
    assert isinstance(game, Versus)
    if view["position"]["battle"]:
        return search(game, view, dice)
    return {"do": "choose_team", "team": random_team(game.tables, dice.whole)}


def _searched(game: Versus, view: Json, dice: Pcg32, heroes: list[Unit]) -> Json | None:
    """The first action of the best plan. A hero that has moved goes first, since it moved in order to act."""

    def imagine() -> Battle:
        battle = game.resample(view, Context(Dice(dice.next().to_bytes(4, "big")))).battle
        assert battle
        return battle

    trials = Trials(imagine)
    for has_moved in True, False:
        if plan := trials.best_plan([hero.id for hero in heroes if hero.moved == has_moved], _DEFENDING):
            return plan[0].model_dump(mode="json", exclude_none=True)
    return None


def _move(battle: Battle, heroes: list[Unit]) -> Json | None:
    """The toughest goes first, since what it finds may give the others a target."""
    for hero in sorted(filter(can_walk, heroes), key=lambda hero: -hero.hp * hero.defense):
        if (tile := destination(battle, hero)) != hero.tile:
            return {"do": "move", "unit": hero.id, "to": list(tile)}
    return None
