"""Every card, cast and held to its figures. They are written out here so that a slip in the data shows."""

import re
import tomllib
from typing import NamedTuple

import pytest

from tests.domain.sigil.shorthand import DRAFTS, aims, at, damage, decks, drafted, healing, moves, rows
from tests.domain.sigil.stage import Facts, hero, stage
from tests.rulebook import rule

# Under each hero: name, rarity, smallest suite, assist, kind and numbers.
HERO_TABLE = """
Knight
    Greatsword         common     small  step 1    dmg-push       damage=3 bonus=2 tiles=1 impact=1
    Bulwark Shove      common     small  step 1    push           tiles=2 impact=1
    Cleave             common     small  strike 1  dmg-adj        damage=2 bonus=1 splash=1
    Rally              common     full   step 1    heal-all       heal=1
    Hammer Down        epic       small  step 1    dmg            damage=4 bonus=2
    Iron Wall          epic       small  step 1    push-adj       tiles=1 impact=1
    Shield Bash        epic       full   strike 1  dmg-push       damage=3 bonus=2 tiles=1 impact=2
    Champion's Charge  legendary  small  strike 1  dash-attack    bonus=3 tiles=1 impact=1 reach=2
Ranger
    Quick Shot         common     small  step 1    dmg            damage=3 bonus=2
    Knockback Arrow    common     small  step 1    dmg-push       damage=2 bonus=1 tiles=1 impact=1
    Pinning Shot       common     small  step 1    dmg-pull       damage=2 bonus=1 tiles=1 impact=1
    Reposition         common     full   step 1    dash           reach=2
    Longbow            epic       small  step 1    dmg            damage=4 bonus=2
    Volley             epic       small  step 1    dmg-adj        damage=2 bonus=1 splash=1
    Quiver of Sharps   epic       full   step 1    dmg-adj        damage=3 bonus=2 splash=1
    Piercing Arrow     legendary  small  strike 1  dmg-push       damage=4 bonus=2 tiles=1 impact=2
Mage
    Blink              common     small  step 1    dash           reach=1
    Frost Pull         common     small  step 1    dmg-pull       damage=2 bonus=1 tiles=1 impact=1
    Arcane Blast       common     small  step 1    dmg-adj        damage=2 bonus=1 splash=1
    Spark              common     full   step 1    dmg            damage=3 bonus=2
    Fireball           epic       small  step 1    dmg-adj        damage=3 bonus=2 splash=2
    Gravity Well       epic       small  step 2    pull           tiles=2 impact=1
    Frostbolt          epic       full   step 1    dmg-push       damage=3 bonus=2 tiles=1 impact=1
    Meteor             legendary  small  step 2    dmg-adj        damage=4 bonus=2 splash=2
Berserker
    Battle Axe         common     small  step 1    dmg            damage=3 bonus=2
    Smash              common     small  step 1    dmg-push       damage=2 bonus=1 tiles=1 impact=1
    Whirlwind          common     small  step 1    dmg-adj        damage=3 bonus=2 splash=1
    War Boots          common     full   strike 1  dash           reach=2
    Rend               epic       small  step 1    dmg            damage=4 bonus=2
    Bloody Rush        epic       small  strike 1  dmg-push       damage=3 bonus=2 tiles=1 impact=1
    Reckless Charge    epic       full   step 1    dash-attack    bonus=2 reach=2
    Bloodthirster      legendary  small  strike 2  dmg            damage=6 bonus=3
Paladin
    Smite              common     small  heal 1    dmg            damage=3 bonus=2
    Holy Word          common     small  heal 1    heal           heal=3
    Pushback           common     small  heal 1    dmg-push       damage=1 bonus=1 tiles=1 impact=2
    Holy Symbol        common     full   heal 1    heal-all       heal=1
    Lay on Hands       epic       small  heal 1    heal           heal=5
    Consecration       epic       small  heal 1    dmg-adj        damage=3 bonus=2 splash=1
    Holy Plate         epic       full   heal 2    push-adj       tiles=1 impact=2
    Divine Wrath       legendary  small  heal 2    dmg-adj        damage=4 bonus=2 splash=2
Assassin
    Dagger             common     small  step 1    dmg            damage=3 bonus=2
    Vicious Stab       common     small  step 1    dmg            damage=4 bonus=2
    Shadow Step        common     small  step 1    swap
    Shadow Boots       common     full   step 1    dash           reach=2
    Backstab           epic       small  step 1    dash-attack    bonus=2 reach=3
    Death Mark         epic       small  step 1    dmg-pull       damage=3 bonus=2 tiles=1 impact=1
    Mask               epic       full   step 1    dmg-self-heal  damage=3 bonus=2 heal=1
    Shadow Strike      legendary  small  step 2    dmg            damage=7 bonus=3
Warlock
    Hex                common     small  drain 1   dmg            damage=3 bonus=2
    Soul Tether        common     small  drain 1   dmg-pull       damage=1 bonus=1 tiles=2 impact=1
    Athame             common     small  drain 1   dmg-pull       damage=2 bonus=1 tiles=1 impact=1
    Hood of Shadows    common     full   drain 1   swap
    Drain Soul         epic       small  heal 1    dmg-self-heal  damage=4 bonus=2 heal=2
    Pulse of Decay     epic       small  drain 2   dmg-adj        damage=2 bonus=1 splash=1
    Cursed Skull       epic       full   drain 1   dmg-pull       damage=3 bonus=2 tiles=1 impact=1
    Eldritch Blast     legendary  small  drain 2   dmg            damage=6 bonus=3
Druid
    Thorns             common     small  heal 1    dmg            damage=3 bonus=2
    Entangle           common     small  heal 1    dmg-pull       damage=1 bonus=1 tiles=1 impact=1
    Mend               common     small  heal 1    heal           heal=3
    Sickle             common     full   heal 1    dmg-adj        damage=2 bonus=1 splash=1
    Regrowth           epic       small  heal 1    heal           heal=4
    Sunbeam            epic       small  heal 1    dmg-adj        damage=3 bonus=2 splash=1
    Bark Skin          epic       full   heal 1    heal-all       heal=2
    Living Wood        legendary  small  heal 2    heal-all       heal=3
Scout
    Shortbow           common     small  step 1    dmg            damage=3 bonus=2
    Dart               common     small  step 1    dmg-push       damage=2 bonus=1 tiles=1 impact=1
    Vanish             common     small  step 1    dash           reach=2
    Cat's Boots        common     full   step 2    dash           reach=1
    Snipe              epic       small  step 1    dmg            damage=4 bonus=2
    Pathfinder         epic       small  step 1    dash           reach=3
    Trap               epic       full   step 1    dmg-adj        damage=3 bonus=2 splash=1
    Vanishing Shot     legendary  small  step 1    dash-attack    bonus=3 reach=4
Sentinel
    Halberd            common     small  strike 1  dmg            damage=3 bonus=2
    Bash               common     small  strike 1  dmg-push       damage=2 bonus=1 tiles=1 impact=1
    Wall of Force      common     small  step 1    push-adj       tiles=1 impact=1
    Taunt              common     full   strike 1  pull           tiles=1 impact=2
    Stone Smash        epic       small  step 1    dmg-push       damage=3 bonus=2 tiles=1 impact=1
    Hold the Line      epic       small  step 1    push           tiles=2 impact=2
    Intercept          epic       full   strike 2  swap
    Last Keep          legendary  small  heal 2    push-adj       tiles=2 impact=2
Necromancer
    Bone Wand          common     small  drain 1   dmg            damage=3 bonus=2
    Withering Grasp    common     small  drain 1   dmg-pull       damage=1 bonus=1 tiles=1 impact=1
    Grave Seize        common     small  drain 1   dmg-pull       damage=1 bonus=1 tiles=1 impact=1
    Grave Shroud       common     full   drain 1   dmg-adj        damage=2 bonus=1 splash=1
    Corpse Feast       epic       small  heal 1    dmg-self-heal  damage=3 bonus=2 heal=2
    Grave Pull         epic       small  drain 1   pull           tiles=2 impact=2
    Mass Decay         epic       full   drain 1   dmg-adj        damage=3 bonus=2 splash=1
    Reaper's Scythe    legendary  small  drain 2   dmg-pull       damage=4 bonus=2 tiles=1 impact=1
"""

SIGIL_TABLE = """
    Sigil of Banishment     push      tiles=1 impact=0
    Sigil of Magnetism      pull      tiles=1 impact=0
    Sigil of the Whirlwind  push-adj  tiles=1 impact=0
    Sigil of Recall         dash      reach=2
    Sigil of the Step       dash      reach=1
    Sigil of Crashing Tide  dmg-push  damage=1 bonus=1 tiles=1 impact=0
    Sigil of Riptide        dmg-pull  damage=1 bonus=1 tiles=1 impact=0
    Sigil of Sanctuary      heal      heal=2
    Sigil of Smite          dmg       damage=2 bonus=1
    Sigil of Exchange       swap
"""


class Card(NamedTuple):
    name: str
    kind: str
    hero: str | None = None
    rarity: str | None = None
    suite: str | None = None
    assist: str | None = None
    damage: int = 0
    bonus: int = 0
    splash: int = 0
    heal: int = 0
    tiles: int = 0
    impact: int = 0
    reach: int = 0


def read(table, *columns):
    owner = None
    for line in table.strip("\n").splitlines():
        if line.startswith(" "):
            cells = dict(zip(columns, re.split(r" {2,}", line.strip()), strict=False))
            numbers = {key: int(number) for key, number in re.findall(r"(\w+)=(\d+)", line)}
            yield Card(hero=owner, **cells, **numbers)
        else:
            owner = line


HERO_CARDS = list(read(HERO_TABLE, "name", "rarity", "suite", "assist", "kind"))
SIGILS = list(read(SIGIL_TABLE, "name", "kind"))
CARDS = HERO_CARDS + SIGILS

ATK = 5
AIMS = {"push-adj": None, "heal-all": None, "heal": "a2", "swap": "a2", "dash": (1, 0)}

either_setting = pytest.mark.parametrize("card_damage", ["flat", "attack"])


def each(cards):
    return pytest.mark.parametrize("card", list(cards), ids=lambda card: card.name)


def staged(card, drawing, card_damage="flat", **units):
    """Everyone has 10 HP of 20, a1 faces the front of b1, and only `units` bring an owner or a passive."""
    stranger = "Warlock" if card.hero == "Knight" else "Knight"
    heroes = {name: stranger if name[0] == "a" else "Paladin" for name in drawing.split() if name != "."}
    sturdy = {"hp": 10, "max_hp": 20, "atk": ATK, "range": 3, "facing": "west"}
    units = {name: hero(unit, **sturdy) for name, unit in (heroes | units).items()}
    return stage(drawing, hand=[card.name], options={"card_damage": card_damage}, **units)


def cast(board, card):
    return board.cast(card.name, AIMS.get(card.kind, "b1"))


@either_setting
@each(CARDS)
def test_effect_in_a_crowd(card, card_damage):
    # b1 can slide neither way, and b2 is there to be splashed.
    facts = cast(staged(card, rows("a1 b1 b2 . .", ". a2 . . ."), card_damage), card)

    attacks = card.kind == "dash-attack" or (card.damage and card_damage == "attack")
    main_hit = ("b1", "attack", ATK + card.bonus) if attacks else ("b1", "hit", card.damage)
    blows = [main_hit, ("b2", "splash", card.splash), ("b1", "impact", card.impact)]
    healed = {"dmg-self-heal": ["a1"], "heal": ["a2"], "heal-all": ["a1", "a2"]}
    moved = {"dash": [("a1", (1, 0))], "swap": [("a1", (1, 1)), ("a2", (0, 0))]}

    assert damage(facts) == [(unit, cause, amount) for unit, cause, amount in blows if amount]
    assert healing(facts) == [(unit, "card", card.heal) for unit in healed.get(card.kind, [])]
    assert moves(facts) == moved.get(card.kind, [])
    assert facts.of("blocked", "unit") == (["b1"] if card.tiles else [])
    assert not facts.of("assisted")


@either_setting
@each(card for card in CARDS if card.tiles)
def test_slide_in_the_open(card, card_damage):
    start, way = (3, -1) if "pull" in card.kind else (1, +1)
    board = staged(card, at(a1=(0, 0), b1=(0, start)), card_damage)
    assert not cast(board, card).of("blocked")
    assert board.tile("b1") == (0, start + way * card.tiles)


@each(card for card in CARDS if card.kind == "dash")
def test_reach_of_a_dash(card):
    board = staged(card, at(a1=(0, 0), b1=(3, 4)))
    assert {row + column for row, column in aims(board)} == set(range(1, card.reach + 1))


@each(card for card in CARDS if card.kind == "dash-attack")
def test_reach_of_a_dash_attack(card):
    assert aims(staged(card, at(a1=(0, 0), b1=(0, card.reach), b2=(1, card.reach)))) == {"b1"}


@rule("SIG-075")
@either_setting
@each(HERO_CARDS)
def test_assist(card, card_damage):
    drawing = """
        a1 b1 b2 .  .
        .  a2 .  .  .
        .  .  .  .  .
        .  .  .  b3 a3
    """
    board = staged(card, drawing, card_damage, a3=card.hero)
    facts = cast(board, card)
    kind, amount = card.assist.split()
    amount = int(amount)
    assert facts.of("assisted", "unit", "assist", "amount") == [("a3", kind, amount)]

    since = Facts(facts[facts.index(facts.of("assisted")[0]) :])
    blow = ("b3", kind, amount + (card.hero == "Necromancer"))  # Death Touch
    heals = [heal for heal in healing(since) if heal[1] != "Bloodthirst"]
    assert damage(since) == ([blow] if kind in ("strike", "drain") else [])
    assert heals == ([("a3", "assist", amount)] if kind in ("heal", "drain") else [])
    assert (board.turn["stepper"], board.turn["steps"]) == (("a3", amount) if kind == "step" else (None, 0))


@pytest.mark.parametrize("suite", ["small", "full"])
def test_suites(suite):
    dealt = set()
    for picks in DRAFTS:
        dealt.update(*decks(drafted(picks, options={"suite": suite})).values())
    assert dealt == {card.name for card in CARDS if card.suite != "full" or suite == "full"}


def test_owners_and_rarities(cli, tmp_path):
    cli("data", "export", tmp_path)
    shipped = tomllib.loads((tmp_path / "sigil" / "cards.toml").read_text(encoding="utf-8"))
    assert {name: (card["hero"], card["rarity"]) for name, card in shipped.items()} == {
        card.name: (card.hero, card.rarity) for card in HERO_CARDS
    }
    assert (len(HERO_CARDS), len(SIGILS)) == (88, 10)
