"""The HP that each unit loses to an action, by cause, for the forecast and `tactics explain` alike."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from tactics.domain.battle.state import Battle
from tactics.domain.canonical_json import Json

Losses = dict[int, dict[str, int]]
"""By unit and cause. A gain is below 0."""


@contextmanager
def counting_losses(battle: Battle) -> Iterator[Losses]:
    """Counts for the units now standing. A change of HP is attributed to the unit's next fact."""
    losses: Losses = defaultdict(dict)
    hp = {unit.id: unit.hp for unit in battle.units}
    context, listener = battle.context, battle.context.listener

    def count(fact: Json) -> None:
        unit = fact.get("unit", 0)
        if unit in hp and (lost := hp[unit] - battle.everyone[unit].hp):
            hp[unit] -= lost
            cause = fact.get("cause") or fact.get("how") or fact["fact"]
            losses[unit][cause] = losses[unit].get(cause, 0) + lost
        if listener:
            listener(fact)

    context.listener = count
    try:
        yield losses
    finally:
        context.listener = listener


def note_losses(battle: Battle, losses: Losses) -> None:
    for number, causes in losses.items():
        unit = battle.everyone[number]
        parts = [{"cause": cause, "loss": lost} for cause, lost in causes.items()]
        battle.context.note(
            "loss", about=unit.called, loss=sum(causes.values()), fell=not unit.standing, parts=parts
        )
