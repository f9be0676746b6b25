"""The forecast of an action: a summary of its simulations under different rolls."""

from collections.abc import Iterable

from tactics.domain.battle.interface.forecast_extremes import (
    ALL_MISS,
    LOWEST,
    OWN_MISS,
    Goal,
    explore,
    hill_climb,
)
from tactics.domain.battle.interface.forecast_ranges import Part
from tactics.domain.battle.interface.forecast_simulation import HIGHEST_ROLL, HitKey, Simulation, Simulator
from tactics.domain.battle.mechanics.damage import critical, damage_at, factors
from tactics.domain.battle.moments import Hit
from tactics.domain.battle.tables.field_types import as_json
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json


def forecast(simulator: Simulator, unit: Unit, target: Unit | None) -> Json:
    """`target` is the first unit picked, if any is."""
    explore(simulator)
    landing = list(simulator.played)
    simulator.play(OWN_MISS)
    simulator.play(ALL_MISS)
    affected = dict.fromkeys(number for run in landing for number in run.changes)
    units = {number: _unit(simulator, landing, number, unit) for number in (*affected, unit.id)}
    aimed_at = units.get(target.id) if target else None

    # The lowest rolls keep the targets standing longest, unless the walk there is already the end.
    plain = next(
        (t for t in map(simulator.play, (LOWEST, ALL_MISS)) if t.no_counter != "interrupted"), landing[0]
    )
    own = {
        key: hit
        for key, hit in plain.hits.items()
        if hit.actor is unit and (hit.meant_for or hit.target) not in plain.drawn
    }
    main = [key for key, hit in own.items() if (hit.meant_for or hit.target) is (target or unit)]
    revived = [fact for fact in plain.facts if fact["fact"] == "revived"]
    return {
        "hits": [_hit(key, landing, own[key]) for key in main],
        "others": [_hit(key, landing, hit) for key, hit in own.items() if key not in main],
        "heals": [{"unit": fact["unit"], "amount": fact["amount"]} for fact in plain.heals],
        "revives": {"unit": revived[0]["unit"], "hp": revived[0]["hp"]} if revived else None,
        **_counter(simulator.played, landing, plain),
        "loss": aimed_at["loss"] if aimed_at else [0, 0],
        "kill": aimed_at["kill"] if aimed_at else None,
        "own_loss": units[unit.id]["loss"],
        "own_death": units[unit.id]["kill"],
        "losses": [each for each in units.values() if each["parts"] or each["kill"]],
    }


def _unit(simulator: Simulator, landing: list[Simulation], number: int, actor: Unit) -> Json:
    causes = dict.fromkeys([cause for run in landing for cause, _, _ in run.changes.get(number, ())])
    return {
        "unit": number,
        "loss": _loss(landing, (number, None)),
        "kill": _kill(simulator, landing, number, actor),
        "parts": [{"cause": cause, "loss": _loss(landing, (number, cause))} for cause in causes],
    }


def _loss(runs: list[Simulation], part: Part) -> list[int]:
    return _span([run.lost.get(part, 0) for run in runs])


def _kill(simulator: Simulator, landing: list[Simulation], number: int, actor: Unit) -> str | None:
    """Misses count here: one may spare the target, or let it live to fell the attacker."""
    played = simulator.played

    def falls(among: list[Simulation]) -> set[bool]:
        return {number in run.fallen for run in among}

    if falls(played) == {True}:
        hill_climb(simulator, Goal(number, None, -1, with_misses=True), set())
    elif falls(played) == {False} and number == actor.id and any(run.loss(number) > 0 for run in played):
        hill_climb(simulator, Goal(number, None, 1, with_misses=True), set())
    if falls(landing) == {True}:
        return "if_all_hit" if False in falls(played) else "certain"
    return "possible" if True in falls(played) else None


def _counter(played: list[Simulation], landing: list[Simulation], plain: Simulation) -> Json:
    countered = [run for run in landing if run.counter]
    run = next((each for each in (*countered, *played) if each.counter), None)
    if not (run and run.counter):
        return {"counter": None, "no_counter": plain.no_counter, "countered": None}
    return {
        "counter": _hit(run.counter, countered or played, run.hits[run.counter]),
        "no_counter": None,
        "countered": "always" if countered == landing else "sometimes" if countered else "after_a_miss",
    }


def _hit(key: HitKey, simulator: list[Simulation], hit: Hit) -> Json:
    """As in one run, but with the lowest and highest damage of any, since earlier rolls may change it."""
    versions = _distinct([hit, *(run.hits[key] for run in simulator if key in run.hits)])
    ends = [(each, _damage(each, roll)) for each in versions for roll in (0, 1)]
    rolled = [(each, _damage(each, HIGHEST_ROLL)) for each in versions]
    least, most = _span(damage for _, damage in ends)
    told: Json = {
        "target": hit.target.id,
        "instead_of": hit.meant_for and hit.meant_for.id,
        "hit_chance": as_json(hit.chance.value),
        "damage": [least, _damage(hit, 0.5), most],
        "most_damage": max(damage for _, damage in rolled),
        "voided_by": hit.voided_by,
        "height": hit.height,
    }
    if hit.fixed:
        return told | {"matchup": 1, "crit_chance": 0, "crit": None, "most_crit": None, "factors": {}}
    may_crit = hit.crit_chance.value > 0
    return told | {
        "matchup": as_json(hit.matchup.value),
        "crit_chance": as_json(min(100, hit.crit_chance.value)),
        "crit": _span(critical(*end) for end in ends) if may_crit else None,
        "most_crit": max(critical(*end) for end in rolled) if may_crit else None,
        "factors": factors(hit),
    }


def _distinct(hits: list[Hit]) -> Iterable[Hit]:
    """One of each that would deal the same damage."""
    return {
        (hit.voided_by, hit.fixed or (hit.taken.value, hit.crit_factor.value)): hit for hit in hits
    }.values()


def _damage(hit: Hit, roll: float) -> int:
    return 0 if hit.voided_by else damage_at(hit, roll)


def _span(values: Iterable[int]) -> list[int]:
    distinct = set(values)
    return [min(distinct), max(distinct)]
