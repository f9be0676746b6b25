"""Simulating an action under the real rules, on a throwaway battle and with chosen rolls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, cast

from tactics.domain.battle.interface.forecast_ranges import LossRanges, Part
from tactics.domain.battle.interface.memory_checkpoint import Checkpoint
from tactics.domain.battle.interface.position_model import LARGEST_MAP
from tactics.domain.battle.mechanics.damage import calculate_hit, copy_calculation, damage_at
from tactics.domain.battle.mechanics.hp_losses import HpChanges, change_counter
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


_HIDDEN_WALK = Unknown("walked", ("walked", (), 1))


class Script(NamedTuple):
    """How each unknown comes out, from 0 (the lowest damage, or it doesn't happen) to 1."""

    by_kind: Mapping[Kind, float]
    by_key: Mapping[tuple[object, ...], float] = {}

    def step(self, unknown: Unknown) -> int:
        kind, key, steps = unknown
        share = self.by_key.get(key)
        return round(steps * (self.by_kind.get(kind, 0) if share is None else share))

    def with_steps(self, steps: Mapping[Unknown, int]) -> "Script":
        chosen = {unknown.key: step / unknown.steps for unknown, step in steps.items()}
        return Script(self.by_kind, {**self.by_key, **chosen})


@dataclass(eq=False, slots=True)
class Simulation:
    script: Script
    steps: dict[Unknown, int] = field(default_factory=dict)
    """Each unknown that the action met, in order, and how it came out."""
    hits: dict[HitKey, Hit] = field(default_factory=dict)
    facts: list[Json] = field(default_factory=list)
    heals: list[Json] = field(default_factory=list)
    """The `healed` facts that no hit caused."""
    changes: HpChanges = field(default_factory=dict)
    fallen: set[int] = field(default_factory=set)
    drawn: list[Unit] = field(default_factory=list)
    """The targets that were drawn at random."""
    counter: HitKey | None = None
    no_counter: str | None = "interrupted"
    hidden_walk_matters: bool = False
    all_land: bool = True
    branch: object = None
    """Equal for two runs that differ only in amounts, with no threshold of the rules between them."""
    lost: dict[Part, int] = field(default_factory=dict)
    """The sums of `changes`."""

    @property
    def is_certain(self) -> bool:
        """Whether every other run would go the same way."""
        return not self.hidden_walk_matters and self.steps.keys() <= {_HIDDEN_WALK}

    def summarise(self) -> None:
        hits = [(key, hit.fixed is None and hit.taken.value) for key, hit in self.hits.items()]
        turns = [(fact["fact"], fact["unit"]) for fact in self.facts if fact["fact"] in _TURNING_POINTS]
        # A limit of HP leaves a change whatever room the earlier ones left, so it may turn back there.
        limits = [[at_limit for _, _, at_limit in changes[1:]] for changes in self.changes.values()]
        self.branch = hits, turns, limits
        sums = self.lost
        for unit, changes in self.changes.items():
            total = 0
            for cause, lost, _ in changes:
                sums[unit, cause] = sums.get((unit, cause), 0) + lost
                total += lost
            sums[unit, None] = total

    def loss(self, unit: int) -> int:
        return self.lost.get((unit, None), 0)


@dataclass(slots=True)
class _Fork:
    """A node of the tree of runs that have been played: an unknown, and what follows each of its steps."""

    unknown: Unknown
    after: "dict[int, _Fork | Simulation]" = field(default_factory=dict)


@dataclass(slots=True)
class _Attempts:
    """The hits of one run. Runs are alike until an unknown differs, so they share calculations until then."""

    steps: dict[Unknown, int]
    calculated: dict[tuple[int, ...], tuple[Hit, bool]]
    """For all runs: by its place and the steps before it, a hit, and whether the hidden walk mattered yet."""
    hits: list[Hit] = field(default_factory=list)

    def calculate(self, hit: Hit) -> None:
        if known := self.calculated.get(key := (len(self.hits), *self.steps.values())):
            twin, hit.battle.hidden_walk_matters = known
            copy_calculation(hit, twin)
        else:
            calculate_hit(hit)
            if hit.fixed is None and not hit.meant_for:
                self.calculated[key] = hit, hit.battle.hidden_walk_matters
        self.hits.append(hit)


class ScriptedDice(Dice):
    """Gives the rolls that a run's script asks for, and notes each unknown in the run."""

    def __init__(self, attempts: list[Hit], actor: Unit, run: Simulation) -> None:
        super().__init__(b"")
        self.shuffled: list[Unit] = []
        self._attempts, self._side, self._run = attempts, actor.side, run
        self._times: dict[tuple[object, ...], int] = {}
        self._crits = False

    def choose(self, kind: Kind, about: tuple[object, ...] = (), steps: int = 1) -> int:
        key = kind, about
        times = self._times[key] = self._times.get(key, 0) + 1
        unknown = Unknown(kind, (kind, about, times), steps)
        step = self._run.steps[unknown] = self._run.script.step(unknown)
        return step

    def roll(self, label: str) -> float:
        """The lowest roll passes any chance above 0, and the highest fails any below 100."""
        if label == "crit":
            return 0 if self._crits else HIGHEST_ROLL
        hit = self._attempts[-1] if self._attempts else None
        about = (hit.actor.id, hit.target.id, hit.how) if hit else ()
        own = hit is not None and hit.actor.side is self._side
        if hit and label == "damage":
            return self._damage(hit, "own_damage" if own else "foe_damage", about)
        if not (hit and label == "hit"):
            return 0 if self.choose("chance", (label, *about)) else HIGHEST_ROLL
        if hit.chance.value >= 100 or not self.choose("own_miss" if own else "foe_miss", about):
            return 0
        self._run.all_land = False
        return HIGHEST_ROLL

    def _damage(self, hit: Hit, kind: Kind, about: tuple[object, ...]) -> float:
        """One unknown runs through every plain damage, and then through every crit."""
        spread = damage_at(hit, 1) - damage_at(hit, 0) + 1
        may_crit = 0 < hit.crit_chance.value < 100
        step = self.choose(kind, about, 2 * spread + 1 if may_crit else spread)
        self._crits = step > spread
        return HIGHEST_ROLL * (step % (spread + 1)) / spread

    def shuffle(self, items: list[Any], label: str = "", stream: str = "play") -> None:
        """Each unit stays, goes to the front or goes to the back."""
        self.shuffled += items
        items.sort(key=lambda unit: (0, -1, 1)[self.choose("draw", (unit.id,), steps=2)])


class Simulator:
    """Runs one action repeatedly from one position. `act` returns None if the skill was never used."""

    def __init__(self, battle: Battle, start: Checkpoint, actor: Unit, act: Callable[[], Use | None]) -> None:
        self.played: list[Simulation] = []
        self.ranges = LossRanges()
        """Of the runs in which every hit lands."""
        self.work = 0
        """A measure of the time spent: 1 for each unit and fact of a run, and for every 8 lookups."""
        self._battle, self._start, self._actor, self._act = battle, start, actor, act
        self._tree: dict[int, _Fork | Simulation] = {}
        """Has the root at 0. No series of steps is played twice."""
        self._variations: dict[tuple[Simulation, tuple[Unknown, ...], int], Simulation] = {}
        self._calculated: dict[tuple[int, ...], tuple[Hit, bool]] = {}

    def play(self, script: Script) -> Simulation:
        known, depth = _follow(self._tree.get(0), script)
        self.work += depth // 8
        if known:
            return known
        run = self._with_other_walk(script) or self._play(script)
        after, last = self._tree, 0
        for unknown, step in run.steps.items():
            fork = after.get(last) or after.setdefault(last, _Fork(unknown))
            after, last = cast("_Fork", fork).after, step
        after[last] = run
        self.played.append(run)
        self.work += len(self._battle.units) + len(run.facts)
        return run

    def vary(self, start: Simulation, unknowns: tuple[Unknown, ...], position: int) -> Simulation:
        """As `start`, but with `position` steps dealt to these unknowns, filling each in turn."""
        if run := self._variations.get(key := (start, unknowns, position)):
            self.work += len(run.steps) // 8
            return run
        steps = start.steps.copy()
        for unknown in unknowns:
            steps[unknown] = min(position, unknown.steps)
            position -= steps[unknown]
        if steps == start.steps:
            self.work += len(steps) // 8
            return start
        run = self._variations[key] = self.play(start.script.with_steps(steps))
        return run

    def _with_other_walk(self, script: Script) -> Simulation | None:
        """A run needs no playing if it differs from another only in a walk that no rule asked about."""
        root = self._tree.get(0)
        if type(root) is not _Fork or root.unknown != _HIDDEN_WALK:
            return None
        walked = script.step(_HIDDEN_WALK)
        twin, _ = _follow(root.after.get(1 - walked), script)
        if not twin or twin.hidden_walk_matters:
            return None
        return replace(twin, script=script, steps=twin.steps | {_HIDDEN_WALK: walked})

    def _play(self, script: Script) -> Simulation:
        battle, run = self._battle, Simulation(script)
        attempts = _Attempts(run.steps, self._calculated)
        dice = ScriptedDice(attempts.hits, self._actor, run)
        battle.attempts, battle.context = attempts, Context(dice)
        run.facts = battle.context.facts

        count_change = change_counter(battle, run.changes)

        def listen(fact: Json) -> None:
            count_change(fact)
            if fact["fact"] == "healed" and not battle.depth:
                run.heals.append(fact)

        battle.context.listener = listen
        self._suppose_walks(dice)
        use = self._act()
        run.fallen = {unit for unit in run.changes if not battle.standing(unit)}
        times: dict[tuple[int, int, str], int] = {}
        for hit in attempts.hits:
            about = hit.actor.id, hit.target.id, hit.how
            times[about] = times.get(about, 0) + 1
            run.hits[key := (*about, times[about])] = hit
            if use and hit is use.counter:
                run.counter = key
        if use:
            run.drawn = [unit for unit in use.others if unit in dice.shuffled]
            run.no_counter = None if run.counter else no_counter(use)
        run.hidden_walk_matters = battle.hidden_walk_matters
        run.summarise()
        if run.all_land:
            self.ranges.add(run.lost)
        self._start.restore()
        return run

    def _suppose_walks(self, dice: ScriptedDice) -> None:
        """The fog hides how far an enemy last walked, and a Charge counts that in a counter too."""
        side = self._battle.fogged_side
        if side and side is not self._actor.side and dice.choose("walked"):
            for unit in side.units:
                unit.walked = _LONGEST_WALK


def _follow(node: _Fork | Simulation | None, script: Script) -> tuple[Simulation | None, int]:
    """The run that a script leads to, if it has been played, and how many forks were passed."""
    depth = 0
    while isinstance(node, _Fork):
        node = node.after.get(script.step(node.unknown))
        depth += 1
    return node, depth
