from itertools import combinations

import pytest

import tactics
from tactics.application.content.tables import tables
from tactics.sigil import Campaign
from tests.domain.sigil.rules.openings import MELEE, PICKS, RANGED, TEAM, drafted, mission, offered, placed
from tests.domain.sigil.stage import Board, stage
from tests.helpers import refused
from tests.rulebook import rule

# Max HP, ATK, Move, Range, Init and passive.
HEROES = {
    "Knight": (10, 1, 1, 1, 3, "Steadfast"),
    "Ranger": (8, 1, 1, 2, 4, "Spotter"),
    "Mage": (6, 1, 1, 2, 3, "Resonance"),
    "Berserker": (8, 2, 1, 1, 3, "Bloodthirst"),
    "Paladin": (10, 1, 1, 1, 2, "Guardian"),
    "Assassin": (6, 2, 2, 1, 4, "Shadow Step"),
    "Warlock": (6, 1, 1, 3, 3, "Soul Drain"),
    "Druid": (8, 1, 1, 2, 3, "Symbiosis"),
    "Scout": (4, 1, 2, 2, 4, "Pathfinder"),
    "Sentinel": (12, 1, 1, 1, 2, "Anchor"),
    "Necromancer": (6, 1, 1, 2, 3, "Death Touch"),
}


@rule("SIG-001")
def test_a_skirmish_from_the_draft_to_the_first_round():
    """Two sides, A and B, meet in either a skirmish or a mission of the campaign. The teams are settled
    first, then they are set out on the board, and then the rounds begin."""
    board = drafted(PICKS[:-1])
    assert board.match.seats == ["a", "b"]
    assert (board.position["round"], board.position["units"]) == (0, {})
    with refused("drafting"):
        board.do("activate", unit="b1")

    kinds = [fact["fact"] for fact in board.do("pick", hero=PICKS[-1])]
    assert (kinds[0], kinds.count("deployed"), kinds[-1]) == ("picked", 10, "round_began")
    assert board.position["round"] == 1


@rule("SIG-001")
def test_a_mission_from_its_team_to_the_first_round(referee):
    match = Campaign.start(referee, "Ada").play(1, TEAM, seed=1)
    kinds = [fact["fact"] for line in match.log("a")[1:] for fact in line["facts"]]
    assert match.seats == ["a", "b"]
    assert kinds[: kinds.index("round_began")].count("deployed") == 10


@rule("SIG-002")
@pytest.mark.parametrize("name", HEROES)
def test_a_heros_figures(name):
    """The game has eleven heroes. Each has a passive and five numbers of its own, all set in `heroes.toml`:
    max HP, ATK, Move, Range and Init. Max HP comes only in the sizes 4, 6, 8, 10, 12 and 20."""
    unit = stage(placed(a1=(3, 0), b1=(0, 0)), a1=name)["a1"]
    numbers = [unit[stat] for stat in ("max_hp", "atk", "move", "range", "init")]
    assert (*numbers, tables("sigil", []).heroes[name].passive) == HEROES[name]
    assert unit["max_hp"] in {4, 6, 8, 10, 12, 20}


@rule("SIG-002")
def test_there_is_no_twelfth_hero():
    assert tables("sigil", []).heroes.keys() == HEROES.keys()


@rule("SIG-003")
def test_range_sets_the_role():
    """Range decides a hero's role: melee at 1, and ranged at anything longer."""
    melee = {name for name, (_, _, _, reach, _, _) in HEROES.items() if reach == 1}
    # Side a is to pick, first with its ranged places full and then with its melee places full.
    assert offered(drafted(["Ranger", "Mage", "Druid", "Scout"]), "pick", "hero") == melee
    board = drafted(["Knight", "Paladin", "Sentinel", "Berserker", "Assassin", "Knight", "Ranger"])
    assert offered(board, "pick", "hero") == HEROES.keys() - melee - {"Ranger"}


@rule("SIG-004")
def test_every_set_of_five_heroes():
    """Three melee heroes and two ranged ones make a team, with no hero in it twice. Nothing else is accepted
    as a team."""
    for team in map(list, combinations(HEROES, 5)):
        if (len(MELEE.intersection(team)), len(RANGED.intersection(team))) == (3, 2):
            assert mission(team).position["a"]["team"] == team
        else:
            with pytest.raises(tactics.BadInput, match="A team has only"):
                mission(team)


@rule("SIG-004")
@pytest.mark.parametrize(
    ("team", "code"),
    [
        (["Knight", "Berserker", "Assassin", "Ranger"], "team_short"),
        (["Knight", "Berserker", "Ranger", "Mage"], "team_short"),
        ([*TEAM, "Druid"], "role_full"),
        (["Knight", "Knight", "Assassin", "Ranger", "Mage"], "already_on_team"),
        (["Knight", "Berserker", "Assassin", "Mage", "Mage"], "already_on_team"),
    ],
)
def test_too_few_too_many_or_twins(referee, team, code):
    with refused(code):
        Campaign.start(referee, "Ada").play(1, team)
    assert referee.matches() == []


@rule("SIG-005")
@pytest.mark.parametrize(
    ("options", "left_out"),
    [({}, set()), ({"roster": 11}, set()), ({"roster": 9}, {"Sentinel", "Necromancer"})],
)
def test_a_skirmish_is_open_to_the_whole_roster(referee, options, left_out):
    """A skirmish is a single match that has nothing to do with the campaign. Its teams are drafted from all
    eleven heroes, unlocked or not, though `roster=9` takes out the Sentinel and the Necromancer. A person or
    the AI can sit on each side."""
    Campaign.start(referee, "Ada")
    board = Board(referee.new("sigil", seed=1, options=options, names={"a": "Ada"}))
    assert offered(board, "pick", "hero") == HEROES.keys() - left_out


@rule("SIG-005")
def test_winning_a_skirmish_leaves_the_campaign_alone(referee):
    campaign = Campaign.start(referee, "Ada")
    before = campaign.progress()
    referee.new("sigil", seed=1, names={"a": "Ada"}).act("b", {"do": "concede"})
    assert campaign.progress() == before


@rule("SIG-005")
@pytest.mark.parametrize("ai_sides", ["", "a", "b", "ab"])
def test_people_and_the_ai_in_any_pairing(ai_sides):
    match = tactics.new("sigil", seed=1, options={"round_limit": 1}, bots=dict.fromkeys(ai_sides, "greedy"))
    people = set()
    while not match.over:
        [seat] = match.to_act
        people.add(seat)
        match.act(seat, match.actions(seat)[0])
    assert people == {"a", "b"} - set(ai_sides)
