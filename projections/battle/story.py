"""A battle's facts as sentences."""

from collections.abc import Iterator

from tactics.domain.battle.grid import written
from tactics.domain.battle.interface.descriptions import counted, title
from tactics.domain.canonical_json import Json
from tactics.projections.battle.explanation import describe_forecast, describe_loss
from tactics.projections.battle.unit_names import is_in_the_fog, power_name, unit_name
from tactics.projections.story import Narrator, in_a_list, player

_FACTS = {
    "team_chosen": "{side} has chosen a team.",
    "battle_began": "The battle begins: {biome}.",
    "turn_began": "Turn {turn}: {side} to play.",
    "turn_ended": "{side} ends the turn.",
    "finished": "{unit} waits.",
    "halted": "{unit} runs into an enemy, and halts.",
    "trapped": "{unit} springs a trap.",
    "defended": "{unit} defends.",
    "guarded": "{unit} steps in for {instead_of}.",
    "missed": "{attack} misses {unit}.",
    "warded": "{attack} does nothing to {unit}, thanks to {ward}.",
    "spared": "{unit} holds on with 1 HP.",
    "resisted": "{unit} shrugs off {status}.",
    "cooldowns_changed": "The cooldowns of {unit} change{thanks}.",
    "acts_again": "{unit} may move and act again{thanks}.",
    "died": "{unit} falls.",
    "revived": "{unit} rises on {tile} with {hp} HP.",
    "summoned": "{unit} appears on {tile}.",
    "faded": "{unit} fades.",
    "fled": "{unit} flees.",
    "seized": "{unit} seizes the throne.",
    "field_laid": "{side} lays a {field} field on {tile}.",
    "field_ended": "The {field} field on {tile} is gone.",
    "trap_set": "A trap is hidden on {tile}.",
    "keg_set": "A keg is set on {tile}.",
    "keg_blew": "The keg on {tile} blows up.",
    "keg_fizzled": "The keg on {tile} is a dud.",
    "equipped": "{unit} puts on {item}.",
    "unequipped": "{unit} takes off {item}.",
    "dropped": "{side} throws away {item}.",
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
    "undo": "goes back to",
    "jump": "jumps to",
    "ride": "rides to",
    "swap": "is swapped to",
    "push": "is pushed to",
    "pull": "is pulled to",
    "start": "starts on",
}
_REACTIONS = {"counter": "counter", "riposte": "riposte", "passed_on": "linked hit", "extra": "extra hit"}
_CONDITIONS = {
    "bleed": "bleeding",
    "burn": "burning",
    "poison": "poisoned",
    "stun": "stunned",
    "frozen": "frozen",
    "snare": "snared",
    "shock": "shocked",
    "lock": "locked in place",
    "weak": "weakened",
    "slow": "slowed",
    "silence": "silenced",
    "wither": "withered",
    "haste": "hastened",
    "cloak": "cloaked",
    "mark": "marked",
    "taunted": "taunted",
    "guarded": "guarded by an ally",
    "wanted": "wanted",
}
"""Statuses that read best as what a unit is. Any other is something that it is under."""
_UNTIMED = ("wanted", "shadowed", "lucky_coin", "overwatch", "steady_aim")
"""Their count is not of turns."""
_DEEDS = ("walked", "used_skill", "used_ability", "defended", "finished", "fled")
"""What a unit does of its own accord."""
_TURNS = ("turn_ended", "turn_began")
_LOSSES = {"bleed": "to bleeding", "burn": "to burns", "poison": "to poison", "thorns": "to thorns"}
_HEALS = {"potion": "from a potion", "ground": "from the ground that it stands on", "bleed": "from the wound"}


def describe_fact(fact: Json, view: Json) -> str | None:
    def called(pick: int | list[int] | None) -> str:
        if isinstance(pick, list | tuple):
            return written((pick[0], pick[1]))
        return "something unseen" if pick is None else unit_name(pick, view, fact.get("name"))

    words = fact | {key: called(fact[key]) for key in ("unit", "instead_of", "tile") if key in fact}
    words |= {key: title(fact[key]) for key in ("status", "ward") if key in fact}
    words |= {key: _a(fact[key]) for key in ("form", "kind", "ascension") if key in fact}
    words |= {"side": player(view, fact["side"])} if "side" in fact else {}
    cause, unit = fact.get("cause"), words.get("unit")
    words["thanks"] = f", thanks to {power_name(cause, view)}" if cause else ""
    words["attack"] = _attack(fact, called(fact["by"])) if fact.get("by") else "An unseen attack"
    match fact["fact"]:
        case "walked" if is_in_the_fog(fact["unit"], view):
            return f"{unit} is last seen walking on {called(fact['path'][-1])}."
        case "walked":
            return f"{unit} walks to {called(fact['path'][-1])}."
        case "placed" if fact["to"]:
            return f"{unit} {_PLACINGS.get(fact['how'], 'is moved to')} {called(fact['to'])}."
        case "placed":
            return f"{unit} passes out of sight."
        case "used_skill" | "used_ability":
            aim = f" on {in_a_list(map(called, fact['picks']))}" if fact["picks"] else ""
            return f"{unit} uses {fact['skill']}{aim}."
        case "hit":
            blow = f"{words['attack']} hits {unit}{' critically' * fact['crit']} for {fact['damage']}"
            shield = f" and a shield of {fact['shield']}" if fact["shield"] else ""
            return f"{blow}, leaving {fact['hp']} HP{shield}." if fact["hp"] else f"{blow}."
        case "hurt":
            to = f" {_LOSSES.get(cause) or f'to {power_name(cause, view)}'}" if cause else ""
            return f"{unit} loses {fact['amount']} HP{to}" + (
                f", leaving {fact['hp']}." if fact["hp"] else "."
            )
        case "healed":
            source = f" {_HEALS[cause]}" if cause in _HEALS else words["thanks"] + "," * bool(cause)
            return f"{unit} regains {fact['amount']} HP{source} and has {fact['hp']}."
        case "shielded":
            return f"{unit} " + (
                f"has a shield of {fact['shield']}." if fact["shield"] else "loses its shield."
            )
        case "status":
            lasting = "" if fact["status"] in _UNTIMED else f" for {counted(fact['count'], 'turn')}"
            return f"{unit} is {_condition(fact['status'])}{lasting}."
        case "status_ended":
            return f"{unit} is no longer {_condition(fact['status'])}."
        case "brought":
            return f"{unit} brings {in_a_list(filter(None, [*fact['skills'], fact['ultimate']]))}."
    return _FACTS[fact["fact"]].format_map(words)


def worth_telling(facts: list[Json], view: Json) -> Iterator[Json]:
    """That a unit's turn is over is news only if it did nothing else."""
    busy = {fact.get("unit") for fact in facts if fact["fact"] != "finished"}
    return (fact for fact in facts if fact["fact"] != "finished" or fact["unit"] not in busy)


def split(facts: list[Json]) -> Iterator[list[Json]]:
    """The monsters all play within one action, so each of them and each change of turn gets a paragraph."""
    part: list[Json] = []
    subject = None
    for fact in facts:
        about = fact["unit"] if fact["fact"] in _DEEDS else "turn" if fact["fact"] in _TURNS else subject
        if part and about != subject:
            yield part
            part = []
        part.append(fact)
        subject = about
    yield part


def _attack(fact: Json, attacker: str) -> str:
    if fact.get("how") == "skill" and fact.get("skill"):  # its use was told just before
        return str(fact["skill"])
    return f"The {_REACTIONS.get(fact.get('how', ''), fact.get('skill') or 'blow')} of {attacker}"


def _condition(status: str) -> str:
    return _CONDITIONS.get(status) or f"under {title(status)}"


def _a(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"


NARRATOR = Narrator(
    describe_fact,
    _ENDINGS,
    {"blue": "Blue", "red": "Red"},
    describe_loss,
    describe_forecast,
    worth_telling,
    unit_keys=("unit", "by", "instead_of", "picks"),
    split=split,
)
