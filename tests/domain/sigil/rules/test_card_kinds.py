import pytest

from tests.domain.sigil.shorthand import ATTACK, aims, at, damage, healing, moves, rows, sequence
from tests.domain.sigil.stage import hero, stage
from tests.helpers import refused
from tests.rulebook import rule


@rule("SIG-061")
def test_dmg():
    """The main hit on its target is all that a dmg card does."""
    facts = stage(rows("a1 b1 b2 . ."), a1=hero("Paladin", hp=1), hand=["Longbow"]).cast("Longbow", "b1")
    assert sequence(facts) == ["cast", "damaged"]
    assert damage(facts) == [("b1", "hit", 4)]


@rule("SIG-062")
@pytest.mark.parametrize("hp", [10, 1])
def test_dmg_adj(hp):
    """After the main hit of a dmg-adj card, fatal or not, every enemy next to the target's tile takes the
    card's `splash`, in compass order. The caster's Range doesn't limit the splash, and its own side is safe
    from it.
    """
    board = stage(
        """
        a1 .  b5 .  .
        .  b2 b1 b3 .
        .  .  b4 .  .
        .  .  .  .  .
        """,
        a1="Warlock",
        b1=hero("Paladin", hp=hp),
        b4="Knight",
        b5="Berserker",
        hand=["Fireball"],
    )
    splashes = [(unit, "splash", 2) for unit in ("b5", "b4", "b3", "b2")]
    assert damage(board.cast("Fireball", "b1")) == [("b1", "hit", 3), *splashes]


@rule("SIG-062")
def test_splash_spares_allies_and_enemies_further_off():
    board = stage(rows("a1 b1 a2 b2 .", "b3 . . . ."), hand=["Fireball"])
    assert damage(board.cast("Fireball", "b1")) == [("b1", "hit", 3)]


@rule("SIG-063")
@pytest.mark.parametrize(("hp", "options"), [(10, {}), (1, {}), (10, ATTACK)])
def test_dmg_self_heal(hp, options):
    """A dmg-self-heal card follows its main hit by restoring the card's `heal` to the caster. How much the
    hit took makes no difference.
    """
    board = stage(
        rows("a1 b1 . . b2"),
        a1=hero("Paladin", hp=1, atk=4),
        b1=hero("Paladin", hp=hp),
        hand=["Drain Soul"],
        options=options,
    )
    facts = board.cast("Drain Soul", "b1")
    assert sequence(facts).index("damaged") < sequence(facts).index("healed")
    assert healing(facts) == [("a1", "card", 2)]


def hit_and_slide(card, hp):
    return stage(
        rows("a1 . . b1 .", ". . . . b2"), a1=hero("Paladin", range=3), b1=hero("Paladin", hp=hp), hand=[card]
    ).cast(card, "b1")


@rule("SIG-064")
def test_dmg_push():
    """A dmg-push card hits first. A target that lives through the hit is then pushed by the card's
    `tiles`.
    """
    facts = hit_and_slide("Smash", hp=3)
    assert sequence(facts) == ["cast", "damaged", "moved"]
    assert (damage(facts), moves(facts)) == ([("b1", "hit", 2)], [("b1", (0, 4))])
    assert sequence(hit_and_slide("Smash", hp=2)) == ["cast", "damaged", "died"]


@rule("SIG-065")
def test_dmg_pull():
    """A dmg-pull card hits first. A target that lives through the hit is then pulled by the card's
    `tiles`.
    """
    facts = hit_and_slide("Soul Tether", hp=2)
    assert sequence(facts) == ["cast", "damaged", "moved", "moved"]
    assert (damage(facts), moves(facts)) == ([("b1", "hit", 1)], [("b1", (0, 2)), ("b1", (0, 1))])
    assert sequence(hit_and_slide("Soul Tether", hp=1)) == ["cast", "damaged", "died"]


@rule("SIG-066")
@pytest.mark.parametrize("options", [{}, ATTACK])
@pytest.mark.parametrize(
    ("card", "row", "column", "blows"),
    [
        ("Bulwark Shove", "a1 b1 .  .  .", 3, []),
        ("Bulwark Shove", "a1 b1 .  b2 .", 2, [("b1", "impact", 1)]),
        ("Gravity Well", "a1 . .  b1 .", 1, []),
        ("Gravity Well", "a1 . b1 .  .", 1, [("b1", "impact", 1)]),
    ],
)
def test_push_and_pull(card, row, column, blows, options):
    """Push cards and pull cards have no main hit. They slide the target by their `tiles`, away from the
    caster or towards it, and can hurt only through impact.
    """
    board = stage(rows(row), a1="Warlock", hand=[card], options=options)
    assert damage(board.cast(card, "b1")) == blows
    assert board.tile("b1") == (0, column)


@rule("SIG-067")
def test_push_adj():
    """A push-adj card pushes all the enemies next to the caster by its `tiles`, one after another in
    compass order. It is cast without a target, and only when there is such an enemy.
    """
    board = stage(
        """
        . .  b4 .  .
        . b1 a1 b2 .
        . .  b3 .  .
        . .  .  .  .
        """,
        b4="Berserker",
        hand=["Iron Wall"],
    )
    facts = board.cast("Iron Wall")
    assert [fact["unit"] for fact in facts if fact["fact"] in ("moved", "blocked")] == [
        "b4",
        "b3",
        "b2",
        "b1",
    ]
    assert moves(facts) == [("b3", (3, 2)), ("b2", (1, 4)), ("b1", (1, 0))]
    assert damage(facts) == [("b4", "impact", 1)]


@rule("SIG-067")
def test_push_adj_moves_only_adjacent_enemies():
    board = stage(rows("a1 b1 . . .", "a2 b2 . . ."), hand=["Last Keep"])
    with refused("bad_aim"):
        board.cast("Last Keep", "b1")
    assert moves(board.cast("Last Keep")) == [("b1", (0, 2)), ("b1", (0, 3))]


@rule("SIG-067")
def test_push_adj_needs_an_adjacent_enemy():
    board = stage(rows("a1 . b1 . .", "a2 b2 . . ."), a1="Warlock", hand=["Iron Wall"])
    with refused("no_adjacent_enemy"):
        board.cast("Iron Wall")


def boxed_in(card):
    return stage(rows("a1 b1 . . .", "a2 . . . ."), hand=[card])


@rule("SIG-068")
@pytest.mark.parametrize(("tile", "facing"), [((0, 2), "east"), ((2, 0), "south"), ((1, 1), "south")])
def test_dash(tile, facing):
    """With a dash card the caster jumps, over any units, to an empty tile of its choice within the card's
    `reach`. It lands facing the way it went.
    """
    board = boxed_in("Reposition")
    board.cast("Reposition", tile)
    assert (board.tile("a1"), board["a1"]["facing"]) == (tile, facing)


@rule("SIG-068")
@pytest.mark.parametrize(
    ("aim", "code"),
    [
        ((1, 2), "out_of_reach"),
        ((0, 1), "tile_taken"),
        ((0, 0), "tile_taken"),
        ((-1, 0), "off_board"),
        (None, "bad_aim"),
    ],
)
def test_where_a_dash_cannot_go(aim, code):
    with refused(code):
        boxed_in("Reposition").cast("Reposition", aim)


@rule("SIG-069")
@pytest.mark.parametrize("caster", ["Paladin", "Warlock"])  # Range 1 and Range 3
def test_the_target_of_a_dash_attack(caster):
    """A dash-attack is aimed at an enemy within the card's `reach`. There must be room for the caster next
    to that enemy: an empty tile, or the one it already stands on.
    """
    board = stage(rows("b1 a2 a1 . .", "b2 . . b3 ."), a1=caster, hand=["Reckless Charge"])
    assert aims(board) == {"b3"}
    for target, code in ("b1", "no_landing"), ("b2", "out_of_range"), ("a2", "bad_target"):
        with refused(code):
            board.cast("Reckless Charge", target)


@rule("SIG-069")
def test_the_casters_own_tile_is_room_enough():
    assert aims(stage(rows("b1 a1 . . .", "a2 . . . ."), hand=["Reckless Charge"])) == {"b1"}


@rule("SIG-070")
@pytest.mark.parametrize(
    ("tiles", "landing"),
    [
        ({"a1": (1, 0)}, (1, 1)),
        ({"a1": (3, 2)}, (2, 2)),
        ({"a1": (2, 3)}, (2, 2)),  # south before east
        ({"a1": (1, 0), "a2": (1, 1)}, (0, 2)),  # north before south and east
        ({"a1": (3, 2), "a2": (2, 2), "b2": (0, 2)}, (1, 3)),  # east before west
    ],
)
def test_where_a_dash_attack_lands(tiles, landing):
    """Of the free tiles around its target, a dash-attack takes the caster to the closest, and among equals
    to the first in compass order as seen from the target. A caster that starts next to the target remains
    there, which doesn't count as moving.
    """
    board = stage(at(b1=(1, 2), **tiles), hand=["Backstab"])
    assert moves(board.cast("Backstab", "b1")) == [("a1", landing)]


@rule("SIG-070")
def test_an_adjacent_caster_stays_put():
    board = stage(at(a1=(1, 1), b1=(1, 2)), a1="Assassin", hand=["Reckless Charge"])
    assert sequence(board.cast("Reckless Charge", "b1")) == ["cast", "attacked", "damaged"]  # never primed
    assert board.tile("a1") == (1, 1)


def charge(card, hp=10, **more):
    """The caster sets out from the target's side, and lands on high ground to its rear."""
    board = stage(
        rows(". . ^ . .", "a1 a2 b1 . b2"),
        a1=hero("Paladin", atk=2),
        b1=hero("Paladin", hp=hp),
        hand=[card],
        **more,
    )
    return board.cast(card, "b1")


@rule("SIG-071")
@pytest.mark.parametrize("options", [{}, ATTACK])
def test_the_blow_of_a_dash_attack(options):
    """Having landed, the caster of a dash-attack makes an attack from there and adds the card's `bonus`,
    whatever `card_damage` is set to. A card with `tiles` goes on to push a surviving target that far.
    """
    facts = charge("Champion's Charge", options=options)
    assert sequence(facts) == ["cast", "moved", "attacked", "damaged", "moved"]
    assert damage(facts) == [("b1", "attack", (2 + 1) * 2 + 3)]
    assert moves(facts) == [("a1", (0, 2)), ("b1", (2, 2))]


@rule("SIG-071")
def test_dash_attacks_that_push_nobody():
    assert sequence(charge("Backstab")) == ["cast", "moved", "attacked", "damaged"]
    assert sequence(charge("Champion's Charge", hp=9)) == ["cast", "moved", "attacked", "damaged", "died"]


@rule("SIG-072")
def test_swap():
    """A swap card has the caster trade places with another unit of its side, anywhere on the board. The
    caster ends up facing the way it went, while its partner doesn't turn.
    """
    board = stage(at(a1=(0, 0), a2=(3, 4), b1=(0, 1)), a2=hero("Druid", facing="south"), hand=["Shadow Step"])
    for target in "a1", "b1":
        with refused("bad_target"):
            board.cast("Shadow Step", target)
    board.cast("Shadow Step", "a2")
    assert (board.tile("a1"), board["a1"]["facing"]) == ((3, 4), "east")
    assert (board.tile("a2"), board["a2"]["facing"]) == ((0, 0), "south")


def infirmary(card, a1=1, a2=1):
    """a3 is unhurt, and nobody on side a has a healing passive."""
    return stage(
        at(a1=(0, 0), a2=(3, 4), a3=(2, 2), b1=(0, 1)),
        a1=hero("Knight", hp=a1),
        a2=hero("Sentinel", hp=a2),
        b1=hero("Paladin", hp=1),
        hand=[card],
    )


@rule("SIG-073")
@pytest.mark.parametrize(
    ("target", "heals"), [("a1", [("a1", "card", 3)]), ("a2", [("a2", "card", 3)]), ("a3", [])]
)
def test_heal(target, heals):
    """A heal card restores its `heal` to one unit of the caster's side, wherever it stands. The caster may
    choose itself, or a unit at full HP.
    """
    board = infirmary("Mend")
    with refused("bad_target"):
        board.cast("Mend", "b1")
    assert healing(board.cast("Mend", target)) == heals


@rule("SIG-074")
def test_heal_all():
    """A heal-all card is cast without a target, and restores its `heal` to the caster and to each of the
    caster's allies. It is allowed even if all of them are at full HP.
    """
    board = infirmary("Living Wood")
    with refused("bad_aim"):
        board.cast("Living Wood", "a2")
    assert healing(board.cast("Living Wood")) == [("a1", "card", 3), ("a2", "card", 3)]
    assert sequence(infirmary("Living Wood", a1=10, a2=12).cast("Living Wood")) == ["cast"]
