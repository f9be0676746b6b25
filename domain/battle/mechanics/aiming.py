"""Picks: what a skill may be aimed at. It is judged from what the user's side sees."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse

from tactics.domain.battle.grid import UP_LEFT_RIGHT_DOWN, Tile, distance, lane, onward, shifted
from tactics.domain.battle.mechanics.statuses import statuses_among
from tactics.domain.battle.moments import FORCING, REACHING, Forcing, Picked, Reaching
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.skills import Pick, Skill
from tactics.domain.battle.units import Unit, near

UNIT_PICKS = ("enemy", "ally", "hurt", "afflicted", "unit")


def tile_of(picked: Picked) -> Tile:
    return picked.tile if isinstance(picked, Unit) else picked


def skill_range(
    battle: Battle, unit: Unit, skill: Skill, listed: Sequence[int] | None = None
) -> tuple[int, int]:
    """The least and most distance. Extra reach lifts only skills that are aimed at an enemy."""
    kind = unit.wielded.kind if skill.by_weapon else None
    least, most = listed or (battle.rules.strike_ranges[kind] if kind else skill.range)
    if skill.aims_at_enemy and skill.type != "ability":
        most = REACHING(Reaching(battle, unit, unit, skill, most)).most
    return least, most


def pickable_foes(battle: Battle, unit: Unit) -> list[Unit]:
    return [foe for foe in battle.seen_foes(unit.side) if not foe.has("hidden")]


def beside(battle: Battle, mover: Unit, other: Unit) -> Tile | None:
    """The open tile adjacent to `other` that is nearest the mover, which may be the mover's own."""
    tiles = (shifted(other.tile, way) for way in UP_LEFT_RIGHT_DOWN)
    free = [tile for tile in tiles if tile == mover.tile or _is_known_open(battle, mover, tile)]
    return min(free, key=lambda tile: distance(tile, mover.tile), default=None)


def behind(battle: Battle, mover: Unit, other: Unit) -> Tile | None:
    [tile] = onward(mover.tile, other.tile, 1)
    return tile if _is_known_open(battle, mover, tile) else None


def _is_known_open(battle: Battle, mover: Unit, tile: Tile) -> bool:
    return battle.is_open(mover, tile) and battle.sees_tile(mover.side, tile)


class Aim:
    """One skill of one unit, aimed a pick at a time."""

    def __init__(self, battle: Battle, unit: Unit, skill: Skill) -> None:
        self.battle = battle
        self.unit = unit
        self.skill = skill
        self.range = skill_range(battle, unit, skill)
        self._ring: tuple[object, int, list[Tile]] = None, 0, []
        """The last range asked for, the steps that it counts as, and its tiles. Picks often share one."""

    def choices(self, earlier: Sequence[Picked]) -> list[Picked]:
        """What the next pick may be: units in unit order, or tiles in tile order."""
        return list(self._choices(earlier))

    def _choices(self, earlier: Sequence[Picked]) -> Iterator[Picked]:
        battle, pick = self.battle, self.skill.aim[len(earlier)]
        origin, (least, most) = self.origin(pick, earlier), pick.range or self.range
        if pick.pick in UNIT_PICKS:
            battle.context.count_steps(len(battle.units))
            units = near(self.unit.side.foe.units if pick.pick == "enemy" else battle.units, origin, most)
            return (unit for unit in units if self.allows(earlier, unit))
        if self._ring[0] != (origin, least, most):
            tiles, too_near = battle.board.within(origin, most), set(battle.board.within(origin, least - 1))
            self._ring = (origin, least, most), len(tiles), list(filterfalse(too_near.__contains__, tiles))
        (_, steps, tiles), mover = self._ring, self._mover(pick, earlier)
        battle.context.count_steps(steps)
        return (tile for tile in tiles if tile not in earlier and self._fits_tile(pick, mover, tile))

    def completions(self, earlier: Sequence[Picked] = ()) -> Iterator[list[Picked]]:
        """Every way to finish aiming."""
        if len(earlier) == len(self.skill.aim):
            yield list(earlier)
            return
        for choice in self._choices(earlier):
            yield from self.completions([*earlier, choice])

    def allows(self, earlier: Sequence[Picked], picked: Picked) -> bool:
        if not self.fits(earlier, picked):
            return False
        if self.skill.is_attack and isinstance(picked, Unit) and picked.side is not self.unit.side:
            forcing = FORCING(Forcing(self.battle, self.unit, self.unit))
            if forcing.binds == "always" or (
                forcing.binds == "when_able" and any(self.fits(earlier, unit) for unit in forcing.forced)
            ):
                return picked in forcing.forced
        return True

    def origin(self, pick: Pick, earlier: Sequence[Picked]) -> Tile:
        return tile_of(earlier[-1]) if pick.from_last and earlier else self.unit.tile

    def fits(self, earlier: Sequence[Picked], picked: Picked) -> bool:
        """Like `allows`, but ignores taunts and other forced targets."""
        pick = self.skill.aim[len(earlier)]
        least, most = pick.range or self.range
        if picked in earlier or not least <= distance(self.origin(pick, earlier), tile_of(picked)) <= most:
            return False
        if isinstance(picked, Unit):
            return pick.pick in UNIT_PICKS and self._fits_unit(pick, picked)
        return picked in self.battle.board.tiles and self._fits_tile(pick, self._mover(pick, earlier), picked)

    def _mover(self, pick: Pick, earlier: Sequence[Picked]) -> Unit:
        return earlier[-1] if pick.from_last and earlier and isinstance(earlier[-1], Unit) else self.unit

    def _fits_unit(self, pick: Pick, other: Unit) -> bool:
        battle, unit = self.battle, self.unit
        if other.side is not unit.side:
            if pick.pick not in ("enemy", "unit") or not battle.sees(unit.side, other) or other.has("hidden"):
                return False
            if pick.room == "behind" and not behind(battle, unit, other):
                return False
            if pick.room == "beside":  # the jump and the blow after it must both fit in the range
                spot = beside(battle, unit, other)
                if not spot or distance(spot, unit.tile) >= self.range[1]:
                    return False
        match pick.pick:
            case "enemy":
                return other.side is not unit.side
            case "ally":
                return other is not unit and (other.is_commanded if pick.commanded else other.role != "clone")
            case "hurt":
                return other.hp < other.max_hp and not other.has("unhealable")
            case "afflicted":
                return bool(statuses_among(other, battle.tables.statuses.cleansable)) and not other.has(
                    "unhealable"
                )
        # Two units trade tiles only if each can stand on the other's.
        admits = battle.board.admits
        return other is not unit and admits(unit.travel, other.tile) and admits(other.travel, unit.tile)

    def _fits_tile(self, pick: Pick, mover: Unit, tile: Tile) -> bool:
        battle, unit, kind = self.battle, self.unit, pick.pick
        if kind == "tile":
            return True
        if kind in ("line", "lane") and tile[0] != unit.tile[0] and tile[1] != unit.tile[1]:
            return False
        if kind in UNIT_PICKS or not battle.sees_tile(unit.side, tile):
            return False
        if kind == "land":
            return battle.is_empty_land(tile)
        if kind == "lane":
            for passed in lane(unit.tile, tile):
                other = battle.at.get(passed)
                if not battle.board.admits(unit.travel, passed) or (other and other.side is unit.side):
                    return False
        return battle.is_open(mover, tile)
