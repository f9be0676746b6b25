"""Units with round numbers, for tests of the general rules."""

from tests.domain.battle.stage import dummy, hero


def striker(name="Warrior", **overrides):
    """Its Strike deals 100 to a dummy."""
    return hero(name, **{"atk": 100, "defense": 0, "max_hp": 1000} | overrides)


def post(name="Mage", **overrides):
    """A hero for monsters to hit: no DEF, element or place in the triangle. Its counter deals 1."""
    return hero(name, **{"atk": 0, "defense": 0, "max_hp": 1000} | overrides)


def brute(**overrides):
    """A monster whose Strike deals 100 to a post."""
    return dummy(**{"atk": 100} | overrides)


def holding(weapon):
    return {"weapon1": {"weapon": weapon}}


def chance(board, skill="Strike", unit="A", target="X"):
    return board.forecast(unit, skill, target)["hits"][0]["hit_chance"]


def counters(outcome):
    """Who took each counterattack, and its damage."""
    return [(each["unit"], each["damage"]) for each in outcome.of("hit") if each["how"] == "counter"]
