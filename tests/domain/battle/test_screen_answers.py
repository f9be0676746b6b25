"""What the questions tell a screen, so that it needs no rules of its own."""

from tests.domain.battle.stage import dummy, fight, hero


def asked(question, unit):
    return fight("H T", H=unit, T=dummy()).ask(question, "H")


def test_a_skill_says_why_it_is_not_ready():
    bar = asked("skills", hero("Warrior", cooldowns={"Power Strike": 2}))["bar"]
    assert {skill["name"]: skill["unready"] for skill in bar} == {
        **dict.fromkeys(["Slash", "Rend", "Strike"]),
        "Power Strike": "Power Strike is ready in 2 turns.",
    }


def test_a_skill_tells_its_type_and_whether_it_is_once_a_battle():
    answer = asked("skills", hero("Healer", level=24))
    known = {skill["name"]: skill for skill in answer["bar"] + answer["library"]}
    assert (known["Heal Ally"]["type"], answer["ability"]["type"]) == ("heal", "ability")
    assert (known["Resurrection"]["once"], known["Heal Ally"]["once"]) == (True, False)


def test_a_skill_explains_the_statuses_that_it_gives():
    bar = asked("skills", hero("Ranger", level=15, skills=["Snaring Shot", "Steady Aim"]))["bar"]
    assert (
        bar[0]["about"]
        == "Deals physical damage. Each hit gives Snare for 1 turn. Snare: Cannot walk or counter."
    )
    assert bar[1]["about"].endswith("Steady Aim: Its next attack reaches further and is sure.")


def test_the_skills_come_with_the_size_of_the_bar_and_the_ascensions():
    answer = asked("skills", hero("Warrior"))
    assert answer["bar_size"] == 4
    assert [each["name"] for each in answer["ascensions"]] == ["Berserker", "Paladin", "Duelist"]
    assert asked("skills", hero("Tank"))["ascensions"] != answer["ascensions"]


def test_the_gear_sheet_lists_slots_and_weapon_sets():
    """An Assassin holds both its daggers at once."""
    slots = ["weapon1", "weapon2", "helm", "body", "boots", "charm"]
    assert asked("gear", hero("Warrior")) == {"items": [], "slots": slots, "sets": [1, 2]}
    assert asked("gear", hero("Assassin")) == {"items": [], "slots": slots, "sets": [1]}


def test_the_guide_tells_harmful_statuses_and_the_powers_of_gear():
    guide = fight("H T", H=hero("Warrior"), T=dummy()).ask("guide")
    assert {"poison", "stun"} <= set(guide["harmful"]) <= set(guide["statuses"]) - {"haste", "guard"}
    assert guide["powers"]["valor"] == "Has more Move."
