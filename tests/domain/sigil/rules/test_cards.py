import re
from collections import Counter

import pytest

from tests.domain.sigil.shorthand import (
    ATTACK,
    DRAFTS,
    aims,
    damage,
    decks,
    drafted,
    healing,
    idle,
    moves,
    rows,
    sequence,
)
from tests.domain.sigil.stage import hero, stage
from tests.domain.sigil.test_every_card import HERO_CARDS, SIGILS
from tests.helpers import refused
from tests.rulebook import rule

# A hero card of each kind, aimed as `skirmish` allows.
every_kind = pytest.mark.parametrize(
    ("card", "aim"),
    [
        ("Quick Shot", "b1"),
        ("Volley", "b1"),
        ("Drain Soul", "b1"),
        ("Smash", "b1"),
        ("Athame", "b1"),
        ("Bulwark Shove", "b1"),
        ("Gravity Well", "b1"),
        ("Iron Wall", None),
        ("Blink", (1, 2)),
        ("Backstab", "b1"),
        ("Shadow Step", "a2"),
        ("Mend", "a2"),
        ("Living Wood", None),
    ],
)


def skirmish(row=". a1 . . .", **more):
    return stage(rows(". b1 . . .", row, ". . . . a2"), **more)


@rule("SIG-044")
@pytest.mark.parametrize(
    ("options", "rarities", "total"),
    [
        ({}, {"common": 3, "epic": 2, "legendary": 1}, 66),
        ({"suite": "full"}, {"common": 4, "epic": 3, "legendary": 1}, 88),
    ],
)
def test_a_heros_suite(options, rarities, total):
    """Each hero brings six cards under `suite=small`: one legendary, two epic and three common.
    `suite=full` adds an epic and a common to each, taking the game from 66 hero cards to 88.
    Rarity is only a label.
    """
    names = set()
    for picks in DRAFTS:
        names.update(*decks(drafted(picks, options=options)).values())
    dealt = [card for card in HERO_CARDS if card.name in names]
    assert len(dealt) == total
    for owner in {card.hero for card in HERO_CARDS}:
        assert Counter(card.rarity for card in dealt if card.hero == owner) == rarities


@rule("SIG-044")
def test_a_match_goes_the_same_with_other_rarities(cli, tmp_path):
    cli("data", "export", tmp_path)
    cards = tmp_path / "sigil" / "cards.toml"
    relabelled, count = re.subn(r'rarity = "\w+"', 'rarity = "legendary"', cards.read_text(encoding="utf-8"))
    cards.write_text(relabelled, encoding="utf-8")
    assert count == 88

    def played(data):
        board = drafted([], data=data, bots={"a": "greedy", "b": "greedy"})
        return [line.get("facts") for line in board.match.log()]

    assert played(tmp_path) == played(None)


@rule("SIG-045")
@pytest.mark.parametrize(("suite", "size"), [("small", 40), ("full", 50)])
def test_what_a_deck_holds(suite, size):
    """As the units deploy, a deck is shuffled for each side out of the 10 sigils and the suites of that
    side's five heroes, with no card twice. It comes to 40 cards under `suite=small` and 50 under
    `suite=full`.
    """
    board = drafted(options={"suite": suite})
    for side, deck in decks(board).items():
        team = board.position[side]["team"]
        suites = [card for card in HERO_CARDS if card.hero in team and card.suite in ("small", suite)]
        assert sorted(deck) == sorted(card.name for card in suites + SIGILS)
        assert len(deck) == size


@rule("SIG-045")
def test_each_deck_is_shuffled_by_itself():
    orders = {
        tuple(card for card in deck if card.startswith("Sigil"))
        for seed in (1, 2)
        for deck in decks(drafted(seed=seed)).values()
    }
    assert len(orders) == 4


@rule("SIG-046")
def test_a_hand_starts_at_three_and_only_grows():
    """A side enters round 1 holding 3 cards. It has a single hand, which serves all its units and may grow
    to any size.
    """
    board = drafted()
    assert board.position["round"] == 1
    assert [(len(board.hand(side)), board.position[side]["deck_size"]) for side in "ab"] == [(3, 37)] * 2
    idle(board, 37)
    assert [len(board.hand(side)) for side in "ab"] == [40, 40]


@rule("SIG-046")
def test_units_share_the_hand():
    board = skirmish(hand=["Mend", "Holy Word"])
    board.cast("Mend", "a1")
    board.do("end_turn")
    idle(board)
    board.do("activate", unit="a2")
    assert {cast["card"] for cast in board.legal("cast")} == {"Holy Word"}


STOCKED = {"decks": {"a": ["Smite", "Mend"], "b": ["Thorns", "Regrowth"]}}


@rule("SIG-047")
@pytest.mark.parametrize(
    ("options", "active", "drawers"),
    [({}, "a1", "ab"), ({}, "b1", "ba"), ({"draw": "active"}, "a1", "a"), ({"draw": "active"}, "b1", "b")],
)
def test_drawing_after_a_turn(options, active, drawers):
    """Every turn is followed by one card for each side, the side that just played drawing first.
    `draw=active` leaves out the other side's card.
    """
    board = skirmish(active=active, options=options, scenario=STOCKED)
    assert board.do("end_turn").of("drew", "side") == list(drawers)
    for side, deck in STOCKED["decks"].items():
        assert board.hand(side) == (deck[:1] if side in drawers else [])


@rule("SIG-047")
def test_a_turn_that_ends_by_itself_draws_too():
    board = skirmish(scenario=STOCKED)
    assert not board.attack("b1").of("drew")
    assert board.move(1, 0).of("drew", "side") == ["a", "b"]


@rule("SIG-048")
def test_an_empty_deck():
    """A side whose deck has run out just stops getting cards. It suffers nothing for it, and its played
    cards are not shuffled back.
    """
    board = skirmish(hand=["Mend"], scenario={"decks": {"b": ["Thorns"]}})
    board.cast("Mend", "a1")
    assert board.do("end_turn").of("drew", "side") == ["b"]
    assert set(sequence(idle(board, 5))) == {"activated", "turn_ended", "round_began"}
    assert (board.hand("a"), board.position["a"]["deck_size"]) == ([], 0)
    assert (board.hp("a1"), board.hp("a2"), board.match.over) == (10, 8, False)


@rule("SIG-049")
def test_range_is_the_casters():
    """Whichever unit is active can cast any card that its side holds, its own or another hero's. Distances
    and directions are measured from that caster, with its Range, and whatever the card does to its caster
    happens to that unit and not to the owner.
    """
    drawing = rows("a1 b1 b2 b3 a2")
    assert aims(stage(drawing, a1="Knight", a2="Warlock", hand=["Hex"])) == {"b1"}
    assert aims(stage(drawing, a1="Druid", a2="Knight", hand=["Hammer Down"])) == {"b1", "b2"}


@rule("SIG-049")
@pytest.mark.parametrize(
    ("card", "owner", "aim", "moved"),
    [
        ("Smash", "Berserker", "b1", ("b1", (0, 2))),
        ("Iron Wall", "Knight", None, ("b1", (0, 2))),
        ("Gravity Well", "Mage", "b2", ("b2", (1, 0))),
        ("Blink", "Mage", (1, 0), ("a1", (1, 0))),
    ],
)
def test_movement_starts_from_the_caster(card, owner, aim, moved):
    board = stage(rows("a1 b1 . . .", ". . . . .", "b2 a2 . . ."), a1="Druid", a2=owner, hand=[card])
    assert moves(board.cast(card, aim)) == [moved]


@rule("SIG-049")
def test_the_caster_gets_the_cards_healing():
    board = skirmish(a1=hero("Knight", hp=1), a2=hero("Warlock", hp=1), hand=["Drain Soul"])
    assert healing(board.cast("Drain Soul", "b1")) == [("a1", "card", 2), ("a2", "assist", 1)]


@rule("SIG-050")
@every_kind
def test_a_hero_card_costs_the_action(card, aim):
    """Casting a hero card is the unit's action for the turn, so that action must still be unspent. No kind
    of hero card touches the move, which can come before it or after.
    """
    board = skirmish(hand=[card, "Holy Word"])
    board.cast(card, aim)
    assert board.legal("move")
    with refused("action_spent"):
        board.cast("Holy Word", "a1")
    with refused("action_spent"):
        board.attack("b1")


@rule("SIG-050")
@every_kind
def test_a_hero_card_can_follow_the_move(card, aim):
    board = skirmish("a1 . . . .", hand=[card])
    board.move(1, 1)
    assert board.cast(card, aim).of("turn_ended")


@rule("SIG-050")
@every_kind
def test_a_hero_card_cannot_follow_an_attack(card, aim):
    board = skirmish(hand=[card])
    board.attack("b1")
    with refused("action_spent"):
        board.cast(card, aim)


@rule("SIG-051")
@every_kind
def test_a_card_is_over_once_played(card, aim):
    """A card can be played only once in a match. All that it does is done in the turn it is cast, and no
    bonus or penalty lingers.
    """

    def stats():
        units = board.position["units"].values()
        return [[unit[stat] for stat in ("max_hp", "atk", "move", "range", "init")] for unit in units]

    board = skirmish(hand=[card])
    before = stats()
    board.cast(card, aim)
    assert stats() == before
    later = board.do("end_turn") + idle(board, 5)
    assert set(sequence(later)) == {"activated", "turn_ended", "round_began"}
    assert (board.hand("a"), board.hand("b"), board.position["a"]["deck_size"]) == ([], [], 0)


@rule("SIG-051")
def test_a_sigil_is_gone_too():
    board = skirmish(hand=["Sigil of Smite"])
    board.cast("Sigil of Smite", "b1")
    with refused("not_in_hand"):
        board.cast("Sigil of Smite", "b1")
    assert damage(board.attack("b1")) == [("b1", "attack", 1)]


@rule("SIG-052")
@pytest.mark.parametrize(
    "card", ["Quick Shot", "Volley", "Drain Soul", "Smash", "Athame", "Bulwark Shove", "Gravity Well"]
)
def test_cards_aimed_at_an_enemy(card):
    """Seven kinds of card are aimed at a single enemy, who must be within the caster's Range: push, pull,
    dmg, dmg-adj, dmg-push, dmg-pull and dmg-self-heal.
    """
    board = stage(rows("a1 a2 b1 b2 .", ". b3 . . ."), a1="Druid", a2="Paladin", hand=[card])
    assert aims(board) == {"b1", "b3"}
    for aim, code in ("b2", "out_of_range"), ("a2", "bad_target"), (None, "bad_aim"), ((1, 0), "bad_aim"):
        with refused(code):
            board.cast(card, aim)


@rule("SIG-053")
def test_the_order_of_resolution():
    """The assist is the last part of a card. First come the effects of the card's kind, in their order,
    and between the two Guardian and then Symbiosis have their say.
    """
    board = stage(
        rows("a1 a2 a3 . b1"),
        a1=hero("Knight", hp=1),
        a2=hero("Druid", hp=5),
        a3="Paladin",
        hand=["Mend"],
    )
    assert board.cast("Mend", "a1").of("healed", "cause") == ["card", "Guardian", "Symbiosis", "assist"]


@rule("SIG-053")
def test_an_assist_finds_the_board_as_the_card_left_it():
    board = stage(rows("a1 b1 . a2 ."), a2="Sentinel", hand=["Bash"])
    facts = board.cast("Bash", "b1")
    assert sequence(facts) == ["cast", "damaged", "moved", "assisted", "damaged"]
    assert damage(facts) == [("b1", "hit", 2), ("b1", "strike", 1)]


main_hits = pytest.mark.parametrize(
    ("card", "flat", "bonus"),
    [
        ("Quick Shot", 3, 2),
        ("Volley", 2, 1),
        ("Drain Soul", 4, 2),
        ("Smash", 2, 1),
        ("Athame", 2, 1),
        ("Sigil of Smite", 2, 1),
    ],
)


@rule("SIG-054")
@main_hits
def test_a_flat_main_hit(card, flat, bonus):
    """Under `card_damage=flat`, the five kinds whose names start with dmg hit their target for the card's
    `damage`. That is no attack, so the caster keeps its facing and gets nothing from its ATK, the arc,
    high ground or Shadow Step.
    """
    board = stage(
        rows("a1^ b1 . . ."),
        a1=hero("Assassin", primed=True),
        b1=hero("Paladin", facing="east"),
        hand=[card],
    )
    facts = board.cast(card, "b1")
    assert damage(facts)[0] == ("b1", "hit", flat)
    assert not facts.of("attacked")
    assert (board["a1"]["facing"], board["a1"]["primed"]) == ("north", True)


@rule("SIG-055")
@main_hits
@pytest.mark.parametrize(("facing", "attack"), [("west", 3), ("south", 5), ("east", 6)])
def test_a_main_hit_as_an_attack(card, flat, bonus, facing, attack):
    """Under `card_damage=attack`, the main hit of a hero card or a sigil is a real attack: the caster turns
    to its target and deals its usual damage for that arc, and the card adds its `bonus` in place of its
    `damage`.
    """
    board = stage(
        rows("a1 b1 . . ."),
        a1=hero("Paladin", atk=3),
        b1=hero("Paladin", facing=facing),
        hand=[card],
        options=ATTACK,
    )
    assert damage(board.cast(card, "b1"))[0] == ("b1", "attack", attack + bonus)
    assert board["a1"]["facing"] == "east"
