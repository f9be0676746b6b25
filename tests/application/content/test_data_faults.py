"""`data check` reports every fault in one run, and none that another fault has caused."""

from pathlib import Path

import pytest

import tactics
from tactics.application.content.data_faults import MOST_FAULTS

MONK = "\n[Monk]\nmax_hp = 8\natk = 2\nmove = 2\nrange = 1\ninit = 3\n"
PALM = '\n[Palm]\nhero = "Monk"\nrarity = "common"\nkind = "heal"\nheal = 1\n'
PALM += 'assist = { kind = "step", amount = 1 }\n'
WARRIOR = "crusader/classes/warrior.toml"


@pytest.fixture(autouse=True)
def _exported(cli):
    cli("data", "export", "mine")


def edit(file, old, new):
    """With no `old`, it appends."""
    text = (path := Path("mine", file)).read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1) if old else text + new, "utf-8")


@pytest.fixture
def expect(cli):
    def expect(*expected, folder="mine"):
        run = cli("data", "check", folder, "--json")
        errors = [error for each in run.json.values() for error in each.get("errors", ())]
        assert (run.status, run.err.splitlines()) == (2, [f"Error: {error}" for error in errors])
        for words in expected:
            assert sum(words in error for error in errors) == 1, errors
        assert len(errors) == len(expected), errors

    return expect


def test_faults_of_every_kind_in_both_games(expect):
    edit("sigil/heroes.toml", "max_hp = 10", 'max_hp = "ten"')
    edit("sigil/heroes.toml", "max_hp = 4", "max_hp = 0")
    edit("sigil/heroes.toml", "max_hp = 12", "max_hpp = 12")
    edit("sigil/cards.toml", 'hero = "Knight"', 'hero = "Knigt"')
    edit("sigil/cards.toml", "splash = 1\n", "reach = 1\n")
    edit("sigil/rules.toml", "undos = 3", "undos = -1")
    edit("sigil/rules.toml", "[[1, 1], [2, 3]]", "[[9, 1], [2, 9]]")
    edit("sigil/ai.toml", "", "oops\n")
    edit("sigil/sigils.toml", "", "[oops\n")
    edit("crusader/versus.toml", "sight = 6", "sight = true")
    edit(WARRIOR, "", '[[skills]]\nname = "A"\ngives = { wek = 1 }\neffects = [{ do = "psh" }]\n')
    edit(WARRIOR, "", '[[skills]]\nname = "B"\npower = "x"\neffects = [{ do = "push", tiles = "x" }]\n')
    expect(
        "heroes.toml: Knight.max_hp: expected a whole number",
        "heroes.toml: Scout.max_hp: expected at least 1",
        'heroes.toml: There is no key "Sentinel.max_hpp"',
        'cards.toml: Greatsword.hero: There is no hero "Knigt"',
        "cards.toml: Cleave: a dmg-adj card needs splash",
        "cards.toml: Cleave: a dmg-adj card has no use for reach",
        "rules.toml: undos: expected at least 0",
        "high_ground: expected tiles on the board, found (9",
        "high_ground: expected tiles on the board, found (2",
        "ai.toml is not valid TOML",
        "sigils.toml is not valid TOML",
        "versus.toml: sight: expected a whole number",
        'warrior.toml: A: There is no status "wek"',
        'warrior.toml: A: psh: There is no block "psh"',
        "].power: expected a number",
        "warrior.toml: B: push: tiles: expected a whole number",
    )


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("atk = 2", 'atk = "x"', "Monk.atk: expected"),
        ("atk = 2\n", "", "Monk.atk is missing"),
        ("atk = 2", "atk = = 2", "heroes.toml is not valid TOML"),
        ("init = 3", 'init = 3\npassive = "Zen"', "Monk.passive: expected"),
    ],
)
def test_a_damaged_hero_is_not_also_unknown_to_its_card(expect, old, new, fault):
    edit("sigil/heroes.toml", "", MONK.replace(old, new))
    edit("sigil/cards.toml", "", PALM)
    edit("sigil/rules.toml", "undos = 3", "undos = -1")
    expect(fault, "undos")


def test_a_bad_kind_is_not_also_a_card_with_the_wrong_numbers(expect):
    edit("sigil/cards.toml", "", PALM.replace("Monk", "Mage").replace('"heal"', '"heel"'))
    edit("sigil/campaign.toml", 'boss = "', 'boss = "Old ')
    expect("Palm.kind: expected", "campaign.toml: tracks.page: There is no hero")


def test_keys_that_disagree_do_not_hide_an_unknown_name_beside_them(expect):
    edit("sigil/cards.toml", "", PALM.replace("heal = 1\n", ""))
    edit("sigil/rules.toml", "[[1, 1], [2, 3]]", "[[9, 1], [2, 3]]")
    edit("sigil/rules.toml", "outside_small_roster = [", 'outside_small_roster = ["Bard", ')
    expect("a heal card needs heal", 'There is no hero "Monk"', "high_ground: expected", 'no hero "Bard"')


def test_a_bad_name_is_given_as_it_was_written(expect):
    edit("sigil/heroes.toml", "", MONK.replace("Monk", '"Monk!"'))
    expect("heroes.toml: Monk!: expected a name")


def test_a_passive_without_its_amount_gets_a_warning(cli):
    edit("sigil/heroes.toml", "", MONK + 'passive = "Soul Drain"\n')
    edit("sigil/cards.toml", "", PALM)
    warnings = cli("data", "check", "mine", "--json").json["sigil"]["warnings"]
    assert warnings == ["heroes.toml: Monk has no amount, so its passive Soul Drain does nothing."]


def test_a_bad_block_is_not_also_one_with_the_wrong_keys(expect):
    edit(WARRIOR, "", '[[skills]]\nname = "A"\neffects = [{ do = "Push!", tiles = 1 }]\n')
    edit("crusader/versus.toml", "team = 8", "team = 11")
    expect("effects[0].do: expected text like", "versus.toml: team: expected at most")


def test_a_class_that_is_not_there(expect):
    edit("crusader/rules.toml", '"Warrior"', '"Warrior", "Bard"')
    edit("crusader/statuses.toml", "cleansable = [", 'cleansable = ["gloom", ')
    expect('rules.toml: roster: There is no class "Bard"', 'cleansable: There is no status "gloom"')


def test_loose_files(expect):
    Path("loose").mkdir()
    for name in "heroes", "cards", "sigls":
        Path(f"loose/{name}.toml").write_text("[oops")
    expect("heroes.toml is not", "cards.toml is not", 'no sigil table "sigls"', folder="loose")


@pytest.mark.slow
def test_the_list_has_an_end(cli):
    edit("sigil/cards.toml", "", "".join(f"[Card{number}]\n" for number in range(100)))
    errors = cli("data", "check", "mine", "--json").json["sigil"]["errors"]
    assert (len(errors), "has more faults" in errors[-1]) == (MOST_FAULTS + 1, True)


def test_a_hero_needs_no_passive_and_without_cards_gets_a_warning(cli):
    edit("sigil/heroes.toml", "", MONK)
    run = cli("data", "check", "mine", "--json")
    [warning] = run.json["sigil"]["warnings"]
    assert (run.status, run.err) == (0, f"Warning: {warning}\n")
    assert warning.startswith("heroes.toml: Monk has no cards.")

    match = tactics.new("sigil", seed=1, data="mine", bots={"b": "greedy"})
    monk = match.ask("a", {"ask": "cards"})["heroes"]["Monk"]
    assert (monk["passive"], monk["text"]) == (None, "No passive.")
    match.act("a", {"do": "pick", "hero": "Monk"})
    while not match.over:
        match.act("a", match.actions("a")[0])
    match.export("monk.jsonl")
    assert tactics.replay("monk.jsonl").verdict == "verified"
    assert "Monk" in cli("show", "monk.jsonl").out

    edit("sigil/cards.toml", "", PALM)
    assert cli("data", "check", "mine").err == ""
