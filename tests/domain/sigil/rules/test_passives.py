import pytest

from tests.domain.sigil.shorthand import ATTACK, aims, at, damage, drafted, healing, idle, moves, rows
from tests.domain.sigil.stage import hero, stage
from tests.rulebook import rule


def cast(card, aim, drawing, **more):
    return stage(drawing, hand=[card], **more).cast(card, aim)


def healed_by(passive, facts):
    return [(unit, amount) for unit, cause, amount in healing(facts) if cause == passive]


# Each passive that others can set off: the side that gains when a1 casts, a card, and how the gain shows.
SIGNS = {
    "Sentinel": ("b", "Smash", lambda board: board.cast("Smash", "b1").of("resisted")),
    "Paladin": ("a", "Mend", lambda board: healed_by("Guardian", board.cast("Mend", "a1"))),
    "Druid": ("a", "Holy Word", lambda board: healed_by("Symbiosis", board.cast("Holy Word", "a1"))),
    "Warlock": ("a", "Rend", lambda board: healed_by("Soul Drain", board.cast("Rend", "b1"))),
    "Mage": ("a", "Volley", lambda board: ("b2", "splash", 2) in damage(board.cast("Volley", "b1"))),
    "Necromancer": ("a", "Dagger", lambda board: ("b1", "hit", 4) in damage(board.cast("Dagger", "b1"))),
    "Ranger": ("a", "Dagger", lambda board: "b2" in aims(board)),
    "Scout": ("a", "Blink", lambda board: (3, 1) in aims(board)),
}


@rule("SIG-085")
@pytest.mark.parametrize("name", SIGNS)
def test_a_passive_serves_its_own_side_while_its_hero_lives(name):
    """A hero's passive benefits its own side alone, and ends with the hero's death. Where several passives
    bear on one event, none of them displaces another.
    """
    side, card, sign = SIGNS[name]

    def shows(unit, hp):
        board = stage(
            rows(f"{unit if hp else '.'} b1 b2 . .", ". a1 . . ."),
            a1=hero("Knight", hp=1),
            b1=hero("Berserker", hp=4),
            b2="Assassin",
            hand=[card],
            **{unit: hero(name, hp=hp)},
        )
        return bool(sign(board))

    assert shows(f"{side}3", hp=1)
    assert not shows(f"{side}3", hp=0)
    assert not shows("b3" if side == "a" else "a3", hp=1)


@rule("SIG-085")
def test_a_passive_ends_the_moment_its_hero_dies():
    board = stage(
        rows("a1 b1 . . .", ". b2 . . ."),
        a1="Druid",
        b2=hero("Sentinel", hp=1),
        hand=["Sigil of Banishment"],
    )
    board.attack("b2")
    assert moves(board.cast("Sigil of Banishment", "b1")) == [("b1", (0, 2))]


@rule("SIG-085")
def test_passives_add_up():
    facts = cast(
        "Cleave",
        "b1",
        rows("a1 . b1 b2 a2", ". . . . .", "a3 a4 a5 . ."),
        a1=hero("Berserker", hp=1),
        a2="Necromancer",
        a3="Mage",
        a4="Ranger",  # without whom b1 is out of range
        a5=hero("Warlock", hp=1),
        b1=hero("Paladin", hp=2),
    )
    assert damage(facts) == [("b1", "hit", 2), ("b2", "splash", 1 + 1 + 1)]
    assert sorted(healing(facts)) == [("a1", "Bloodthirst", 1), ("a5", "Soul Drain", 2)]


def slides(card, **tiles_and_heroes):
    """Whether the card shifts b1 from (1,2), cast from next to it for a push and from further for a pull."""
    tiles = {"a1": (1, 0) if card == "Gravity Well" else (1, 1), "b1": (1, 2)}
    tiles |= {unit: tile for unit, (_, tile) in tiles_and_heroes.items()}
    heroes = {unit: name for unit, (name, _) in tiles_and_heroes.items()}
    return bool(moves(cast(card, None if card == "Iron Wall" else "b1", at(**tiles), a1="Druid", **heroes)))


every_slide = pytest.mark.parametrize("card", ["Bulwark Shove", "Gravity Well", "Iron Wall"])


@rule("SIG-086")
@every_slide
def test_anchor(card):
    """Anchor: pushes and pulls can't shift the Sentinel, or an ally standing next to it. Their own side
    can still swap them.
    """
    assert not slides(card, b1=("Sentinel", (1, 2)))
    assert not slides(card, b2=("Sentinel", (0, 2)))
    assert slides(card, b2=("Sentinel", (0, 3)))
    assert slides(card, b2=("Sentinel", (3, 2)))


@rule("SIG-086")
@pytest.mark.parametrize(("partner", "tile"), [("a2", (0, 3)), ("a3", (0, 4))])
def test_anchored_units_can_be_swapped(partner, tile):
    facts = cast("Shadow Step", partner, rows("a1 b1 . a2 a3"), a2="Sentinel")
    assert moves(facts) == [("a1", tile), (partner, (0, 0))]


def ward(card, aim, healer, hps):
    """The Knight a1 (10 HP at most) casts, beside the Sentinel a2 (12) and the healer a3."""
    names = {"a1": "Knight", "a2": "Sentinel", "a3": healer}
    units = {unit: hero(name, hp=hp) for (unit, name), hp in zip(names.items(), hps, strict=True)}
    return cast(card, aim, at(a1=(0, 0), a2=(1, 0), a3=(3, 4), b1=(0, 4)), **units)


def other_healing(healer):
    """One cast in which a card, an assist, Bloodthirst and Soul Drain all heal."""
    facts = cast(
        "Drain Soul",
        "b1",
        rows("a1 b1 . . b2", "a2 a3 . . ."),
        a1=hero("Berserker", hp=1),
        a2=hero("Warlock", hp=1),
        a3=hero(healer, hp=1),
        b1=hero("Paladin", hp=1),
    )
    return set(facts.of("healed", "cause"))


@rule("SIG-087")
@pytest.mark.parametrize(
    ("card", "aim", "hps", "guarded"),
    [
        ("Mend", "a3", (5, 6, 10), "a2"),  # most missing, though not the lowest
        ("Mend", "a1", (4, 8, 10), "a2"),  # judged after the card has healed
        ("Mend", "a1", (10, 11, 5), "a3"),
        ("Mend", "a3", (7, 9, 10), "a1"),  # a tie
        ("Bark Skin", None, (6, 5, 3), "a2"),  # a tie, and once for the whole card
    ],
)
def test_guardian(card, aim, hps, guarded):
    """Guardian: each heal or heal-all card cast by the Paladin's side is followed by 1 HP for the unit of
    that side that is then furthest below its max HP. That can be the Paladin, and the lower slot wins a
    tie. Healing of any other sort doesn't count.
    """
    assert healed_by("Guardian", ward(card, aim, "Paladin", hps)) == [(guarded, 1)]


@rule("SIG-087")
def test_guardian_ignores_other_healing():
    assert other_healing("Paladin") == {"card", "assist", "Bloodthirst", "Soul Drain"}


@rule("SIG-088")
@every_slide
def test_steadfast(card):
    """Steadfast: no push or pull can shift the Knight. A swap cast by the Knight's own side still can."""
    assert not slides(card, b1=("Knight", (1, 2)))
    assert slides(card, b2=("Knight", (0, 2)))


@rule("SIG-088")
def test_the_knight_can_be_swapped():
    facts = cast("Shadow Step", "a2", rows("a1 b1 . . a2"), a2="Knight")
    assert moves(facts) == [("a1", (0, 4)), ("a2", (0, 0))]


def harvest(*hand):
    """b1 and b2 have 1 HP each, and the Warlock a2 is far away."""
    return stage(
        """
        a1 b1 b2 .  b3
        .  .  a3 .  .
        .  .  .  .  .
        .  .  .  .  a2
        """,
        a2=hero("Warlock", hp=1),
        a3="Sentinel",
        b1=hero("Paladin", hp=1),
        b2=hero("Druid", hp=1),
        hand=hand,
    )


@rule("SIG-089")
@pytest.mark.parametrize(
    ("card", "aim", "causes"),
    [
        ("Dagger", "b1", ["hit"]),
        ("Volley", "b1", ["hit", "splash"]),
        ("Iron Wall", None, ["impact"]),
        ("Halberd", "b1", ["hit", "strike"]),
        ("Backstab", "b1", ["attack"]),
    ],
)
def test_soul_drain(card, aim, causes):
    """Soul Drain: every enemy death gives the Warlock 2 HP, wherever it happens and whatever brought it
    about.
    """
    facts = harvest(card).cast(card, aim)
    assert facts.of("damaged", "cause", "hp") == [(cause, 0) for cause in causes]
    assert healed_by("Soul Drain", facts) == [("a2", 2)] * len(causes)


@rule("SIG-089")
def test_soul_drain_takes_a_death():
    assert healing(harvest().attack("b1")) == [("a2", "Soul Drain", 2)]
    assert healing(stage(rows("a1 b1 . . ."), a1=hero("Warlock", hp=1)).attack("b1")) == []


@rule("SIG-090")
@pytest.mark.parametrize(
    ("card", "aim", "hps"),
    [("Holy Word", "a2", (1, 1, 5)), ("Holy Word", "a2", (10, 12, 5)), ("Holy Symbol", None, (1, 1, 5))],
)
def test_symbiosis(card, aim, hps):
    """Symbiosis: each heal or heal-all card cast by the Druid's side is followed by 1 HP for the Druid.
    Healing of any other sort doesn't count.
    """
    assert healed_by("Symbiosis", ward(card, aim, "Druid", hps)) == [("a3", 1)]


@rule("SIG-090")
def test_symbiosis_ignores_other_healing():
    assert other_healing("Druid") == {"card", "assist", "Bloodthirst", "Soul Drain"}


@rule("SIG-091")
@pytest.mark.parametrize("mage", ["a1", "a2"])
@pytest.mark.parametrize(
    ("card", "aim", "blows"),
    [
        ("Volley", "b1", [("b1", "hit", 2), ("b2", "splash", 1 + 1)]),
        ("Iron Wall", None, [("b1", "impact", 1 + 1)]),
        ("Sigil of the Whirlwind", None, [("b1", "impact", 0 + 1)]),
        ("Bulwark Shove", "b1", [("b1", "impact", 1)]),
        ("Smash", "b1", [("b1", "hit", 2), ("b1", "impact", 1)]),
    ],
)
def test_resonance(mage, card, aim, blows):
    """Resonance: for every caster on the Mage's side, the `splash` of a dmg-adj card is 1 higher, and so
    is the `impact` of a push-adj card, be it 0 to begin with.
    """
    assert damage(cast(card, aim, rows("a1 b1 b2 . a2"), **{mage: "Mage"})) == blows


@rule("SIG-092")
@pytest.mark.parametrize("options", [{}, ATTACK])
@pytest.mark.parametrize(
    ("card", "blows", "heals"),
    [
        ("Dagger", 1, 1),
        ("Backstab", 1, 1),
        ("Volley", 2, 1),  # and a splash
        ("Dart", 2, 1),  # and an impact
        ("Bulwark Shove", 1, 0),  # an impact alone
        ("Bloody Rush", 3, 2),  # an impact, and his own strike
    ],
)
def test_bloodthirst(card, blows, heals, options):
    """Bloodthirst: the Berserker regains 1 HP whenever he attacks, lands the flat main hit of a card that
    he cast, or hits with a strike assist. Splash and impact give him nothing.
    """
    facts = cast(card, "b1", rows("a1 b1 b2 . ."), a1=hero("Berserker", hp=1), options=options)
    assert len(damage(facts)) == blows
    assert healing(facts) == [("a1", "Bloodthirst", 1)] * heals


@rule("SIG-092")
def test_bloodthirst_takes_his_own_blows():
    hurt = hero("Berserker", hp=1)
    fed = [("a2", "Bloodthirst", 1)]
    assert healing(stage(rows("a1 b1 a2 . ."), a2=hurt, active="a2").attack("b1")) == fed
    assert healing(stage(rows("a1 b1 a2 . ."), a2=hurt).attack("b1")) == []
    assert healing(cast("Bloodthirster", "b1", rows("a1 b1 a2 . ."), a2=hurt)) == fed
    assert healing(cast("Bloodthirster", "b1", rows("a1 b1 . a2 ."), a2=hurt)) == []


@rule("SIG-093")
@pytest.mark.parametrize(
    ("card", "necromancer", "blows"),
    [
        ("Bash", (1, 1), [("b1", "hit", 2 + 1), ("b1", "impact", 1 + 1)]),
        ("Bone Wand", (1, 1), [("b1", "hit", 3 + 1), ("b1", "drain", 1 + 1)]),
        ("Volley", (1, 1), [("b1", "hit", 2 + 1), ("b2", "splash", 1)]),
        ("Volley", (1, 2), [("b1", "hit", 2), ("b2", "splash", 1 + 1)]),
        ("Sigil of Banishment", (1, 1), []),  # no impact to add to
    ],
)
def test_death_touch(card, necromancer, blows):
    """Death Touch: an enemy takes 1 more damage from every attack, main hit, splash, impact and assist
    that lands while it stands next to the Necromancer. The 1 comes on top of the rounded result, and is
    never multiplied.
    """
    drawing = at(a1=(0, 0), b1=(0, 1), b2=(0, 2), a2=necromancer)
    assert damage(cast(card, "b1", drawing, a2="Necromancer")) == blows


@rule("SIG-093")
@pytest.mark.parametrize(("facing", "attack"), [("west", 1), ("south", 2), ("east", 2)])
def test_death_touch_is_not_multiplied(facing, attack):
    board = stage(rows("a1 b1 a2 . ."), a2="Necromancer", b1=hero("Paladin", facing=facing))
    assert damage(board.attack("b1")) == [("b1", "attack", attack + 1)]


@rule("SIG-093")
@pytest.mark.parametrize(("column", "hit", "impact"), [(3, 1 + 1, 1), (2, 1, 1 + 1)])
def test_death_touch_goes_by_where_each_blow_lands(column, hit, impact):
    # b1 is hit on (0,3), and pulled to (0,2), where b2 stops it.
    drawing = at(a1=(0, 0), b2=(0, 1), b1=(0, 3), a2=(1, column))
    facts = cast("Soul Tether", "b1", drawing, a1=hero("Paladin", range=3), a2="Necromancer")
    assert damage(facts) == [("b1", "hit", hit), ("b1", "impact", impact)]


@rule("SIG-094")
@pytest.mark.parametrize(
    "card", ["Dagger", "Cleave", "Drain Soul", "Smash", "Athame", "Bulwark Shove", "Gravity Well"]
)
def test_spotter(card):
    """Spotter: every caster on the Ranger's side can aim 1 tile beyond its Range with a push card, a pull
    card or any of the five dmg kinds. It does nothing for a basic attack, a push-adj or a dash-attack.
    """
    drawing = rows("a1 a2 b1 b2 b3")
    assert aims(stage(drawing, a2="Ranger", hand=[card])) == {"b1"}
    assert aims(stage(drawing, a1="Ranger", hand=[card])) == {"b1", "b2"}


@rule("SIG-094")
def test_what_spotter_leaves_alone():
    board = stage(rows("a1 a2 b1 b2 ."), a2="Ranger", hand=["Iron Wall", "Reckless Charge"])
    assert board.legal("attack") == []
    assert board.legal("cast") == [{"do": "cast", "card": "Reckless Charge", "target": "b1"}]


@rule("SIG-095")
@pytest.mark.parametrize("scout", ["a1", "a2"])
def test_pathfinder(scout):
    """Pathfinder: every caster on the Scout's side gets 1 more `reach` out of a dash card. A dash-attack
    keeps the `reach` it has.
    """
    drawing = at(a1=(0, 0), b1=(0, 2), b2=(0, 3), a2=(3, 4))
    tiles = aims(stage(drawing, hand=["Reposition"], **{scout: "Scout"}))
    assert max(row + column for row, column in tiles) == 2 + 1
    assert aims(stage(drawing, hand=["Reckless Charge"], **{scout: "Scout"})) == {"b1"}


def casting(card, **aim):
    return {"do": "cast", "card": card, **aim}


def prowl(active, *actions):
    """The Assassin is a1."""
    hand = [action["card"] for action in actions if "card" in action]
    board = stage(rows(". a1 . b1 .", ". a2 . . ."), active=active, a1="Assassin", b1="Druid", hand=hand)
    return board, [board.do(**action) for action in actions][-1]


@rule("SIG-096")
@pytest.mark.parametrize(
    ("active", "actions"),
    [
        ("a1", [{"do": "move", "to": [0, 0]}]),
        ("a1", [casting("Blink", to=[0, 0])]),
        ("a1", [casting("Sigil of Exchange", target="a2")]),
        ("a2", [casting("Sigil of Exchange", target="a1")]),
        ("a2", [casting("Shadow Boots", to=[2, 1]), {"do": "step", "to": [0, 0]}]),
        ("b1", [casting("Sigil of Banishment", target="a1")]),
        ("b1", [casting("Sigil of Magnetism", target="a1")]),
    ],
)
def test_shadow_step_primes(active, actions):
    """Shadow Step: once deployed, the Assassin is primed by anything that puts her on another tile: her
    move, an assist step, a dash, a dash-attack, a swap, a push or a pull. The priming doesn't wear off with
    turns or rounds, only with her next attack.
    """
    board, _ = prowl(active, *actions)
    assert [unit for unit in ("a1", "a2", "b1") if board[unit]["primed"]] == ["a1"]
    board.do("end_turn")
    idle(board, 5)
    assert (board.position["round"], board["a1"]["primed"]) == (3, True)


@rule("SIG-096")
def test_a_dash_attack_primes_in_time_for_its_own_blow():
    board, facts = prowl("a1", casting("Reckless Charge", target="b1"))
    assert damage(facts) == [("b1", "attack", 5 + 2)]
    assert not board["a1"]["primed"]


@rule("SIG-096")
def test_what_does_not_prime():
    assert not any(unit["primed"] for unit in drafted().position["units"].values())
    board, _ = prowl("a2", {"do": "move", "to": [2, 1]})
    assert not board["a1"]["primed"]
    assert not cast("Smash", "b1", rows(". . . a1 b1"), b1="Assassin").of("primed")  # a blocked push


@rule("SIG-096")
def test_priming_outlasts_a_flat_hit_and_the_attacks_of_others():
    board = stage(rows("a1 b1 a2 . ."), a1=hero("Assassin", primed=True), hand=["Hex"])
    board.cast("Hex", "b1")
    board.do("end_turn")
    for unit, target in ("b1", "a1"), ("a2", "b1"):
        board.do("activate", unit=unit)
        board.attack(target)
        board.do("end_turn")
    assert board["a1"]["primed"]


def ambush(facing, **more):
    return stage(
        rows("a1 b1 . . ."), a1=hero("Assassin", primed=True), b1=hero("Sentinel", facing=facing), **more
    )


@rule("SIG-097")
@pytest.mark.parametrize("facing", ["north", "south", "east", "west"])
def test_a_primed_attack(facing):
    """A primed Assassin spends her priming on her next attack, which gets her rear multiplier of 2.5
    whichever way the target is facing.
    """
    board = ambush(facing)
    facts = board.attack("b1")
    assert (facts.of("attacked", "arc"), damage(facts)) == (["rear"], [("b1", "attack", 5)])
    assert not board["a1"]["primed"]


@rule("SIG-097")
def test_a_cards_attack_spends_the_priming_too():
    board = ambush("west", hand=["Sigil of Smite"], options=ATTACK)
    assert damage(board.cast("Sigil of Smite", "b1")) == [("b1", "attack", 5 + 1)]
    assert damage(board.attack("b1")) == [("b1", "attack", 2)]
