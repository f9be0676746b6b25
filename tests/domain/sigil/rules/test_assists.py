import pytest

from tests.domain.sigil.shorthand import ATTACK, at, damage, healing, idle, rows, sequence
from tests.domain.sigil.stage import hero, stage
from tests.helpers import refused
from tests.rulebook import rule

FAR_APART = at(a1=(0, 0), b1=(0, 1), a2=(3, 4))


def step(board, row, column):
    return board.do("step", to=[row, column])


@rule("SIG-075")
def test_an_assist_is_free():
    """Each hero card comes with one assist, carried out by the card's owner as long as it lives, wherever
    it stands and whether or not it cast the card itself. Assisting costs the owner no turn, move or action,
    and gives none back.
    """
    board = stage(FAR_APART, a2="Ranger", hand=["Quick Shot"])
    assert board.cast("Quick Shot", "b1").of("assisted", "unit") == ["a2"]
    step(board, 2, 4)
    board.do("end_turn")
    idle(board)
    board.do("activate", unit="a2")
    assert (board.turn["move_spent"], board.turn["action_spent"]) == (False, False)


@rule("SIG-075")
def test_an_owner_that_has_acted_assists_and_gets_no_second_turn():
    board = stage(FAR_APART, a2=hero("Ranger", acted=True), hand=["Quick Shot"])
    board.cast("Quick Shot", "b1")
    step(board, 2, 4)
    assert (board.tile("a2"), board["a2"]["acted"]) == ((2, 4), True)


@rule("SIG-075")
def test_a_caster_that_assists_keeps_its_move_and_regains_no_action():
    board = stage(FAR_APART, a1="Ranger", hand=["Quick Shot"])
    board.cast("Quick Shot", "b1")
    step(board, 1, 0)
    with refused("action_spent"):
        board.attack("b1")
    assert board.move(2, 0).of("turn_ended")


@rule("SIG-075")
def test_a_caster_that_assists_regains_no_move():
    board = stage(FAR_APART, a1="Ranger", hand=["Quick Shot"])
    board.move(1, 0)
    board.cast("Quick Shot", "b1")
    assert step(board, 2, 0).of("turn_ended")


def bereaved(**more):
    """Side a has lost its Sentinel, and side b hasn't."""
    return stage(
        rows("a1 b1 . . ."), a2=hero("Sentinel", hp=0), b1="Sentinel", hand=["Halberd", "Smite"], **more
    )


@rule("SIG-076")
def test_a_dead_owner_gives_no_assist():
    """Once a hero has died, its side can still cast its cards but gets no assist from them, and a copy of
    that hero among the enemy doesn't stand in. Under `dead_owner=locked` those cards can't be cast at all,
    and remain in the hand.
    """
    facts = bereaved().cast("Halberd", "b1")
    assert sequence(facts) == ["cast", "damaged"]
    assert damage(facts) == [("b1", "hit", 3)]


@rule("SIG-076")
def test_a_dead_owner_can_lock_its_cards():
    board = bereaved(options={"dead_owner": "locked"})
    with refused("owner_dead"):
        board.cast("Halberd", "b1")
    board.cast("Smite", "b1")  # its owner lives
    assert board.hand("a") == ["Halberd"]


def two_steps():
    """The Mage a2 has two steps to take."""
    board = stage(
        """
        a1 b1 .  .  .
        .  .  .  .  .
        .  .  .  .  b2
        .  .  .  .  a2
        """,
        a2="Mage",
        hand=["Meteor", "Sigil of Smite"],
    )
    board.cast("Meteor", "b1")
    return board


@rule("SIG-077")
def test_a_step_assist():
    """A step assist offers the owner as many steps as its amount. Its side picks an empty tile next to the
    owner for each, and the owner turns the way it goes. There is no undoing a step.
    """
    board = two_steps()
    assert step(board, 3, 3).of("moved", "unit", "to", "facing") == [("a2", [3, 3], "west")]
    assert sorted(action["to"] for action in board.legal("step")) == [[2, 3], [3, 2], [3, 4]]
    assert step(board, 2, 3).of("moved", "unit", "to", "facing") == [("a2", [2, 3], "north")]
    with refused("no_step_pending"):
        step(board, 1, 3)
    with refused("nothing_to_undo"):
        board.do("undo")


@rule("SIG-077")
@pytest.mark.parametrize(
    ("tile", "code"),
    [((2, 4), "tile_taken"), ((2, 3), "out_of_reach"), ((3, 2), "out_of_reach"), ((4, 4), "off_board")],
)
def test_where_a_step_cannot_go(tile, code):
    with refused(code):
        step(two_steps(), *tile)


@rule("SIG-078")
def test_pending_steps_come_first():
    """Until the steps of an assist are settled, the side has three choices: `step`, `stop` to forgo those
    that are left, or `concede`. An owner with no empty tile beside it loses its steps without being asked.
    """
    board = two_steps()
    assert {action["do"] for action in board.match.actions("a")} == {"step", "stop", "concede"}
    for action in (
        {"do": "move", "to": [1, 0]},
        {"do": "attack", "target": "b1"},
        {"do": "cast", "card": "Sigil of Smite", "target": "b1"},
        {"do": "undo"},
        {"do": "end_turn"},
    ):
        with refused("step_pending"):
            board.do(**action)
    board.do("concede")
    assert board.match.result["winner"] == "b"


@rule("SIG-078")
@pytest.mark.parametrize("taken", [[], [(3, 3)]])
def test_stopping_gives_up_all_that_are_left(taken):
    board = two_steps()
    for tile in taken:
        step(board, *tile)
    board.do("stop")
    assert not board.legal("step")
    assert board.legal("move")


@rule("SIG-078")
def test_steps_lapse_for_an_owner_that_is_boxed_in():
    board = stage(rows("a2 b1 . . .", "a1 . . . ."), a1="Druid", a2="Ranger", hand=["Quick Shot"])
    board.cast("Quick Shot", "b1")
    assert not board.legal("stop")
    assert board.legal("move")


@rule("SIG-079")
@pytest.mark.parametrize(("card", "amount"), [("Smite", 1), ("Divine Wrath", 2)])
def test_a_heal_assist(card, amount):
    """With a heal assist, the owner regains the assist's amount in HP."""
    board = stage(FAR_APART, a1=hero("Knight", hp=1), a2=hero("Paladin", hp=5), hand=[card])
    assert healing(board.cast(card, "b1")) == [("a2", "assist", amount)]


def surrounded(owner, card, hps, **more):
    """Casts at the far-off b5, with the owner's neighbours at `hps` in compass order."""
    neighbours = {
        name: hero("Paladin", hp=hp) for name, hp in zip(["b4", "b3", "b2", "b1"], hps, strict=True)
    }
    drawing = """
        a1 b5 .  .  .
        .  .  b4 .  .
        .  b1 a2 b2 .
        .  .  b3 .  .
    """
    board = stage(drawing, a2=owner, b5=hero("Knight", hp=7), hand=[card], **neighbours, **more)
    return board, board.cast(card, "b5")


weakest_neighbour = pytest.mark.parametrize(
    ("hps", "victim"),
    [((5, 5, 5, 5), "b4"), ((6, 5, 5, 5), "b3"), ((6, 6, 5, 5), "b2"), ((6, 6, 6, 5), "b1")],
)


@rule("SIG-080")
@weakest_neighbour
def test_a_strike_assist(hps, victim):
    """A strike assist deals its amount to whichever enemy next to the owner has the fewest HP left, the
    first in compass order if several do. With no enemy next to the owner it is wasted. A strike isn't an
    attack, and nobody's facing changes.
    """
    _, facts = surrounded("Berserker", "Bloodthirster", hps)
    assert damage(facts) == [("b5", "hit", 6), (victim, "strike", 2)]


@rule("SIG-080")
@pytest.mark.parametrize("options", [{}, ATTACK])
def test_a_strike_is_no_attack(options):
    board, facts = surrounded(hero("Berserker", atk=5), "Bloodthirster", (6, 6, 5, 6), options=options)
    assert damage(facts)[1:] == [("b2", "strike", 2)]
    assert "a2" not in facts.of("attacked", "unit")
    assert (board["a2"]["facing"], board["b2"]["facing"]) == ("north", "south")


@rule("SIG-080")
def test_a_strike_goes_by_hp_left_not_hp_lost():
    board = stage(rows("a1 b1 a2 b3 ."), a2="Sentinel", hand=["Halberd"])  # b1 falls to 7, and b3 has all 4
    assert damage(board.cast("Halberd", "b1"))[1:] == [("b3", "strike", 1)]


def out_of_touch(owner, card):
    """The hurt owner has an ally beside it, and an enemy on the diagonal."""
    return stage(rows("a1 b1 . . .", "a2 . . . ."), a2=hero(owner, hp=1), hand=[card]).cast(card, "b1")


@rule("SIG-080")
def test_a_strike_needs_an_adjacent_enemy():
    assert damage(out_of_touch("Sentinel", "Halberd")) == [("b1", "hit", 3)]


@rule("SIG-081")
@weakest_neighbour
def test_a_drain_assist(hps, victim):
    """A drain assist is a strike after which the owner regains the assist's amount in HP. If there is no
    enemy next to the owner to strike, there is no healing either.
    """
    board, facts = surrounded(hero("Warlock", hp=1), "Eldritch Blast", hps)
    assert sequence(facts) == ["cast", "damaged", "assisted", "damaged", "healed"]
    assert damage(facts) == [("b5", "hit", 6), (victim, "drain", 2)]
    assert healing(facts) == [("a2", "assist", 2)]
    assert (board["a2"]["facing"], board[victim]["facing"]) == ("north", "south")


@rule("SIG-081")
@pytest.mark.parametrize("hp", [1, 5])  # with Death Touch, it takes 1 HP or 3
def test_a_drain_heals_its_amount_whatever_it_took(hp):
    _, facts = surrounded(hero("Necromancer", hp=1), "Reaper's Scythe", (hp, 6, 6, 6))
    assert healing(facts) == [("a2", "assist", 2)]


@rule("SIG-081")
def test_a_drain_needs_an_adjacent_enemy():
    facts = out_of_touch("Warlock", "Hex")
    assert (damage(facts), healing(facts)) == ([("b1", "hit", 3)], [])
