"""Opens whole versus matches, and reads what a seat is shown."""

import json

import tactics
from tests.domain.battle.stage import hero

BLUE = {
    **{"Warrior": "Berserker", "Tank": "Guardian", "Mage": "Pyromancer", "Healer": "Saint"},
    **{"Ranger": "Trapper", "Assassin": "Phantom", "Gunslinger": "Outlaw", "Knight": "Templar"},
}
RED = {
    **{"Witch": "Hex Queen", "Dragon Knight": "Frost Wyrm", "Warrior": "Berserker", "Tank": "Warlord"},
    **{"Mage": "Cryomancer", "Healer": "Oracle", "Ranger": "Sniper", "Assassin": "Viper"},
}


def choice(team):
    pairs = team.items() if isinstance(team, dict) else team
    return {"do": "choose_team", "team": [{"hero": name, "ascension": each} for name, each in pairs]}


def begun(seed=1, **options):
    match = tactics.new("versus", seed=seed, options=options)
    match.act("blue", choice(BLUE))
    match.act("red", choice(RED))
    return match


def red(name="Warrior", **overrides):
    return hero(name, side="red", **overrides)


def shown(match, seat):
    return match.view(seat)["position"]["battle"]


def seat_log(match, seat, tmp_path):
    match.export(tmp_path / "seat.jsonl", seat=seat)
    return [json.loads(line) for line in (tmp_path / "seat.jsonl").read_text(encoding="utf-8").splitlines()]


def witnessed(match, seat, tmp_path):
    """Each fact of the seat's log, but for the joins."""
    facts = [fact for line in seat_log(match, seat, tmp_path) for fact in line.get("facts", [])]
    return [fact for fact in facts if fact["fact"] != "joined"]
