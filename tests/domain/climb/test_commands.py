"""A climb through `tactics view`, `act` and `show`."""

import pytest

from tests.domain.climb.stage import climb, put_beside, remove, standing, with_chest

SWORD = {"name": "Iron Sword", "piece": "weapon", "weapon": "sword", "atk": 3}


class Terminal:
    """A stored match that goes on from a staged run."""

    def __init__(self, cli, run):
        run.match.save("run.save")
        self.cli, self.id = cli, cli("load", "run.save", "--seed", 1, "--json").json["match"]

    def act(self, *words):
        done = self.cli("act", self.id, "--as", "player", *words)
        return done.out + done.err

    def view(self):
        return self.cli("view", self.id, "--as", "player").out

    def show(self, *eyes):
        assert self.cli("export", self.id, "--out", "run.jsonl", *(eyes or ["--full"])).status == 0
        return self.cli("show", "run.jsonl").out


def says(text, *phrases):
    for phrase in phrases:
        assert phrase in " ".join(text.split())


def about_to_win(run):
    """One monster is left, with 1 HP, next to the first hero. Gives the words of the blow."""
    run.start()
    with run.edited() as position:
        last, *others = standing(position, "monster")
        for other in others:
            remove(position, other)
        killer = standing(position, "hero")[0]
        last["hp"] = 1
        put_beside(position, last, killer)
    return "use_skill", f"unit={killer['id']}", "skill=Strike", f"picks=[{last['id']}]"


def test_preparing_and_starting(cli):
    terminal = Terminal(cli, climb(5))
    says(terminal.view(), "Floor 5, ", "11 is an elite.", "throne ♛ on (7,1)", "anywhere from row 13 down")
    says(terminal.view(), "On the bench: Assassin (Lv 1)", "0 gold. Highest floor: 5.", "then start.")
    says(terminal.act("end_turn"), "The battle has not begun: start it.")
    says(terminal.act("continue"), "That is done after a battle or in the shop.")
    says(terminal.act("travel", "floor=6"), "your highest is 5")
    says(terminal.act("place", "unit=1", "to=[0,0]"), "Heroes start on the bottom 2 rows.")
    team = 'team=["Witch","Tank","Mage","Healer","Knight"]'
    says(terminal.act("choose_team", team), "The team is Witch, Tank, Mage, Healer and Knight.")
    says(terminal.act("place", "unit=9", "to=[0,13]"), "The Witch starts on ", "(0,13)")
    says(terminal.act("start"), "The battle begins", "Turn 1")
    says(terminal.view(), "then end_turn.")
    assert "bench" not in terminal.view()
    says(terminal.show(), "The team is Witch", "The battle begins", "Floor 5, ")


def test_a_win_and_its_summary(cli):
    run = climb(10)
    terminal = Terminal(cli, run)
    says(terminal.view(), "Bat Lord 11 is the boss.")
    run = climb(5, heroes={"Warrior": {"xp": 5}})
    blow = about_to_win(run)
    terminal = Terminal(cli, run)
    says(terminal.act(*blow), "That pays 8 gold.", "The team finds ", "The battle is won.")
    for text in terminal.view(), terminal.show():
        says(text, "Floor 5 was won in 1 turn.", "It brought 8 gold and ", "level 1 to 2", "Floor 6 is open.")
    says(terminal.act("end_turn"), "The battle is over: continue.")
    says(terminal.act("equip", "unit=1", "item=0"), "changed before a battle or in one")
    says(terminal.act("continue"), "Floor 6: ", "with monsters of level ")


def test_a_defeat(cli):
    run = climb()
    run.start()
    with run.edited() as position:
        last, *others = standing(position, "hero")
        for hero in others:
            remove(position, hero)
            position["battle"]["sides"][0]["fallen"].append(hero | {"hp": 0})
        last["hp"] = 1
        for monster in standing(position, "monster")[:3]:
            put_beside(position, monster, last)
    terminal = Terminal(cli, run)
    says(terminal.act("end_turn"), "The Warrior falls.", "The battle is lost.")
    for text in terminal.view(), terminal.show():
        says(text, "Floor 1 was lost", "0 gold and no items", "can be fought again", "continue, or travel")


def test_the_gift(cli):
    run = climb(99, level=500)
    blow = about_to_win(run)
    terminal = Terminal(cli, run)
    says(terminal.act(*blow), "The tower gives a gift: ")
    says(terminal.view(), "The tower gives a gift: ", "Floor 100 is open.")


def test_the_shop(cli):
    terminal = Terminal(cli, climb(6, highest=7, gold=500, bag=[SWORD] * 3))
    says(terminal.act("travel", "floor=7"), "Floor 7: ", "The shop is open.")
    says(
        terminal.view(),
        "The shop before floor 7",
        "0 Iron Sword",
        "atk +3",
        "To combine: 0 and 1",
        "500 gold.",
    )
    says(terminal.act("start"), "That is done before a battle. You are in the shop")
    says(terminal.act("combine", "items=[0,1]"), "Two of Iron Sword become ", "(uncommon).")
    says(terminal.act("sell", "item=0"), "The team sells Iron Sword for ")
    says(terminal.act("sell", "item=0"), "The team sells ")
    says(terminal.view(), "To sell: nothing")
    says(terminal.act("buy", "item=0"), "The team buys ")
    says(terminal.show("--as", "player"), "The shop is open.", "The team buys ", "To buy", "then continue.")


def test_a_chest(cli):
    run = with_chest()
    kind, (x, y) = (run.position["chests"][0][key] for key in ("kind", "tile"))
    run.start()
    with run.edited() as position:
        put_beside(position, standing(position, "hero")[0], {"tile": [x, y]})
    terminal = Terminal(cli, run)
    says(terminal.view(), f"Chests: {kind} at ({x},{y})")
    says(terminal.act("move", "unit=1", f"to=[{x},{y}]"), f"A {kind} chest is opened.", "The team finds ")


def test_a_throne(cli):
    run = climb(5)
    run.start()
    with run.edited() as position:
        put_beside(position, standing(position, "hero")[0], {"tile": [7, 1]})
    fleeing = [f"The {each['name']} flees." for each in run.monsters]
    says(Terminal(cli, run).act("move", "unit=1", "to=[7,1]"), "The Warrior seizes the throne.", *fleeing)


def test_reinforcements_and_a_spirit(cli):
    run = climb(7)
    run.start()
    with run.edited() as position:
        position["battle"]["turn"] = 3
        standing(position, "monster")[0]["marks"]["spirit"] = 1
    terminal = Terminal(cli, run)
    says(terminal.view(), "11 is a spirit")
    says(
        terminal.act("end_turn"),
        "Another monster joins the fight: the Bone Wyvern.",
        "the fight: the Spider.",
    )


@pytest.mark.parametrize(
    ("choice", "hint"),
    [
        ({"kind": "ascension"}, "naming one of Berserker, Paladin, Duelist."),
        ({"kind": "skill", "skill": "Whirlwind"}, "choice=replace drop=SKILL, one of Slash, Rend."),
        ({"kind": "skill", "skill": "Power Strike"}, "decide choice=keep, or decide choice=replace."),
        ({"kind": "spirit", "spirit": {"kind": "Wolf"}}, "decide choice=keep, or decide choice=replace."),
    ],
)
def test_a_waiting_choice_says_how_to_answer(cli, choice, hint):
    run = climb()
    run.start()
    with run.edited() as position:
        position["battle"]["choices"] = [{"unit": 1, **choice}]
    terminal = Terminal(cli, run)
    says(terminal.view(), hint)
    says(terminal.show(), hint)


def test_a_hero_on_the_bench_is_named(cli):
    run = climb(heroes={"Witch": {"level": 1, "ascension": "Necromancer"}})
    says(
        Terminal(cli, run).act("ascend", "hero=Witch", "ascension=Blood Witch"),
        "The Witch ascends",
        "The Witch brings",
    )


def test_a_practice_fight_has_no_run_to_show(cli):
    text = Terminal(cli, climb(options={"practice": 2})).view()
    says(text, "A practice fight")
    assert "Highest floor" not in text


def test_nothing_is_next_once_the_match_is_over(cli):
    terminal = Terminal(cli, climb())
    says(terminal.act("concede"), "The player gives up.")
    assert "Next:" not in terminal.view()


def test_a_bot_is_given_a_floor_to_stop_at(cli):
    match = cli("new", "climb", "--scenario", "floor-1", "--bot", "player=greedy", "--json").json["match"]
    assert cli("view", match, "--json").json["options"]["floors"] == 5


def test_a_running_climb_has_no_other_player_to_keep_its_log_from(cli):
    match = cli("new", "climb", "--json").json["match"]
    assert cli("export", match, "--out", "climb.jsonl").status == 0
    assert cli("save", match, "--out", "-").status == 2
    assert cli("act", match, "--as", "player", "concede").out == "The player gives up.\n"
