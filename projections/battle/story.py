"""A battle's facts as sentences."""

from tactics.domain.battle.grid import written
from tactics.domain.canonical_json import Json
from tactics.projections.battle.explanation import describe_forecast, describe_loss
from tactics.projections.story import Narrator

_FACTS = {
    "team_chosen": "Side {side} has chosen its team.",
    "battle_began": "The battle begins: {biome}.",
    "turn_began": "Turn {turn}: {side} to play.",
    "turn_ended": "Side {side} ends its turn.",
    "finished": "{unit} is done for this turn.",
    "halted": "{unit} runs into an enemy, and halts.",
    "trapped": "{unit} springs a trap.",
    "defended": "{unit} defends.",
    "guarded": "{unit} steps in for {instead_of}.",
    "missed": "{attack} misses {unit}.",
    "warded": "{attack} does nothing to {unit}, thanks to {ward}.",
    "hurt": "{unit} loses {amount} HP{cause} ({hp} left).",
    "healed": "{unit} heals {amount} HP{cause} (now {hp}).",
    "shielded": "The shield of {unit} is now {shield}.",
    "spared": "{unit} holds on with 1 HP.",
    "status": "{unit} has {status} {count}.",
    "resisted": "{unit} shrugs off {status}.",
    "status_ended": "{unit} no longer has {status}.",
    "cooldowns_changed": "The cooldowns of {unit} change{through}.",
    "acts_again": "{unit} may move and act again{through}.",
    "died": "{unit} falls.",
    "revived": "{unit} rises on {tile} with {hp} HP.",
    "summoned": "{unit} appears on {tile}.",
    "faded": "{unit} fades.",
    "fled": "{unit} flees.",
    "seized": "{unit} seizes the throne.",
    "field_laid": "Side {side} lays a {field} field on {tile}.",
    "field_ended": "The {field} field on {tile} is gone.",
    "trap_set": "A trap is hidden on {tile}.",
    "keg_set": "A keg is set on {tile}.",
    "keg_blew": "The keg on {tile} blows up.",
    "keg_fizzled": "The keg on {tile} is a dud.",
    "equipped": "{unit} puts on {item}.",
    "unequipped": "{unit} takes off {item}.",
    "dropped": "Side {side} throws away {item}.",
    "switched_set": "{unit} takes weapon set {set} in hand.",
    "gained_xp": "{unit} gains {amount} XP.",
    "levelled": "{unit} reaches level {level}.",
    "evolved": "{unit} becomes {form}.",
    "learned": "{unit} learns {skill}.",
    "bonded": "{unit} bonds with the spirit of {kind}.",
    "ascended": "{unit} ascends as {ascension}.",
}
_ENDINGS = {
    "last_standing": "{outcome} with no enemy left standing.",
    "mutual_wipe": "{outcome} as both sides lose their last hero at once.",
}
_PLACINGS = {
    "undo": "goes back",
    "jump": "jumps",
    "ride": "rides",
    "swap": "is swapped",
    "push": "is pushed",
    "pull": "is pulled",
}
_REACTIONS = {"counter": "counter", "riposte": "riposte", "passed_on": "linked hit"}


def describe_fact(fact: Json, view: Json) -> str | None:
    kind, names = fact["fact"], _names(view)

    def called(pick: int | list[int] | None) -> str:
        if isinstance(pick, list | tuple):
            return written((pick[0], pick[1]))
        return "something unseen" if pick is None else f"{names.get(pick, fact.get('name', 'Unit'))} {pick}"

    words = fact | {key: called(fact[key]) for key in ("unit", "instead_of", "tile") if key in fact}
    words |= {key: fact[key].replace("_", " ") for key in ("status", "ward") if key in fact}
    words |= {key: _a(fact[key]) for key in ("form", "kind", "ascension") if key in fact}
    cause = (fact.get("cause") or "").replace("_", " ")
    words |= {"cause": cause and f" from {cause}", "through": cause and f", through {cause}"}
    blow = _REACTIONS.get(fact.get("how", ""), fact.get("skill") or "blow")
    words["attack"] = f"The {blow} of {called(fact['by'])}" if fact.get("by") else "An unseen attack"
    match kind:
        case "walked" if _is_in_the_fog(fact["unit"], view):
            return f"{words['unit']} is last seen walking on {called(fact['path'][-1])}."
        case "walked":
            return f"{words['unit']} walks to {called(fact['path'][-1])}."
        case "placed":
            where = f"to {called(fact['to'])}" if fact["to"] else "out of sight"
            return f"{words['unit']} {_PLACINGS.get(fact['how'], 'is moved')} {where}."
        case "used_skill" | "used_ability":
            aim = f" on {' and '.join(map(called, fact['picks']))}" if fact["picks"] else ""
            return f"{words['unit']} uses {fact['skill']}{aim}."
        case "hit":
            verb = "crits" if fact["crit"] else "hits"
            left = f"{fact['hp']} HP" + (f" and {fact['shield']} shield" if fact["shield"] else "")
            return f"{words['attack']} {verb} {words['unit']} for {fact['damage']} ({left} left)."
        case "brought":
            return f"{words['unit']} brings {', '.join(filter(None, [*fact['skills'], fact['ultimate']]))}."
    return _FACTS[kind].format_map(words)


def _a(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"


def _is_in_the_fog(number: int, view: Json) -> bool:
    battle = view["position"]["battle"]
    if not (battle and battle["seen"]) or str(number) in battle["units"]:
        return False
    return all(unit["id"] != number for side in battle["sides"] for unit in side["fallen"] or [])


def _names(view: Json) -> dict[int, str]:
    """Versus heroes are numbered in team order, so their names are known even when they are out of sight."""
    position = view["position"]
    teams = position.get("teams", {})
    members = [member["hero"] for side in sorted(teams) for member in teams[side] or []]
    names = dict(enumerate(members, 1))
    if battle := position["battle"]:
        fallen = [unit for side in battle["sides"] for unit in side["fallen"] or []]
        for unit in (*battle["units"].values(), *fallen):
            names[unit["id"]] = unit["name"] + " clone" * (unit["role"] == "clone")
    return names


NARRATOR = Narrator(describe_fact, _ENDINGS, describe_note=describe_loss, describe_forecast=describe_forecast)
