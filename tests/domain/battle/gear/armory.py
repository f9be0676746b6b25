"""Items, heroes with round numbers, and rolls on either side of a chance."""

from tests.domain.battle.stage import HIT, MIDDLE, dummy, fight, hero, roll

LANDS = [HIT, MIDDLE]
"""The two rolls of a hit at middling damage."""

# Each class's main weapon, and a weight of armor that it wears.
KITS = {
    "Warrior": ("sword", "heavy"),
    "Tank": ("axe", "heavy"),
    "Knight": ("lance", "heavy"),
    "Dragon Knight": ("lance", "heavy"),
    "Ranger": ("bow", "light"),
    "Gunslinger": ("gun", "light"),
    "Assassin": ("dagger", "light"),
    "Mage": ("wand", "light"),
    "Healer": ("staff", "light"),
    "Witch": ("staff", "light"),
}
TRAINED = {
    "Warrior": {"sword", "axe"},
    "Tank": {"axe", "lance"},
    "Knight": {"lance", "sword"},
    "Dragon Knight": {"lance", "axe", "sword"},
    "Ranger": {"bow", "sword"},
    "Gunslinger": {"gun"},
    "Assassin": {"dagger"},
    "Mage": {"wand", "staff"},
    "Healer": {"staff", "wand"},
    "Witch": {"staff", "dagger"},
}
WEAPONS = ["sword", "axe", "lance", "dagger", "bow", "gun", "staff", "wand"]


def under(percent):
    return roll((percent - 0.5) / 100)


def over(percent):
    return roll((percent + 0.5) / 100)


def weapon(kind, **more):
    return {"weapon": kind, **more}


def armor(weight, rarity, pieces=3):
    """With no numbers or bonuses of their own, so that only the set counts."""
    return {slot: {"weight": weight, "rarity": rarity} for slot in ("helm", "body", "boots")[:pieces]}


def champion(name="Warrior", **overrides):
    """Its Strike deals 100 to a dummy."""
    return hero(name, **{"atk": 100, "defense": 0, "max_hp": 1000} | overrides)


def set_of_four(name, **overrides):
    """Heavy armor brings reduction 10 and thorns 20 with it, and light armor damage 16."""
    kind, weight = KITS[name]
    gear = {"weapon1": weapon(kind, rarity="legendary", only_for=name)} | armor(weight, "legendary")
    return champion(name, **{"gear": gear} | overrides)


def bout(unit, target=None, drawing="a x", **more):
    return fight(drawing, a=unit, x=target or dummy(), **more)


def numbers(unit):
    return unit["max_hp"], unit["atk"], unit["defense"], unit["move"]


def stats(unit):
    return numbers(bout(unit)["a"])


def outlook(board, skill="Strike"):
    """The forecast of a's first hit on x."""
    return board.forecast("a", skill, "x")["hits"][0]


def taken(unit, **more):
    """The damage of a monster's Strike with an attack of 100."""
    return bout(unit, dummy(atk=100), **more).end_turn().damage


def hurts(outcome):
    """HP lost other than to a hit."""
    return outcome.of("hurt", "unit", "amount")
