"""The kinds of card: how each is aimed, and its effects in order."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from tactics.domain.sigil.board import Tile
from tactics.domain.sigil.combat import attack, deal, heal
from tactics.domain.sigil.moments import Casting
from tactics.domain.sigil.movement import landing, relocate, slide
from tactics.domain.sigil.state import State, Unit
from tactics.domain.sigil.tables import Card, HeroCard, Kind


class Aim(Enum):
    """Each value finishes the sentence "This card takes ..."."""

    ENEMY = 'an enemy in range as its "target"'
    DASH_ENEMY = 'an enemy within its reach as its "target"'
    ALLY = 'an ally as its "target"'
    OTHER_ALLY = 'another ally as its "target"'
    TILE = 'an empty tile within its reach as "to"'
    AROUND = "no target, and needs an enemy adjacent to the caster"
    NOTHING = "no target"


@dataclass(slots=True)
class Play:
    """A card as it resolves. One that is not aimed at a unit or a tile has the caster's own there."""

    state: State
    casting: Casting
    caster: Unit
    card: Card
    target: Unit
    tile: Tile


def _main_hit(play: Play) -> None:
    if play.state.options.card_damage == "flat":
        if play.state.context.notes is not None:
            steps = [{"source": "card", "is": play.card.damage}]
            play.state.context.note("working", about=f"The card on {play.target}", factors={"damage": steps})
        deal(play.state, play.caster, play.target, play.card.damage, "hit")
    else:
        _attack(play)


def _attack(play: Play) -> None:
    attack(play.state, play.caster, play.target, play.card.bonus)


def _splash(play: Play) -> None:
    for enemy in play.state.enemies_beside(play.target.tile, play.caster.side):
        deal(play.state, play.caster, enemy, play.casting.splash, "splash")


def _push(play: Play) -> None:
    slide(play.state, play.caster, play.target, "push", play.card.tiles, play.casting.impact)


def _pull(play: Play) -> None:
    slide(play.state, play.caster, play.target, "pull", play.card.tiles, play.casting.impact)


def _push_around(play: Play) -> None:
    for enemy in play.state.enemies_beside(play.caster.tile, play.caster.side):
        slide(play.state, play.caster, enemy, "push", play.card.tiles, play.casting.impact)


def _dash(play: Play) -> None:
    relocate(play.state, play.caster, play.tile, "dash")


def _close_in(play: Play) -> None:
    tile = landing(play.state, play.caster, play.target)
    if tile and tile != play.caster.tile:
        relocate(play.state, play.caster, tile, "dash")


def _swap(play: Play) -> None:
    origin = play.caster.tile
    relocate(play.state, play.caster, play.target.tile, "swap")
    relocate(play.state, play.target, origin, "swap", play.target.facing)


def _heal_target(play: Play) -> None:
    heal(play.state, play.target, play.card.heal, "card")


def _heal_caster(play: Play) -> None:
    heal(play.state, play.caster, play.card.heal, "card")


def _heal_allies(play: Play) -> None:
    for ally in play.state.allies(play.caster):
        heal(play.state, ally, play.card.heal, "card")


class CardKind(NamedTuple):
    aim: Aim
    effects: list[Callable[[Play], None]]


KINDS: dict[Kind, CardKind] = {
    "dmg": CardKind(Aim.ENEMY, [_main_hit]),
    "dmg-adj": CardKind(Aim.ENEMY, [_main_hit, _splash]),
    "dmg-self-heal": CardKind(Aim.ENEMY, [_main_hit, _heal_caster]),
    "dmg-push": CardKind(Aim.ENEMY, [_main_hit, _push]),
    "dmg-pull": CardKind(Aim.ENEMY, [_main_hit, _pull]),
    "push": CardKind(Aim.ENEMY, [_push]),
    "pull": CardKind(Aim.ENEMY, [_pull]),
    "push-adj": CardKind(Aim.AROUND, [_push_around]),
    "dash": CardKind(Aim.TILE, [_dash]),
    "dash-attack": CardKind(Aim.DASH_ENEMY, [_close_in, _attack, _push]),
    "swap": CardKind(Aim.OTHER_ALLY, [_swap]),
    "heal": CardKind(Aim.ALLY, [_heal_target]),
    "heal-all": CardKind(Aim.NOTHING, [_heal_allies]),
}


def casting(state: State, caster: Unit, card: Card) -> Casting:
    reach = caster.hero.range if KINDS[card.kind].aim is Aim.ENEMY else card.reach
    return state.announce(Casting(caster, card, reach, card.splash, card.impact))


def owner(state: State, caster: Unit, card: HeroCard) -> Unit | None:
    """The living ally whose suite holds the card."""
    return next((ally for ally in state.allies(caster) if ally.name == card.hero), None)
