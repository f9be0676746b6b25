"""What the player can ask of a run, outside the fight itself."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tactics.domain.base_model import Model
from tactics.domain.battle.grid import written
from tactics.domain.battle.interface.actions import Plan, own_unit
from tactics.domain.battle.interface.gear_actions import in_bag
from tactics.domain.battle.interface.position_model import TileField
from tactics.domain.battle.mechanics.levels import ascend, set_bar
from tactics.domain.climb.floors import BoardOf, start_tiles
from tactics.domain.climb.progression import arrive, set_up, start_battle
from tactics.domain.climb.run import Phase, Run
from tactics.domain.climb.shop import (
    checked_pair,
    combined,
    open_shop,
    price,
    selling_price,
    show_next_combination,
)
from tactics.domain.errors import Refusal, unknown


class RunAction(Model):
    phases: ClassVar[tuple[Phase, ...]]

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        """Raises `Refusal`, or returns what carries the action out."""
        raise NotImplementedError


class ChooseTeam(RunAction):
    """Name a different class for each hero slot. Heroes who stay on the team keep their tiles."""

    phases = ("prepare",)
    do: Literal["choose_team"]
    team: Annotated[list[str], Field(max_length=99)]

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        for name in self.team:
            if name not in run.roster:
                raise Refusal("bad_team", unknown("class", name, run.roster))
        if not len(self.team) == len(set(self.team)) == run.slots:
            raise Refusal("bad_team", f"A team is {run.slots} different heroes.")

        def choose() -> None:
            placing = {hero.name: hero.tile for hero in run.fighters if hero.name in self.team}
            run.team, run.team_is_chosen = list(self.team), True
            set_up(run, board_of, run.bag, placing if run.revision.mended("kept-placing") else {})
            run.context.emit("team_picked", team=run.team)

        return choose


class Place(RunAction):
    """Put a hero on a starting tile. A hero that stands there takes its old one."""

    phases = ("prepare",)
    do: Literal["place"]
    unit: int
    to: TileField

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        battle = run.battle
        hero = own_unit(battle, battle.sides[0], self.unit)
        if self.to not in start_tiles(run.tower, battle):
            rows = f"Heroes start on the bottom {run.tower.start_rows} rows."
            raise Refusal("not_a_start_tile", f"{written(self.to)} is not a starting tile. {rows}")
        moves = {battle.at.get(self.to, hero): hero.tile, hero: self.to}

        def place() -> None:
            for unit, tile in moves.items():
                origin = unit.tile
                battle.put(unit, tile)
                battle.emit("placed", unit=unit.id, origin=origin, to=tile, how="start", by=unit.id)

        return place


class Start(RunAction):
    """Begin the battle."""

    phases = ("prepare",)
    do: Literal["start"]

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        return lambda: start_battle(run)


class Continue(RunAction):
    """Leave the summary or the shop: for the next floor after winning the highest, or else for this one."""

    phases = ("won", "lost", "shop")
    do: Literal["continue"]

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        def go_back() -> None:
            run.phase, run.combining_key = "prepare", b""

        if run.may_reenter_shop:  # the heroes have been placed already
            return go_back
        return lambda: arrive(run, board_of, (run.summary and run.summary["new_highest"]) or run.floor)


class Travel(RunAction):
    """Go to any floor reached. Leaving a battle keeps what it has earned."""

    phases = ("prepare", "battle", "won", "lost", "shop")
    do: Literal["travel"]
    floor: int

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        if not 1 <= self.floor <= run.highest:
            raise Refusal("floor_not_reached", f"Floors count from 1, and your highest is {run.highest}.")
        return lambda: arrive(run, board_of, self.floor)


class EnterShop(RunAction):
    """Go back into this floor's shop, until its battle begins."""

    phases = ("prepare",)
    do: Literal["enter_shop"]

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        if not run.may_reenter_shop:
            raise Refusal("shop_shut", "No shop is open here. One shuts as its floor's battle begins.")
        return lambda: open_shop(run)


class Buy(RunAction):
    """Buy the stock's item at this index, counted from 0."""

    phases = ("shop",)
    do: Literal["buy"]
    item: int

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        stock = run.floors[run.floor].stock or []
        if not 0 <= self.item < len(stock):
            raise Refusal(
                "no_such_item", f"The shop has no item {self.item}. It has {len(stock)}, counted from 0."
            )
        item = stock[self.item]
        if (cost := price(run.tables, item)) > run.gold:
            raise Refusal("too_dear", f"{item.name} costs {cost} gold, and you have {run.gold}.")

        def buy() -> None:
            run.gold -= cost
            run.bag.append(stock.pop(self.item))
            run.context.emit("bought", item=item.name, gold=cost)

        return buy


class Sell(RunAction):
    """Sell the bag's item at this index."""

    phases = ("shop",)
    do: Literal["sell"]
    item: int

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        gold = selling_price(run.tables, in_bag(run.battle.sides[0], self.item))

        def sell() -> None:
            run.gold += gold
            run.context.emit("sold", item=run.bag.pop(self.item).name, gold=gold)

        return sell


class Combine(RunAction):
    """Make two like items of the bag into one of the next rarity."""

    phases = ("shop",)
    do: Literal["combine"]
    items: Annotated[list[int], Field(min_length=2, max_length=2)]

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        one, other = checked_pair(run, self.items)

        def combine() -> None:
            for index in sorted(self.items, reverse=True):
                del run.bag[index]
            run.bag.append(made := combined(run, one, other))
            run.combined += 1
            show_next_combination(run)
            run.context.emit("combined", item=one.name, into=made.name, rarity=made.rarity)

        return combine


class Ascend(RunAction):
    """Change an ascended hero's ascension, and with it the ultimate on its bar. Once a floor."""

    phases = ("prepare", "won", "lost", "shop")
    do: Literal["ascend"]
    hero: str
    ascension: str

    def plan(self, run: Run, board_of: BoardOf) -> Plan:
        if not (hero := run.roster.get(self.hero)):
            raise Refusal("no_such_hero", unknown("class", self.hero, run.roster))
        if not hero.ascension:
            raise Refusal("not_ascended", f"The {hero} has no ascension to change.")
        others = {each.name: each for each in hero.hero_class.ascensions if each is not hero.ascension}
        if not (ascension := others.get(self.ascension)):
            raise Refusal(
                "bad_choice", unknown(f"other ascension of the {hero} named", self.ascension, others)
            )
        if hero.name in run.ascended:
            raise Refusal("already_changed", f"The {hero} has changed ascension on this floor.")

        def change() -> None:
            run.ascended.append(hero.name)
            ascend(run.battle, hero, ascension)
            if ascension.ultimate.name not in hero.known:
                hero.known.append(ascension.ultimate.name)
            set_bar(run.battle, hero, hero.skills, ascension.ultimate.name)

        return change


RUN_ACTIONS = (ChooseTeam, Place, Start, Continue, Travel, EnterShop, Buy, Sell, Combine, Ascend)
