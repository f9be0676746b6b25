"""A Sigil bot that looks one action ahead. Commands take it as `examples/bots/forecaster.py:forecaster`."""

from typing import Any

import tactics

Json = dict[str, Any]
KILL = 6  # in HP


def forecaster(view: Json, actions: list[Json]) -> Json:
    """Plays the attack or card with the best forecast, and else walks towards the enemy."""
    me, units = view["as"], view["position"]["units"]
    match = tactics.imagine(view, seed=0)

    def choices(unit: str | None = None) -> list[Json]:
        return list(match.ask(me, {"ask": "forecast", "unit": unit})["choices"])

    def worth(choice: Json) -> int:
        return sum(harm(fact) * (-1 if fact["unit"].startswith(me) else 1) for fact in choice["facts"])

    def gap(action: Json) -> int:
        enemies = [unit["tile"] for name, unit in units.items() if unit["tile"] and not name.startswith(me)]
        return min(int(abs(action["to"][0] - row) + abs(action["to"][1] - column)) for row, column in enemies)

    if actions[0]["do"] == "activate":
        return max(actions[:-1], key=lambda action: max(map(worth, choices(action["unit"]))))
    if worth(best := max(choices(), key=worth)) > 0:
        return dict(best["action"])
    if walks := [action for action in actions if action["do"] in ("move", "step")]:
        return min(walks, key=gap)
    return next((action for action in actions if action["do"] == "end_turn"), actions[0])


def harm(fact: Json) -> int:
    amount = int(fact.get("amount", 0))
    return {"damaged": amount, "healed": -amount, "died": KILL}.get(fact["fact"], 0)
