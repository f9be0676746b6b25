"""The climb's facts and results as sentences."""

from tactics.domain.battle.grid import written
from tactics.domain.canonical_json import Json
from tactics.domain.climb.run import MONSTERS, PLAYER
from tactics.projections.battle import story
from tactics.projections.story import in_a_list

_FACTS = {
    "floor_shown": "Floor {floor}: {biome}, with monsters of level {level}.",
    "reinforced": "Another monster joins the fight: the {name}.",
    "earned": "That pays {gold} gold.",
    "found": "The team finds {item} ({rarity}).",
    "chest_opened": "A {chest} chest is opened.",
    "battle_won": "The battle is won.",
    "battle_lost": "The battle is lost.",
    "gift": "The tower gives a gift: {item}.",
    "shop_opened": "The shop is open.",
    "bought": "The team buys {item} for {gold} gold.",
    "sold": "The team sells {item} for {gold} gold.",
    "combined": "Two of {item} become {into} ({rarity}).",
    "dropped": "The team throws away {item}.",
    "turn_began": "Turn {turn}: the {side} to play.",
    "turn_ended": "The {side} end their turn.",
    "field_laid": "The {side} lay a {field} field on {tile}.",
}
_ENDINGS = {
    "floor_won": "The floor that was aimed for is won.",
    "out_of_tries": "The tries ran out before the floor that was aimed for was won.",
    "fight_won": "The fight is won.",
    "fight_lost": "The fight is lost.",
}
_SIDES = {PLAYER: "heroes", MONSTERS: "monsters"}


def describe_fact(fact: Json, view: Json) -> str | None:
    if fact["fact"] == "team_picked":
        return f"The team is {in_a_list(fact['team'])}."
    if fact["fact"] in _FACTS:
        side, tile = _SIDES.get(fact.get("side", "")), fact.get("tile")
        return _FACTS[fact["fact"]].format_map(fact | {"side": side, "tile": tile and written(tile)})
    run = view["position"]["run"]
    for hero in run["bench"] if run else ():
        if hero["id"] == fact.get("unit"):  # the battle doesn't know its name
            return story.describe_fact(fact | {"name": hero["name"]}, view)
    return story.describe_fact(fact, view)


NARRATOR = story.NARRATOR._replace(facts=describe_fact, endings=_ENDINGS, seat_names={PLAYER: "the player"})
