"""How monsters, and summons that act by themselves, take a turn: a skill, then a tile, then a target."""

from collections.abc import Callable

from tactics.domain.battle.grid import UP_LEFT_RIGHT_DOWN, Tile, lane, shifted, written
from tactics.domain.battle.mechanics.aiming import Aim, pickable_foes
from tactics.domain.battle.mechanics.damage import calculate_hit, damage_at
from tactics.domain.battle.mechanics.skill_availability import as_cast, why_unusable
from tactics.domain.battle.mechanics.skill_use import finish, perform, prepare
from tactics.domain.battle.mechanics.walking import arrive, can_walk, reach, route, walk
from tactics.domain.battle.moments import FORCING, Forcing, Hit, Picked
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Unit

_CUT_OFF = 999
_MAX_ACTIONS = 8
_PRIORITIES = (
    "it is forced to",
    "a clone draws attacks",
    "a kill, a healer or a weakness draws it more",
    "that one has less HP",
)


def take_turn(battle: Battle, unit: Unit) -> None:
    for _ in range(_MAX_ACTIONS):  # a kill can give another go
        if unit.standing and not unit.is_spent and unit.side.foe.units:
            MonsterAI(battle, unit).act()
    if unit.standing:
        finish(battle, unit)


class MonsterAI:
    """Plays one unit. Under fog it uses only what its side sees, so that it gives nothing away."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle = battle
        self.unit = unit
        self.weights = weights = battle.tables.monsters.instincts
        self.ready = [skill for skill in unit.bar if not why_unusable(battle, unit, skill)]
        self.forced = FORCING(Forcing(battle, unit, unit)).forced
        threshold = weights.smart_from if unit.size == "normal" else weights.champions_smart_from
        self.smart = unit.role == "monster" and battle.floor >= threshold

    def act(self) -> None:
        unit, plain = self.unit, self._plain_attack()
        free = [skill for skill in self.ready if skill.free and not skill.aim]
        if free and unit.size != "boss" and self._target(plain):
            for skill in free:
                self._explain("uses {0.name} first, since it is free and an enemy is in reach.", skill)
                self._use(skill, [])
        skill, why = self._choose()
        self._explain("chooses {0.name}: {1}.", skill, why)
        if any(pick.pick in ("line", "lane") for pick in skill.aim):
            if line := self._best_line(skill):
                self._explain("aims at {0}, the line that passes the most enemies.", written(line))
                self._use(skill, [line])
                return
            self._explain("falls back on {0.name}, since no line passes an enemy.", plain)
            skill = plain
        self._walk(skill, plain)
        if not unit.standing or unit.has("stunned"):
            return
        if not as_cast(unit, skill).aim:
            self._use(skill, [])
        elif target := self._target(skill):
            self._explain_target(skill, target)
            self._use(skill, [target])
        elif skill.is_attack and unit.size != "boss" and (target := self._target(plain)):
            self._explain("falls back on {0.name}, since {1.name} reaches nobody.", plain, skill)
            self._explain_target(plain, target)
            self._use(plain, [target])
        else:
            self._explain("does nothing more, since nobody is in reach.")
            finish(self.battle, unit)

    def _use(self, skill: Skill, picks: list[Picked]) -> None:
        perform(prepare(self.battle, self.unit, skill, picks))

    def _explain(self, reason: str, *values: object) -> None:
        if self.battle.context.notes is not None:
            self.battle.context.note("reason", text=f"{self.unit.called} {reason.format(*values)}")

    # The skill

    def _plain_attack(self) -> Skill:
        aimed = [
            skill for skill in self.ready if skill.is_attack and skill.aims_at_enemy and len(skill.aim) == 1
        ]
        return min(aimed, key=lambda skill: skill.cooldown > 0, default=self.battle.rules.strike)

    def _choose(self) -> tuple[Skill, str]:
        """Returns the skill to use, and the reason."""
        unit, dice, strike = self.unit, self.battle.context.dice, self.battle.rules.strike
        skills = [
            skill
            for skill in self.ready
            if not skill.free
            and len(skill.aim) < 2
            and all(pick.pick not in ("tile", "open", "land") for pick in skill.aim)
        ]
        if unit.has("silenced") or not skills:
            return strike, "it is silenced" if unit.has("silenced") else "nothing else is ready"
        healer = bool(unit.monster_type and unit.monster_type.healer)
        if healer and (aid := self._aid(skills)):
            return aid, "it is a healer, and an ally needs it"
        if unit.size != "normal":
            own = [skill for skill in skills if skill is not strike] or skills
            drawn = own[dice.whole(len(own), "which skill")]
            return drawn, "an elite or a boss draws one of its ready skills"
        specials = [skill for skill in skills if skill.cooldown or skill.ultimate]
        if specials and dice.roll("a special skill") < self.weights.special_chance:
            special = specials[dice.whole(len(specials), "which special skill")]
            if not (healer and special.type == "heal"):
                return special, "it rolled for a special skill"
        plainest = min(
            skills, key=lambda skill: (not skill.is_attack, skill.is_attack and skill.cooldown > 0)
        )
        return plainest, "it is the plainest that is ready"

    def _aid(self, skills: list[Skill]) -> Skill | None:
        unit, weights = self.unit, self.weights
        wanted = [skill for skill in skills if skill.does("revive")]
        if any(ally.is_below(weights.emergency_below) for ally in unit.side.units):
            wanted += [skill for skill in skills if skill.emergency]
        if any(ally is not unit and ally.is_below(weights.heal_below) for ally in unit.side.units):
            wanted += [
                skill for skill in reversed(skills) if skill.type == "heal" and skill.power and skill.range[1]
            ]
        return wanted[0] if wanted else None

    def _best_line(self, skill: Skill) -> Tile | None:
        unit, aim = self.unit, Aim(self.battle, self.unit, skill)
        foes, lengths = {foe.tile for foe in self._foes(skill)}, range(aim.range[1], 0, -1)
        ends = [shifted(unit.tile, way, steps) for way in UP_LEFT_RIGHT_DOWN for steps in lengths]
        passed = {end: len(foes.intersection(lane(unit.tile, end))) for end in ends if aim.allows([], end)}
        best = max(passed, key=passed.__getitem__, default=None)
        return best if best and passed[best] else None

    # The tile

    def _foes(self, skill: Skill) -> list[Unit]:
        unit = self.unit
        if skill.type == "heal":
            return [ally for ally in unit.side.units if ally is not unit and ally.hp < ally.max_hp]
        return self.forced or pickable_foes(self.battle, unit)

    def _walk(self, chosen: Skill, plain: Skill) -> None:
        battle, unit, skill = self.battle, self.unit, as_cast(self.unit, chosen)
        foes = self._foes(skill)
        if not (foes and can_walk(unit)):
            self._explain("stays put: {0}.", "it can't walk" if foes else "it has nobody to go for")
            arrive(battle, unit, 0)
            return
        if skill.type == "buff":
            chosen = skill = plain
        least, most = skill.range if skill.aim else (0, max(1, skill.area))
        drawn = self.smart and skill.is_attack
        wary = unit.role == "monster" and battle.floor >= self.weights.wary_from and skill.type != "heal"
        score = self._scorer(foes, least, most, chosen if drawn else None, wary)
        tiles = reach(battle, unit)
        battle.context.count_steps(len(tiles) * len(foes))
        best = min(tiles, key=score)
        if battle.context.notes is not None:
            span = f"{least} to {most}" if least < most else most
            whom = "ally" if skill.type == "heal" else "enemy"
            aims = [f"a distance of {span} from an {whom}"]
            aims += ["the target that draws it most"] * drawn + ["not to idle in a crowd"] * wary
            scores = f"scores {score(best):g}, against {score(unit.tile):g} where it stands (lowest wins)"
            self._explain("wants {0}: {1} {2}.", ", and ".join(aims), written(best), scores)
        path = route(battle, unit, best)
        if path and len(path) > 1:
            walk(battle, unit, path)
        else:
            arrive(battle, unit, 0)

    def _scorer(
        self, foes: list[Unit], least: int, most: int, attack: Skill | None, wary: bool
    ) -> Callable[[Tile], float]:
        """Scores tiles, lowest best. With an `attack`, the targets that a tile reaches count too."""
        weights, spots = self.weights, [foe.tile for foe in foes]
        costs = self.battle.board.spread(self.unit.travel, frozenset(spots))
        per_tile = weights.per_tile if most <= 1 else -weights.per_tile
        pulls: dict[Unit, int] = {}

        def score(tile: Tile) -> float:
            x, y = tile
            gaps = [abs(x - fx) + abs(y - fy) for fx, fy in spots]
            gap = min(gaps)
            points: float = 0
            if gap < least:
                points = weights.too_close + least - gap
            elif gap > most:
                points = max(gap, min(_CUT_OFF, costs.cost(tile) / 2)) - most
            points += per_tile * gap
            if not (attack or wary):
                return points
            in_range = gap <= most and [
                foe for foe, each in zip(foes, gaps, strict=True) if least <= each <= most
            ]
            if attack and in_range:
                for foe in in_range:
                    if foe not in pulls:
                        pulls[foe] = self._pull(attack, foe)
                points -= weights.per_pull * max(map(pulls.__getitem__, in_range))
            elif wary and not in_range and sum(map(weights.wary_within.__ge__, gaps)) >= weights.wary_of:
                points += weights.wary_penalty
            return points

        return score

    # The target

    def _target(self, chosen: Skill) -> Unit | None:
        ranks = self._ranks(chosen)
        return min(ranks, key=ranks.__getitem__, default=None)

    def _explain_target(self, chosen: Skill, target: Unit) -> None:
        if self.battle.context.notes is None:
            return
        ranks = self._ranks(chosen)
        if not (others := [each for each in ranks if each is not target]):
            self._explain("goes for {0.called}, the only one in reach.", target)
            return
        rival = min(others, key=ranks.__getitem__)
        compared = zip(_PRIORITIES, ranks[target], ranks[rival], strict=True)
        why = next(
            (why for why, ours, theirs in compared if ours != theirs), "they are alike, and it comes first"
        )
        self._explain("goes for {0.called} over {1.called}: {2}.", target, rival, why)

    def _ranks(self, chosen: Skill) -> dict[Unit, tuple[bool, bool, int, int]]:
        """Ranks the targets in reach, lowest first. `_PRIORITIES` explains each part of a rank."""
        skill = as_cast(self.unit, chosen)
        able = [unit for unit in Aim(self.battle, self.unit, skill).choices([]) if isinstance(unit, Unit)]
        if skill.type == "heal":
            able = [unit for unit in able if unit is not self.unit] or able
        smart = self.smart and skill.is_attack and len(able) > 1

        def priority(unit: Unit) -> tuple[bool, bool, int, int]:
            pull = self._pull(chosen, unit) if smart else 0
            return unit not in self.forced, unit.role != "clone", -pull, unit.hp

        return {unit: priority(unit) for unit in able}

    def _pull(self, chosen: Skill, foe: Unit) -> int:
        use = prepare(self.battle, self.unit, chosen, [foe])
        # Calculated as a counter, so that no guard takes it.
        hit = calculate_hit(Hit(self.battle, self.unit, foe, use.skill, None, "counter", use.power))
        weights = self.weights
        return (
            weights.pull_lethal * (damage_at(hit, 0.5) >= foe.hp)
            + weights.pull_healer * _is_healer(foe)
            + weights.pull_weakness * (hit.matchup.value > 1)
        )


def _is_healer(unit: Unit) -> bool:
    if unit.role == "hero":
        return unit.hero_class.heals or any(skill.type == "heal" for skill in unit.bar)
    return bool(unit.monster_type and unit.monster_type.healer)
