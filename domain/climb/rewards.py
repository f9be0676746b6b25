"""A run's part in a battle: gold, drops, chests and reinforcements."""

from dataclasses import dataclass
from weakref import proxy

from tactics.domain.battle.content.traits.gunslinger import is_hunting
from tactics.domain.battle.grid import rounded
from tactics.domain.battle.hooks import Moment, MomentData
from tactics.domain.battle.tables.enums import Rarity
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.units import Unit
from tactics.domain.climb.floors import common_monster
from tactics.domain.climb.loot import LootRoller
from tactics.domain.climb.run import Run


@dataclass(slots=True)
class Paying(MomentData):
    """`actor` has killed the monster `target`."""

    gold: float
    bounty: int = 0
    """What the rounded gold is multiplied by, if there is a bounty. It brings an item too."""


PAYING = Moment[Paying]()


@PAYING.actor("bounty_hunter")
def bounty_hunter(paying: Paying, _: Unit, *, gold: float) -> None:
    paying.gold *= gold


@PAYING.target("wanted")
def wanted(paying: Paying, quarry: Unit, *, gold: int) -> None:
    if is_hunting(paying.actor, quarry):
        paying.bounty = gold


class RunRewards:
    def __init__(self, run: Run) -> None:
        self.run: Run = proxy(run)  # its battle holds this, and a cycle would outlive the match

    def on_kill(self, killer: Unit, monster: Unit) -> None:
        run = self.run
        if monster.role != "monster":
            return
        rates, record = run.tower.gold, run.floors.get(run.floor)
        replay = rates.replay if record and record.cleared else 1
        worth = (rates.base + rates.per_level * monster.level) * rates.size[monster.size] * replay
        paying = PAYING(Paying(run.battle, killer, monster, worth))
        gold = rounded(paying.gold) * (paying.bounty or 1)
        run.gold += gold
        run.haul.gold += gold
        run.context.emit("earned", gold=gold)
        finder = run.battle.everyone.get(killer.owner or 0) if killer.role == "clone" else killer
        roller = self._roller()
        if rarity := self._drop(roller, monster):
            self._find(roller.found(finder, rarity))
        if paying.bounty:
            self._find(roller.found(finder, roller.band(least=roller.odds.bounty_least)))

    def on_arrival(self, hero: Unit) -> None:
        run = self.run
        if kind := run.chests.pop(hero.tile, None):
            if record := run.floors.get(run.floor):
                record.opened.append(kind)
            run.context.emit("chest_opened", unit=hero.id, chest=kind)
            roller = self._roller()
            for chest in [chest for chest in run.tower.chests if chest.kind == kind][:1]:
                self._find(roller.found(hero, roller.rarity(chest.odds)))

    def before_monsters_turn(self) -> None:
        run, battle, waves = self.run, self.run.battle, self.run.tower.reinforcements
        side, dice = battle.sides[1], run.context.dice
        if not (run.tower.kinds.reinforced.has(battle.floor) and battle.turn in waves.turns):
            return
        level, wanted = max(unit.level for unit in side.units), len(side.units) + waves.count

        def whole(sides: int) -> int:
            return dice.whole(sides, "reinforcements")

        for _ in range(waves.tries):
            if len(side.units) < wanted and battle.is_empty_land(
                tile := (whole(battle.board.width), whole(waves.rows))
            ):
                monster = common_monster(run.tables, side, whole, level, may_heal=False)
                battle.enter(monster, tile)
                run.context.emit("reinforced", unit=monster.id, name=monster.name, tile=tile)

    def _roller(self) -> LootRoller:
        run = self.run
        return LootRoller(
            run.tables, lambda sides: run.context.dice.whole(sides, "loot"), run.floor, run.fighters
        )

    def _drop(self, roller: LootRoller, monster: Unit) -> Rarity | None:
        odds, record = roller.odds, self.run.floors.get(self.run.floor)
        if monster.size == "normal":
            return roller.band() if roller.chance(odds.drop) else None
        if monster.size == "elite":
            return roller.band(better=odds.elite_better)
        given = bool(record and record.legendary_given)
        if not given and roller.chance(odds.boss_legendary):
            rarity = roller.permitted("legendary")
            if record:
                record.legendary_given = rarity == "legendary"
            return rarity
        rarity = roller.band(least="common" if given else odds.boss_least)
        return "epic" if rarity == "legendary" else rarity

    def _find(self, item: Item) -> None:
        self.run.bag.append(item)
        self.run.haul.items.append(item.name)
        self.run.context.emit("found", item=item.name, rarity=item.rarity)
