"""The HP that each unit loses to an action, by cause, for the forecast and `tactics explain` alike."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tactics.domain.battle.state import Battle
from tactics.domain.canonical_json import Json

HpChange = tuple[str, int, bool]
"""Its cause, the HP lost (a gain is below 0), and whether it ended at a limit: full health, 1 HP or 0."""
HpChanges = dict[int, list[HpChange]]
"""By unit, in order."""


def change_counter(battle: Battle, changes: HpChanges) -> Callable[[Json], None]:
    """A listener, for the units now standing. A change of HP is attributed to the unit's next fact."""
    hp, everyone = {unit.id: unit.hp for unit in battle.units}, battle.everyone

    def count(fact: Json) -> None:
        number = fact.get("unit", 0)
        if number in hp and (lost := hp[number] - (unit := everyone[number]).hp):
            hp[number] = unit.hp
            cause = fact.get("cause") or fact.get("how") or fact["fact"]
            changes.setdefault(number, []).append((cause, lost, not 1 < unit.hp < unit.max_hp))

    return count


@contextmanager
def noting_losses(battle: Battle) -> Iterator[None]:
    changes: HpChanges = {}
    context, listener, count = battle.context, battle.context.listener, change_counter(battle, changes)

    def listen(fact: Json) -> None:
        count(fact)
        if listener:
            listener(fact)

    context.listener = listen
    try:
        yield
    finally:
        context.listener = listener
    for number, own in changes.items():
        unit, causes = battle.everyone[number], defaultdict[str, int](int)
        for cause, lost, _ in own:
            causes[cause] += lost
        parts = [{"cause": cause, "loss": lost} for cause, lost in causes.items()]
        context.note(
            "loss", about=unit.called, loss=sum(causes.values()), fell=not unit.standing, parts=parts
        )
