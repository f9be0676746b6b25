"""The answer to the climb's question `growth`."""

from tactics.domain.battle.mechanics.levels import gains_since
from tactics.domain.canonical_json import Json
from tactics.domain.climb.run import Run


def growth(run: Run) -> Json:
    began = run.haul.before
    return {
        "heroes": [
            {"hero": hero.name} | gains_since(hero, began.get(hero.name, (hero.level, 0))[0])
            for hero in run.fighters
        ]
    }
