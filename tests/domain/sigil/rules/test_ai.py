from collections import Counter
from math import ceil

import pytest

import tactics
from tactics.data import FOLDER
from tests.domain.sigil.rules.openings import MELEE, RANGED, is_even, placed
from tests.domain.sigil.stage import Board, hero, stage
from tests.rulebook import rule

END_TURN = {"do": "end_turn"}


def attack(target):
    return {"do": "attack", "target": target}


def move(*tile):
    return {"do": "move", "to": list(tile)}


def cast(card, aim=None):
    details = {} if aim is None else {"target": aim} if isinstance(aim, str) else {"to": list(aim)}
    return {"do": "cast", "card": card, **details}


def foe(hp=99, name="Paladin", **more):
    """An enemy that is unhurt, and by default too sturdy to kill."""
    return hero(name, max_hp=hp, **more)


def hurt(missing, name="Paladin", **more):
    return hero(name, max_hp=99, hp=99 - missing, **more)


def context(tiles, **setup):
    """Side a's a1 is active. Any unit not described is a sturdy Paladin."""
    return stage(placed(**tiles), **dict.fromkeys(tiles, foe()) | setup)


def case(name, *values, **setup):
    return pytest.param(*values, setup, id=name)


def whole_turn(board):
    """Lets the AI play out the turn, and returns what it did."""
    actions = []
    while board.turn:
        actions.append(board.ai())
        board.do(**actions[-1])
    return actions


def acted(match):
    return [(line["seat"], line["action"]) for line in match.log() if line["type"] == "acted"]


@rule("SIG-105")
@pytest.mark.parametrize(
    ("seed", "options"),
    [
        (1, {}),
        (2, {"suite": "full", "card_damage": "attack", "roster": 9}),
        (3, {"sigil_cost": "turn", "dead_owner": "locked", "draw": "active"}),
    ],
)
def test_a_person_could_play_the_ais_match(seed, options):
    """The AI has no privileges: it is held to the rules that bind a person, and it decides from its own
    side's view alone. It never takes a move back and never gives up."""
    by_bots = tactics.new("sigil", seed=seed, options=options, bots={"a": "greedy", "b": "greedy"})
    by_people = tactics.new("sigil", seed=seed, options=options)
    for seat, action in acted(by_bots):
        assert action["do"] not in ("undo", "concede")
        by_people.act(seat, action)
    assert by_people.over
    assert by_people.view()["position"] == by_bots.view()["position"]


@rule("SIG-105")
def test_the_ai_is_blind_to_hidden_cards():
    def first_turn(hidden):
        scenario = {
            "game": "sigil",
            "map": placed(a1=(2, 2), b1=(1, 2)),
            "units": {"a1": hero("Paladin", hp=3), "b1": hero("Paladin")},
            "hands": {"a": ["Thorns", "Mend"], "b": hidden},
            "decks": {"a": hidden, "b": hidden},
        }
        return acted(tactics.new("sigil", seed=1, scenario=scenario, bots={"a": "greedy"}))

    expected = [
        ("a", action) for action in ({"do": "activate", "unit": "a1"}, cast("Thorns", "b1"), END_TURN)
    ]
    assert first_turn(["Shadow Strike", "Meteor"]) == first_turn(["Blink", "Shadow Step"]) == expected


@rule("SIG-106")
def test_the_ai_drafts_at_random():
    """When the AI drafts, every hero that it is allowed to pick is as likely as any other."""
    matches = (tactics.new("sigil", seed=seed, bots={"a": "greedy"}) for seed in range(440))
    assert is_even(Counter(match.view()["position"]["a"]["team"][0] for match in matches), MELEE | RANGED)


@rule("SIG-106")
def test_later_picks_are_even_among_what_is_left():
    picks = Counter()
    for seed in range(240):
        match = tactics.new("sigil", seed=seed, options={"roster": 9}, bots={"b": "greedy"})
        match.act("a", {"do": "pick", "hero": "Knight"})
        picks[match.view()["position"]["b"]["team"][1]] += 1
    assert is_even(picks, (MELEE | RANGED) - {"Knight", "Sentinel", "Necromancer"})


@rule("SIG-107")
def test_the_order_of_activation():
    """Of its units that have yet to act, the AI sends in the one whose Init is highest, or the earliest
    slot among equals."""
    board = stage(
        placed(a1=(3, 4), a2=(3, 3), a3=(3, 2), a4=(3, 1), a5=(3, 0), b1=(0, 0)),
        active=None,
        a1="Paladin",  # Init 2
        a2="Knight",  # 3
        a3="Assassin",  # 4
        a4="Mage",  # 3
        a5="Ranger",  # 4
        a6=hero("Scout", hp=0, init=9),
        b1=hero("Paladin", acted=True),
    )
    for unit in ["a3", "a5", "a2", "a4", "a1"]:
        assert board.ai() == {"do": "activate", "unit": unit}
        board.do("activate", unit=unit)
        board.do("end_turn")


# a1 is in front of b1, which has one free tile behind it.
FACE_TO_FACE = {"a1": (2, 2), "b1": (1, 2)}
WITH_ALLY = FACE_TO_FACE | {"a2": (3, 0)}
AT_THE_EDGE = {"a1": (1, 2), "b1": (0, 2)}
A_TILE_APART = {"a1": (2, 2), "b1": (0, 2)}
DIAGONAL = {"a1": (2, 2), "b1": (1, 3)}
# A Ranger as a2 brings b2 within reach of cards, and not of a basic attack.
SPOTTED = WITH_ALLY | {"b2": (2, 4)}
CLUSTER = FACE_TO_FACE | {"b2": (1, 1), "b3": (0, 2), "b4": (0, 3)}
# Only b2 is pinned, against the edge.
SURROUNDED = FACE_TO_FACE | {"b2": (3, 2), "b3": (2, 1), "b4": (2, 3)}
FACING_IN = {"b2": foe(facing="north"), "b3": foe(facing="east"), "b4": foe(facing="west")}
AS_ATTACKS = {"card_damage": "attack"}
ARCHER = foe(range=2)


@rule("SIG-108")
@pytest.mark.parametrize(
    ("card", "worth", "tiles", "setup"),
    [
        case("dmg 2", "Sigil of Smite", 6, FACE_TO_FACE),
        case("dmg 4", "Hammer Down", 9, FACE_TO_FACE),
        case("dmg 6", "Bloodthirster", 12, FACE_TO_FACE),
        case("dmg 7", "Shadow Strike", 13.5, FACE_TO_FACE),
        case("dmg that kills", "Hammer Down", 9 + 6, SPOTTED, a2="Ranger", b2=foe(4)),
        case("dmg one short", "Hammer Down", 9, SPOTTED, a2="Ranger", b2=foe(5)),
        case("bonus for damage", "Hammer Down", 6, FACE_TO_FACE, options=AS_ATTACKS),
        case("bonus that kills", "Hammer Down", 6 + 6, SPOTTED, a2="Ranger", b2=foe(2), options=AS_ATTACKS),
        case("bonus one short", "Hammer Down", 6, SPOTTED, a2="Ranger", b2=foe(3), options=AS_ATTACKS),
        case("owner alive", "Hammer Down", 9 + 1, WITH_ALLY, a2="Knight"),
        case("owner casting", "Hammer Down", 9 + 1, FACE_TO_FACE, a1=hero("Knight")),
        case("owner dead", "Hammer Down", 9, FACE_TO_FACE, a2=hero("Knight", hp=0)),
        case("owner an enemy", "Hammer Down", 9, FACE_TO_FACE, b1=foe(name="Knight")),
        case("self-heal unhurt", "Drain Soul", 9, FACE_TO_FACE),
        case("self-heal of 1", "Corpse Feast", 7.5 + 0.8, FACE_TO_FACE, a1=hurt(1)),
        case("self-heal of 2", "Corpse Feast", 7.5 + 1.6, FACE_TO_FACE, a1=hurt(9)),
        case("dmg-push", "Piercing Arrow", 9 + 1, FACE_TO_FACE),
        case("dmg-push into the edge", "Piercing Arrow", 9 + 1 + 2, AT_THE_EDGE),
        case("dmg-push into a unit", "Piercing Arrow", 9 + 1 + 2, FACE_TO_FACE | {"b2": (0, 2)}),
        case("dmg-push, immune", "Piercing Arrow", 9 + 1, AT_THE_EDGE, b1=foe(name="Knight")),
        case("dmg-push north, blocked", "Piercing Arrow", 9 + 1 + 2, DIAGONAL | {"a2": (0, 3)}, a1=ARCHER),
        case("dmg-push north, free", "Piercing Arrow", 9 + 1, DIAGONAL | {"a2": (1, 4)}, a1=ARCHER),
        case("dmg-pull", "Reaper's Scythe", 9 + 1, A_TILE_APART, a1=ARCHER),
        case("dmg-pull into the caster", "Reaper's Scythe", 9 + 1 + 1, FACE_TO_FACE),
        case("dmg-adj alone", "Meteor", 9, FACE_TO_FACE),
        case("dmg-adj splashing two", "Meteor", 9 + 2 * 2, CLUSTER),
        case("dmg-adj ignores Resonance", "Divine Wrath", 9 + 2 * 2 + 1, CLUSTER | {"a2": (3, 0)}, a2="Mage"),
        case("push blocked only later", "Hold the Line", 3 + 1, WITH_ALLY, a2="Sentinel"),
        case("push into the edge", "Hold the Line", 3 + 2, AT_THE_EDGE),
        case("pull", "Gravity Well", 3 + 1, A_TILE_APART | {"a2": (3, 0)}, a1=ARCHER, a2="Mage"),
        case("pull into the caster", "Grave Pull", 3 + 2, FACE_TO_FACE),
        case("push-adj", "Sigil of the Whirlwind", 4, SURROUNDED, **FACING_IN),
        case("push-adj, one pinned", "Last Keep", 4 + 2, SURROUNDED, **FACING_IN),
        case("push-adj, two pinned", "Last Keep", 4 + 2 * 2, SURROUNDED | {"a2": (0, 2)}, **FACING_IN),
        case("push-adj, one immune", "Last Keep", 3 + 2, SURROUNDED, **FACING_IN, b1=foe(name="Knight")),
        case("push-adj ignores Resonance", "Last Keep", 4 + 2, SURROUNDED, **FACING_IN, a1=hero("Mage")),
        case("dash-attack", "Backstab", 6, FACE_TO_FACE),
        case("dash-attack ignores its push", "Champion's Charge", 7.5, AT_THE_EDGE),
        case("dash-attack under either option", "Champion's Charge", 7.5, FACE_TO_FACE, options=AS_ATTACKS),
        case("dash-attack that kills", "Backstab", 6 + 6, FACE_TO_FACE | {"b2": (0, 3)}, b2=foe(2)),
        case("heal of 1", "Regrowth", 3 + 1, WITH_ALLY, a2=hurt(1)),
        case("heal of 4", "Regrowth", 3 + 4, WITH_ALLY, a2=hurt(9)),
        case("heal-all", "Living Wood", 2 + 3, WITH_ALLY, a1=hurt(2), a2=hurt(9), b1=hurt(9)),
    ],
)
def test_the_worth_of_a_card(card, worth, tiles, setup):
    """The AI scores each card that it could play, and a turn without cards, by the weights in `ai.toml`. It
    plays the top card only if that outscores the cardless turn; a hero card then ends its turn, while after a
    free sigil it scores everything anew. Without a card it attacks from where it stands, preferring a kill,
    or, with nobody in Range, walks towards the nearest enemy and attacks if it then can. No dice are
    involved, so the same position always gets the same choice."""

    def against_a_plain_turn_worth(plain):  # an attack on a sturdy enemy's front is worth ATK + 3
        caster = setup.get("a1", foe()) | {"atk": plain - 3}
        return context(tiles, hand=[card], **setup | {"a1": caster}).ai()["do"]

    assert against_a_plain_turn_worth(ceil(worth) - 1) == "cast"
    assert against_a_plain_turn_worth(ceil(worth)) == "attack"


@rule("SIG-108")
@pytest.mark.parametrize(("plain", "choice"), [(85, "cast"), (86, "attack")])
def test_the_exact_worth_of_self_healing(tmp_path, plain, choice):
    # No released card heals its caster by enough to tell 0.8 from 0.9. This one is worth 6 + 80.
    thirst = '\n[Thirst]\nkind = "dmg-self-heal"\ndamage = 2\nbonus = 2\nheal = 100\n'
    (tmp_path / "sigils.toml").write_text((FOLDER / "sigil" / "sigils.toml").read_text() + thirst)
    scenario = {
        "game": "sigil",
        "map": placed(**FACE_TO_FACE),
        "units": {"a1": hero("Paladin", hp=1, max_hp=200, atk=plain - 3), "b1": foe()},
        "hands": {"a": ["Thirst"]},
        "turn": {"unit": "a1"},
    }
    assert Board(tactics.new("sigil", seed=1, scenario=scenario, data=tmp_path)).ai()["do"] == choice


def beats_a_card_worth(worth, tiles, hand=(), **setup):
    """Whether the AI passes over a Living Wood, drawn last, that would heal the bottom row this much."""
    patients = {f"a{5 + column}": column for column in range(5)}
    tiles = tiles | {name: (3, column) for name, column in patients.items()}
    setup |= {name: hurt(min(3, max(0, worth - 3 * column))) for name, column in patients.items()}
    return context(tiles, hand=[*hand, "Living Wood"], **setup).ai() != cast("Living Wood")


FAR_APART = {"a1": (0, 0), "b1": (2, 4)}
HIGH = {"high_ground": [[2, 2]]}


@rule("SIG-108")
@pytest.mark.parametrize(
    ("worth", "tiles", "setup"),
    [
        case("nobody in range", 1, FAR_APART),
        case("in range only after a move", 1, A_TILE_APART),
        case("front", 1 + 3, FACE_TO_FACE),
        case("at range", 1 + 3, A_TILE_APART, a1=ARCHER),
        case("side", 5 + 3, FACE_TO_FACE, a1=foe(atk=3), b1=foe(facing="east")),
        case("rear", 6 + 3, FACE_TO_FACE, a1=foe(atk=3), b1=foe(facing="north")),
        case("Assassin, side", 4 + 3, FACE_TO_FACE, a1="Assassin", b1=foe(facing="east")),
        case("Assassin, rear", 5 + 3, FACE_TO_FACE, a1="Assassin", b1=foe(facing="north")),
        case("a kill", 2 + 3 + 6, FACE_TO_FACE, a1="Berserker", b1=foe(2)),
        case("a kill by the arc", 2 + 3 + 6, FACE_TO_FACE, b1=foe(2, facing="north")),
        case("one short", 2 + 3, FACE_TO_FACE, a1="Berserker", b1=foe(3)),
        case("high ground left out", 1 + 3, FACE_TO_FACE, b1=foe(2), options=HIGH),
        case("Shadow Step left out", 2 + 3, FACE_TO_FACE, a1=hero("Assassin", primed=True), b1=foe(3)),
        case("Death Touch left out", 1 + 3, FACE_TO_FACE, a1="Necromancer", b1=foe(2)),
        case("the best enemy, not the one attacked", 2 + 3, FACE_TO_FACE | {"b2": (2, 3)}, b1=hurt(9)),
        case("a dash of 2", 2, FAR_APART, hand=["Sigil of Recall"]),
        case("a dash of 3", 3, FAR_APART, hand=["Pathfinder"]),
        case("a dash of 4, with its owner", 4 + 1, FAR_APART, hand=["Pathfinder"], a1="Scout"),
    ],
)
def test_the_worth_of_a_plain_turn_or_a_dash(worth, tiles, setup):
    assert beats_a_card_worth(worth, tiles, **setup)
    assert not beats_a_card_worth(worth + 1, tiles, **setup)


# b2 comes first by the compass and on the map, and b1 only in slot order.
FLANKED = {"a1": (2, 2), "b1": (2, 3), "b2": (1, 2)}
WEST = {"facing": "west"}


@rule("SIG-108")
@pytest.mark.parametrize(
    ("target", "setup"),
    [
        case("a kill before a worse wound", "b2", b1=hurt(90, **WEST), b2=foe(1)),
        case("the worse wounded of two kills", "b2", b1=foe(1, **WEST), b2=hero("Paladin", hp=1)),
        case("the worse wound", "b2", b1=hurt(1, **WEST), b2=hurt(2)),
        case("missing HP, not low HP", "b2", b1=foe(2, **WEST), b2=hurt(1)),
        case("the better arc", "b2", b1=foe(**WEST), b2=foe(facing="north")),
        case(
            "2 more damage over 1 more wound", "b2", a1=foe(atk=2), b1=hurt(1, **WEST), b2=foe(facing="north")
        ),
        case("3 more wounds over 2 more damage", "b2", a1=foe(atk=2), b1=foe(facing="east"), b2=hurt(3)),
        case("equal sums, b1 wounded", "b1", b1=hurt(1, **WEST), b2=foe(facing="north")),
        case("equal sums, b2 wounded", "b1", b1=foe(facing="east"), b2=hurt(1)),
    ],
)
def test_whom_a_plain_turn_attacks(target, setup):
    assert context(FLANKED, **setup).ai() == attack(target)


@rule("SIG-108")
@pytest.mark.parametrize(
    ("actions", "tiles", "setup"),
    [
        case("attacks and stays", [attack("b1"), END_TURN], A_TILE_APART, a1=ARCHER),
        case("walks and attacks", [move(1, 2), attack("b1")], A_TILE_APART),
        case("walks and falls short", [move(0, 1), END_TURN], {"a1": (0, 0), "b1": (0, 4)}),
        case("walks all it can", [move(0, 2), attack("b1")], {"a1": (0, 0), "b1": (0, 3)}, a1="Scout"),
        case("to the nearest enemy", [move(0, 2), END_TURN], {"a1": (0, 1), "b1": (3, 0), "b2": (0, 4)}),
        case(
            "equally near: slot order", [move(0, 1), attack("b1")], {"a1": (0, 2), "b1": (0, 0), "b2": (0, 4)}
        ),
        case("north before east", [move(2, 0), END_TURN], {"a1": (3, 0), "b1": (0, 4)}),
        case("south before east", [move(1, 0), END_TURN], {"a1": (0, 0), "b1": (3, 4)}),
        case("south before west", [move(1, 4), END_TURN], {"a1": (0, 4), "b1": (3, 0)}),
        case("compass order at each step", [move(2, 0), END_TURN], {"a1": (0, 0), "b1": (3, 4)}, a1="Scout"),
        case(
            "east before west",
            [move(1, 3), END_TURN],
            {"a1": (3, 2), "a2": (2, 2), "a3": (1, 2), "b1": (0, 2)},
            a1=foe(move=3),
        ),
        case("the shorter path", [move(2, 1), attack("b1")], {"a1": (2, 0), "b1": (2, 2)}, a1=foe(move=3)),
        case("no tile is closer", [END_TURN], {"a1": (2, 2), "a2": (1, 2), "b1": (0, 2)}),
        case(
            "as close is not closer", [END_TURN], {"a1": (2, 2), "a2": (1, 2), "b1": (0, 2)}, a1=foe(move=2)
        ),
        case("no card after a walk", [move(1, 2), attack("b1")], A_TILE_APART, hand=["Shadow Strike"]),
        case(
            "no move after a hero card",
            [cast("Mend", "a1"), END_TURN],
            FAR_APART,
            a1=hurt(9),
            hand=["Mend"] * 2,
        ),
        case(
            "a sigil, then a hero card that it brought in range",
            [cast("Sigil of Recall", (0, 2)), cast("Rend", "b1"), END_TURN],
            {"a1": (0, 0), "b1": (0, 3)},
            hand=["Rend", "Sigil of Recall"],
        ),
        case(
            "two sigils, then a plain turn",
            [cast("Sigil of Smite", "b1"), cast("Sigil of Crashing Tide", "b1"), move(1, 2), attack("b1")],
            FACE_TO_FACE,
            hand=["Sigil of Crashing Tide", "Sigil of Smite"],
        ),
        case(
            "a sigil that costs the turn",
            [cast("Sigil of Smite", "b1")],
            FACE_TO_FACE,
            hand=["Sigil of Smite"],
            options={"sigil_cost": "turn"},
        ),
    ],
)
def test_the_course_of_a_turn(actions, tiles, setup):
    assert whole_turn(context(tiles, **setup)) == actions


# Pushed, b2 is pinned against the edge and b1 is not.
CORNERED = {"a1": (1, 2), "b1": (1, 3), "b2": (0, 2)}
WEAK = foe(atk=0)
PARTY = {"a1": (3, 2), "a2": (3, 4), "a3": (3, 0), "b1": (0, 0)}


@rule("SIG-108")
@pytest.mark.parametrize(
    ("card", "aim", "tiles", "setup"),
    [
        *(
            case(f"{card}: lowest HP", card, "b2", FLANKED, b1=hurt(50), b2=foe(48))
            for card in ("Rend", "Drain Soul", "Smash", "Athame")
        ),
        case("lowest HP, though another is pinned", "Piercing Arrow", "b1", CORNERED, b1=foe(50)),
        case("lowest HP in range", "Rend", "b1", SPOTTED, b2=foe(1)),
        case("lowest HP with Spotter", "Rend", "b2", SPOTTED, a2="Ranger", b2=foe(50)),
        case("equal HP", "Rend", "b1", FLANKED),
        case("dmg-adj: most splash", "Cleave", "b2", FLANKED | {"b3": (0, 2)}, b1=foe(3)),
        case("dmg-adj: a kill over splash", "Meteor", "b1", FLANKED | {"b3": (0, 2)}, b1=foe(4)),
        case("dmg-adj: equal worth", "Cleave", "b1", FLANKED, b2=foe(3)),
        case("push: pinned", "Hold the Line", "b2", CORNERED, a1=WEAK),
        case(
            "pull: pinned",
            "Grave Pull",
            "b2",
            {"a1": (2, 2), "b1": (0, 2), "b2": (2, 3)},
            a1=WEAK | {"range": 2},
        ),
        case("pull: not the immune", "Grave Pull", "b2", FLANKED, a1=WEAK, b1="Knight"),
        case("pull: equal worth", "Grave Pull", "b1", FLANKED, a1=WEAK),
        case(
            "push: a tile out of Range",
            "Sigil of Banishment",
            "b1",
            A_TILE_APART | {"a2": (3, 0)},
            a2="Ranger",
        ),
        case("dash-attack: a kill with ATK", "Backstab", "b2", SPOTTED, a1=foe(atk=2), b2=foe(4)),
        case("dash-attack: one short", "Backstab", "b1", SPOTTED, a1=foe(atk=2), b2=foe(5)),
        case("dash: closest", "Pathfinder", (0, 3), {"a1": (0, 0), "b1": (0, 4)}),
        case("dash: nearest enemy", "Vanish", (2, 0), {"a1": (0, 0), "b1": (0, 4), "b2": (3, 0)}),
        case("dash: lower row", "Vanish", (0, 2), FAR_APART),
        case("dash: row before column", "Vanish", (1, 4), {"a1": (3, 4), "b1": (0, 0)}),
        case(
            "dash: lower column", "Pathfinder", (0, 1), {"a1": (3, 2), "a2": (1, 2), "b1": (0, 2)}, a1="Scout"
        ),
        case("heal: most missing", "Mend", "a3", PARTY, a1=foe(1), a2=hurt(4), a3=hurt(5)),
        case("heal: itself", "Mend", "a1", PARTY, a1=hurt(2), a2=hurt(1)),
        case("heal: equally hurt", "Mend", "a2", PARTY, a2=hurt(4), a3=hurt(4)),
    ],
)
def test_where_a_card_is_aimed(card, aim, tiles, setup):
    assert context(tiles, hand=[card], **setup).ai() == cast(card, aim)


@rule("SIG-108")
@pytest.mark.parametrize(
    ("card", "tiles", "setup"),
    [
        case("a swap", "Shadow Step", PARTY, a2="Assassin"),
        case("a swap sigil", "Sigil of Exchange", PARTY),
        case("a heal with nobody hurt", "Holy Word", PARTY),
        case("a heal-all with nobody hurt", "Holy Symbol", PARTY),
        case("a dash of 1, with its owner", "Blink", PARTY, a2="Mage"),
        case("a long dash that gains 1", "Pathfinder", A_TILE_APART | {"a2": (3, 0)}, a2="Scout"),
        case(
            "a push at the immune", "Bulwark Shove", A_TILE_APART | {"a2": (3, 0)}, a2="Ranger", b1="Knight"
        ),
        case(
            "a pull at the anchored",
            "Grave Pull",
            A_TILE_APART | {"a2": (3, 0), "b2": (0, 3)},
            a2="Ranger",
            b2="Sentinel",
        ),
        case("a card out of range", "Rend", A_TILE_APART),
        case("a locked card", "Mend", PARTY, a2=hurt(9), options={"dead_owner": "locked"}),
    ],
)
def test_cards_that_lose_even_to_a_walk(card, tiles, setup):
    assert context(tiles, hand=[card], **setup).ai()["do"] == "move"


@rule("SIG-108")
@pytest.mark.parametrize(
    ("hand", "choice"),
    [
        (["Dagger", "Rend", "Sigil of Smite"], "Rend"),
        (["Rend", "Snipe"], "Rend"),
        (["Snipe", "Rend"], "Snipe"),
        (["Dagger", "Smite"], "Smite"),  # the Paladin's own
        (["Smash", "Dagger"], "Dagger"),  # 7 against 7.5
    ],
)
def test_the_best_card_or_else_the_first_drawn(hand, choice):
    assert context(FACE_TO_FACE, hand=hand).ai() == cast(choice, "b1")


@rule("SIG-108")
def test_the_seed_plays_no_part():
    scenario = {
        "game": "sigil",
        "map": placed(a1=(3, 0), a2=(3, 4), b1=(0, 0), b2=(0, 4)),
        "units": dict.fromkeys(["a1", "a2", "b1", "b2"], hero("Scout")),
        "hands": {side: ["Vanish", "Dagger", "Shortbow", "Mend"] for side in "ab"},
    }
    bots = {"a": "greedy", "b": "greedy"}
    first, *others = (
        acted(tactics.new("sigil", seed=seed, scenario=scenario, bots=bots)) for seed in range(4)
    )
    assert others == [first] * 3


@rule("SIG-109")
@pytest.mark.parametrize(
    ("steps", "tiles"),
    [
        pytest.param([(2, 0), (1, 0)], {"a2": (3, 0), "b2": (0, 0)}, id="both steps"),
        pytest.param([(2, 0)], {"a2": (3, 0), "b2": (1, 0)}, id="stops on arrival"),
        pytest.param([], {"a2": (3, 0), "b2": (2, 0)}, id="adjacent already"),
        pytest.param([], {"a2": (3, 0), "a3": (2, 0), "b2": (0, 0)}, id="takes no detour"),
        pytest.param([(2, 0)], {"a2": (3, 0), "a3": (1, 0), "b2": (0, 0)}, id="stops when blocked"),
        pytest.param([(3, 1), (3, 2)], {"a2": (3, 0), "b2": (3, 4), "b3": (0, 2)}, id="the nearest enemy"),
        pytest.param([(3, 1), (3, 2)], {"a2": (3, 0), "b2": (3, 3), "b3": (0, 0)}, id="ties by slot order"),
        pytest.param([(2, 0), (2, 1)], {"a2": (3, 0), "b2": (2, 2)}, id="ties by compass order"),
    ],
)
def test_the_ais_assist_steps(steps, tiles):
    """Given assist steps, the AI walks the card's owner at whichever enemy was closest to it at the start. It
    stops early when none of the steps open to it would shorten that distance."""
    board = context({"a1": (1, 4), "b1": (0, 4)} | tiles, a2="Mage", hand=["Meteor"])
    board.cast("Meteor", "b1")  # two steps for the Mage
    stop = [{"do": "stop"}] * (len(steps) < 2)
    assert whole_turn(board) == [*({"do": "step", "to": list(tile)} for tile in steps), *stop, END_TURN]
