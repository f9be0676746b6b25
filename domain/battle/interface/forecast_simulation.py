"""Simulating an action under the real rules, on a throwaway battle and with chosen rolls."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from tactics.domain.battle.interface.memory_checkpoint import Checkpoint
from tactics.domain.battle.interface.position_model import LARGEST_MAP
from tactics.domain.battle.mechanics.damage import damage_at
from tactics.domain.battle.mechanics.hp_losses import Losses, counting_losses
from tactics.domain.battle.mechanics.skill_use import no_counter
from tactics.domain.battle.moments import Hit, Use
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json
from tactics.domain.context import Context
from tactics.domain.dice import Dice

HIGHEST_ROLL = 1 - 2**-32
_LONGEST_WALK = LARGEST_MAP**2
_TURNING_POINTS = ("died", "spared", "levelled", "healed")

Kind = Literal["own_damage", "foe_damage", "own_miss", "foe_miss", "chance", "draw", "walked"]
HitKey = tuple[int, int, str, int]
"""The attacker, the target, the kind of hit, and a count of such hits. It names the same hit in every run."""


class Unknown(NamedTuple):
    """Something that the seat can't know beforehand. Its outcomes run from 0 to `steps`."""

    kind: Kind
    key: tuple[object, ...]
    steps: int = 1

    @property
    def is_miss(self) -> bool:
        return self.kind in ("own_miss", "foe_miss")


@dataclass(frozen=True, slots=True)
class Script:
    """How each unknown comes out, from 0 (the lowest damage, or it doesn't happen) to 1."""

    by_kind: Mapping[Kind, float]
    by_key: Mapping[tuple[object, ...], float] = field(default_factory=dict)

    def step(self, unknown: Unknown) -> int:
        return round(unknown.steps * self.by_key.get(unknown.key, self.by_kind.get(unknown.kind, 0)))

    def with_steps(self, steps: Mapping[Unknown, int]) -> "Script":
        chosen = {unknown.key: step / unknown.steps for unknown, step in steps.items()}
        return replace(self, by_key={**self.by_key, **chosen})


@dataclass(eq=False)
class Simulation:
    script: Script
    steps: dict[Unknown, int] = field(default_factory=dict)
    """Each unknown that the action met, in order, and how it came out."""
    hits: dict[HitKey, Hit] = field(default_factory=dict)
    facts: list[Json] = field(default_factory=list)
    heals: list[Json] = field(default_factory=list)
    """The `healed` facts that no hit caused."""
    losses: Losses = field(default_factory=dict)
    fallen: set[int] = field(default_factory=set)
    drawn: list[Unit] = field(default_factory=list)
    """The targets that were drawn at random."""
    counter: HitKey | None = None
    no_counter: str | None = "interrupted"

    @cached_property
    def all_land(self) -> bool:
        return not any(step for unknown, step in self.steps.items() if unknown.is_miss)

    @cached_property
    def branch(self) -> object:
        """Equal for two runs that differ only in amounts, with no threshold of the rules between them."""
        hits = [(key, hit.fixed is None and hit.taken.value) for key, hit in self.hits.items()]
        turns = [(fact["fact"], fact["unit"]) for fact in self.facts if fact["fact"] in _TURNING_POINTS]
        return hits, turns

    def loss(self, unit: int, cause: str | None = None) -> int:
        causes = self.losses.get(unit, {})
        return sum(causes.values()) if cause is None else causes.get(cause, 0)


class ScriptedDice(Dice):
    """Gives the rolls that a run's script asks for, and notes each unknown in the run."""

    def __init__(self, attempts: list[Hit], actor: Unit, run: Simulation) -> None:
        super().__init__(b"")
        self.shuffled: list[Unit] = []
        self._attempts, self._side, self._run = attempts, actor.side, run
        self._times: Counter[tuple[object, ...]] = Counter()
        self._crits = False

    def choose(self, kind: Kind, *about: object, steps: int = 1) -> int:
        self._times[kind, *about] += 1
        unknown = Unknown(kind, (kind, *about, self._times[kind, *about]), steps)
        step = self._run.steps[unknown] = self._run.script.step(unknown)
        return step

    def roll(self, label: str) -> float:
        """The lowest roll passes any chance above 0, and the highest fails any below 100."""
        hit = self._attempts[-1] if self._attempts else None
        about = (hit.actor.id, hit.target.id, hit.how) if hit else ()
        own = hit is not None and hit.actor.side is self._side
        if hit and label == "damage":
            return self._damage(hit, "own_damage" if own else "foe_damage", about)
        if hit and label == "hit":
            passes = hit.chance.value >= 100 or not self.choose("own_miss" if own else "foe_miss", *about)
        else:
            passes = self._crits if label == "crit" else bool(self.choose("chance", label, *about))
        return 0 if passes else HIGHEST_ROLL

    def _damage(self, hit: Hit, kind: Kind, about: tuple[object, ...]) -> float:
        """One unknown runs through every plain damage, and then through every crit."""
        spread = damage_at(hit, 1) - damage_at(hit, 0) + 1
        may_crit = 0 < hit.crit_chance.value < 100
        step = self.choose(kind, *about, steps=2 * spread + 1 if may_crit else spread)
        self._crits = step > spread
        return HIGHEST_ROLL * (step % (spread + 1)) / spread

    def shuffle(self, items: list[Any], label: str = "", stream: str = "play") -> None:
        """Each unit stays, goes to the front or goes to the back."""
        self.shuffled += items
        items.sort(key=lambda unit: (0, -1, 1)[self.choose("draw", unit.id, steps=2)])


class Simulator:
    """Runs one action repeatedly from one position. `act` returns None if the skill was never used."""

    def __init__(self, battle: Battle, actor: Unit, act: Callable[[], Use | None]) -> None:
        self.played: list[Simulation] = []
        self.work = 0
        """A measure of the time spent: 1 for each unit and fact of a run, and for every 8 lookups."""
        self._battle, self._actor, self._act = battle, actor, act
        self._checkpoint = Checkpoint(battle)
        self._next: dict[tuple[int, ...], Unknown | Simulation] = {}
        """What follows each series of steps that has been played, so that none is played twice."""

    def play(self, script: Script) -> Simulation:
        steps: tuple[int, ...] = ()
        while isinstance(known := self._next.get(steps), Unknown):
            steps += (script.step(known),)
        self.work += len(steps) // 8
        if known:
            return known
        run, steps = self._play(script), ()
        for unknown, step in run.steps.items():
            self._next[steps] = unknown
            steps += (step,)
        self._next[steps] = run
        self.played.append(run)
        self.work += len(self._battle.units) + len(run.facts)
        return run

    def _play(self, script: Script) -> Simulation:
        battle, run = self._battle, Simulation(script)
        attempts: list[Hit] = []
        dice = ScriptedDice(attempts, self._actor, run)
        battle.attempts, battle.context = attempts, Context(dice)
        run.facts = battle.context.facts

        def note_heal(fact: Json) -> None:
            if fact["fact"] == "healed" and not battle.depth:
                run.heals.append(fact)

        battle.context.listener = note_heal
        self._suppose_walks(dice)
        with counting_losses(battle) as run.losses:
            use = self._act()
        run.fallen = {unit for unit in run.losses if not battle.standing(unit)}
        times: Counter[tuple[int, int, str]] = Counter()
        for hit in attempts:
            times[about := (hit.actor.id, hit.target.id, hit.how)] += 1
            run.hits[key := (*about, times[about])] = hit
            if use and hit is use.counter:
                run.counter = key
        if use:
            run.drawn = [unit for unit in use.others if unit in dice.shuffled]
            run.no_counter = None if run.counter else no_counter(use)
        self._checkpoint.restore()
        return run

    def _suppose_walks(self, dice: ScriptedDice) -> None:
        """The fog hides how far an enemy last walked, and a Charge counts that in a counter too."""
        side = self._battle.fogged_side
        if side and side is not self._actor.side and dice.choose("walked"):
            for unit in side.units:
                unit.walked = _LONGEST_WALK
