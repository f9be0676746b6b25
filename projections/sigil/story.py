"""Sigil's facts as sentences."""

from collections.abc import Iterator

from tactics.domain.canonical_json import Json
from tactics.domain.sigil.board import written
from tactics.projections.story import Narrator, player

_FACTS = {
    "picked": "{side} picks the {hero}.",
    "deployed": "{unit} starts on {to}.",
    "shuffled": "{side} shuffles a deck of {cards} cards.",
    "round_began": "Round {round} begins, and {side} opens it.",
    "activated": "{unit} steps up.",
    "undid": "{unit} goes back to {to}.",
    "primed": "The next attack of {unit} will count as from the rear.",
    "attacked": "{unit} attacks {target} from the {arc}.",
    "died": "{unit} falls.",
    "resisted": "{unit} stands firm against the {how}.",
    "blocked": "The {how} on {unit} is blocked.",
    "stopped": "{unit} steps no further.",
    "turn_ended": "{unit} ends its turn.",
}
_ASSISTS = {
    "step": "{unit} assists, and may step up to {tiles}.",
    "heal": "{unit} assists, and mends its own wounds.",
    "strike": "{unit} assists with a strike.",
    "drain": "{unit} assists with a draining strike.",
}
_DAMAGE = {"splash": " from the splash", "impact": " from the impact"}
_ENDINGS = {
    "last_standing": "{outcome} with no enemy left standing.",
    "round_limit": "{outcome} at the round limit.",
}
_MOVES = {
    "move": "moves",
    "step": "steps",
    "dash": "dashes",
    "swap": "swaps",
    "push": "is pushed",
    "pull": "is pulled",
}


def describe_fact(fact: Json, view: Json) -> str | None:
    words = fact | {key: _unit_name(fact[key], view) for key in ("unit", "target") if fact.get(key)}
    words |= {"side": player(view, fact["side"])} if "side" in fact else {}
    if fact.get("to"):
        words["to"] = written(fact["to"])
    match fact["fact"]:
        case "drew":  # a draw follows every turn, so it is news only to the side that sees the card
            return f"{words['side']} draws {fact['card']}." if "card" in fact else None
        case "moved":
            return f"{words['unit']} {_MOVES[fact['how']]} to {words['to']}."
        case "cast":
            aim = words["target"] or words["to"]
            return f"{words['unit']} casts {fact['card']}{f' on {aim}' if aim else ''}."
        case "damaged":
            blow = f"{words['unit']} takes {fact['amount']} damage{_DAMAGE.get(fact['cause'], '')}"
            return f"{blow}, leaving {fact['hp']} HP." if fact["hp"] else f"{blow}."
        case "healed":
            source = "" if fact["cause"] in ("card", "assist") else f", thanks to {fact['cause']},"
            return f"{words['unit']} regains {fact['amount']} HP{source} and has {fact['hp']}."
        case "assisted":
            tiles = f"{fact['amount']} tile{'s' * (fact['amount'] != 1)}"
            return _ASSISTS[fact["assist"]].format_map(words | {"tiles": tiles})
    return _FACTS[fact["fact"]].format_map(words)


def worth_telling(facts: list[Json], view: Json) -> Iterator[Json]:
    """Leaves out an assist that did nothing, and the end of a turn that ended by itself."""
    for place, fact in enumerate(facts):
        if fact["fact"] == "assisted" and not _did_something(fact, facts[place + 1 :], view):
            continue
        if fact["fact"] != "turn_ended" or not place or facts[place - 1]["fact"] == "activated":
            yield fact


def _did_something(assist: Json, later: list[Json], view: Json) -> bool:
    owner, following = assist["unit"], next(iter(later), {})
    if assist["assist"] == "heal":
        return following.get("cause") == "assist"
    if assist["assist"] != "step":
        return bool(following.get("cause") == assist["assist"])
    is_stepping = (view["position"]["turn"] or {}).get("stepper") == owner
    return is_stepping or any(each.get("how") == "step" and each["unit"] == owner for each in later)


def _unit_name(unit: str, view: Json) -> str:
    """Such as "Ada's Knight". A mission may field two of a hero, which then have their ids too."""
    units, side = view["position"]["units"], unit[0]
    hero = units[unit]["hero"]
    has_twin = sum(each["hero"] == hero for other, each in units.items() if other[0] == side) > 1
    return f"{player(view, side)}'s {hero}" + f" {unit}" * has_twin


NARRATOR = Narrator(
    describe_fact,
    _ENDINGS,
    {"a": "Player A", "b": "Player B"},
    worth_telling=worth_telling,
    unit_keys=("unit", "target", "by"),
)
