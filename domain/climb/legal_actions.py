"""Checking and listing a climb's actions."""

from collections.abc import Iterator

from tactics.domain.battle.interface.actions import Action, Decide, Plan, plan_action
from tactics.domain.battle.interface.gear_actions import LOADOUT_ACTIONS, Unequip
from tactics.domain.battle.interface.legal_actions import SAMPLE, loadout_actions
from tactics.domain.canonical_json import Json
from tactics.domain.climb import actions
from tactics.domain.climb.actions import RunAction
from tactics.domain.climb.floors import BoardOf, start_tiles
from tactics.domain.climb.progression import close_battle
from tactics.domain.climb.run import PLAYER, Run
from tactics.domain.climb.shop import pairs
from tactics.domain.climb.team_strength import weapons_carried
from tactics.domain.errors import Refusal
from tactics.domain.game import accepted

_NEXT = {
    "prepare": "The battle has not begun: start it.",
    "battle": "The battle is still on.",
    "won": "The battle is over: continue.",
    "lost": "The battle is over: continue.",
    "shop": "You are in the shop: continue to leave it.",
}
_WHEN = {
    "prepare": "before a battle",
    "battle": "in a battle",
    "won": "after a battle",
    "lost": "after a battle",
    "shop": "in the shop",
}


def check_has_run(run: Run) -> None:
    if run.practice:
        raise Refusal("no_run", "A practice fight is one battle, with no run around it.")


def plan(run: Run, board_of: BoardOf, action: Action | RunAction) -> Plan:
    if run.battle.choices and type(action) is not Decide:
        raise Refusal("decide_first", "A choice is waiting, and must be answered first.")
    if isinstance(action, RunAction):
        check_has_run(run)
        if run.phase not in action.phases:
            when = " or ".join(dict.fromkeys(_WHEN[phase] for phase in action.phases))
            raise Refusal("wrong_phase", f"That is done {when}. {_NEXT[run.phase]}")
        return action.plan(run, board_of)
    if run.phase != "battle" and not (_may_change_loadout(run) and type(action) in LOADOUT_ACTIONS):
        code = "battle_over" if run.phase in ("won", "lost") else "not_in_battle"
        kit = "Gear and skills are changed before a battle or in one. " * (type(action) in LOADOUT_ACTIONS)
        raise Refusal(code, kit + _NEXT[run.phase])
    fight = plan_action(run.battle, PLAYER, action)

    def play() -> None:
        if type(action) is Unequip and not run.practice and run.revision.mended("held-gear"):
            hero = run.battle.everyone[action.unit]
            run.weapons_carried[hero.name] = weapons_carried(run, hero)
        fight()
        close_battle(run)

    return play


def actions_between_battles(run: Run, board_of: BoardOf) -> list[Json]:
    """Teams, tiles and floors are sampled."""

    def allowed(candidates: Iterator[RunAction]) -> list[Json]:
        legal = accepted(candidates, lambda action: plan(run, board_of, action))
        return [action.model_dump(mode="json") for action in legal]

    battle, found = run.battle, list[Json]()
    if not (run.practice or battle.choices):
        found += allowed(_changes_of_phase())
        found += _teams_and_placings(run) if run.phase == "prepare" else ()
        found += allowed(_trades_and_ascensions(run))
        found += travels(run.highest)
    return found + (loadout_actions(battle.sides[0]) if _may_change_loadout(run) else [])


def travels(highest: int) -> list[Json]:
    return [{"do": "travel", "floor": floor} for floor in range(highest, 0, -1)[:SAMPLE]]


def _may_change_loadout(run: Run) -> bool:
    return run.phase == "prepare" or (run.phase == "shop" and run.revision.mended("open-shop"))


def _changes_of_phase() -> Iterator[RunAction]:
    yield actions.Start(do="start")
    yield actions.Continue(do="continue")
    yield actions.EnterShop(do="enter_shop")


def _teams_and_placings(run: Run) -> Iterator[Json]:
    names, tiles = list(run.roster) * 2, start_tiles(run.tower, run.battle)
    for first in range(0, len(run.roster), 3):
        yield {"do": "choose_team", "team": names[first : first + run.slots]}
    for place, hero in enumerate(run.fighters):
        for x, y in tiles[place :: len(run.team)] if hero.standing else ():
            yield {"do": "place", "unit": hero.id, "to": [x, y]}


def _trades_and_ascensions(run: Run) -> Iterator[RunAction]:
    if run.phase == "shop":
        yield from (actions.Buy(do="buy", item=index) for index in range(run.tower.shop.stock))
        yield from (actions.Sell(do="sell", item=index) for index in range(len(run.bag)))
        yield from (actions.Combine(do="combine", items=pair) for pair in pairs(run))
    for hero in run.roster.values():
        for each in hero.hero_class.ascensions if hero.ascension else ():
            yield actions.Ascend(do="ascend", hero=hero.name, ascension=each.name)
