"""Sigil's AI. It looks no further than the turn at hand, and weighs each card against a plain turn."""

from decimal import Decimal
from typing import NamedTuple

from tactics.domain.sigil.actions import Cast
from tactics.domain.sigil.board import Tile, arc, beyond, distance
from tactics.domain.sigil.cards import owner
from tactics.domain.sigil.combat import multiplied
from tactics.domain.sigil.legal_actions import legal_casts
from tactics.domain.sigil.movement import Slide, is_immune, slide_way
from tactics.domain.sigil.state import State, Turn, Unit
from tactics.domain.sigil.tables import Card, HeroCard
from tactics.game import Json, Pcg32, random_action
from tactics.games.sigil.game import Sigil

_NOTHING = Decimal(0)


class Choice(NamedTuple):
    score: Decimal
    action: Json


def greedy(game: Sigil, view: Json, dice: Pcg32) -> Json:
    # Ties go to the first in a list, and the lists are in slot order, draw order and compass order.
    if not view["position"]["round"]:
        return random_action(game, view, dice)
    state = game.state_from_view(view["position"])
    if not (turn := state.turn):
        return {"do": "activate", "unit": max(state.waiting(state.go), key=lambda unit: unit.hero.init).id}
    if turn.stepper:
        tile = _closer(state, turn.stepper, state.empty_beside(turn.stepper.tile))
        return {"do": "step", "to": list(tile)} if tile else {"do": "stop"}
    if turn.action_spent:
        return {"do": "end_turn"}
    scorer = ActionScorer(state, turn)
    if turn.move_spent:
        return (scorer.attack() or Choice(_NOTHING, {"do": "end_turn"})).action
    cards = [choice for card in state.sides[state.go].hand if (choice := scorer.cast(card))]
    return max([scorer.attack() or scorer.walk(), *cards], key=lambda choice: choice.score).action


def _nearest_enemy(state: State, unit: Unit) -> Tile:
    return min((enemy.tile for enemy in state.enemies(unit)), key=lambda tile: distance(tile, unit.tile))


def _closer(state: State, unit: Unit, tiles: list[Tile]) -> Tile | None:
    """Of `tiles`, the closest to the nearest enemy, if that beats staying put."""
    goal = _nearest_enemy(state, unit)
    best = min([unit.tile, *tiles], key=lambda tile: distance(tile, goal))
    return None if best == unit.tile else best


class ActionScorer:
    """Scores what the active unit could do."""

    def __init__(self, state: State, turn: Turn) -> None:
        self.state = state
        self.turn = turn
        self.unit = turn.unit
        self.weights = state.tables.ai

    def attack(self) -> Choice | None:
        state, unit, weights = self.state, self.unit, self.weights
        estimates = {
            enemy: multiplied(state, unit, unit.hero.atk, arc(enemy.tile, enemy.facing, unit.tile))
            for enemy in state.enemies(unit)
            if distance(unit.tile, enemy.tile) <= unit.hero.range
        }
        if not estimates:
            return None
        score = max(
            damage + weights.attack + weights.lethal * (damage >= enemy.hp)
            for enemy, damage in estimates.items()
        )
        target = max(
            estimates, key=lambda enemy: (estimates[enemy] >= enemy.hp, estimates[enemy] + enemy.missing_hp)
        )
        return Choice(score, {"do": "attack", "target": target.id})

    def walk(self) -> Choice:
        tile = _closer(self.state, self.unit, self.state.walks(self.unit))
        return Choice(self.weights.walk, {"do": "move", "to": list(tile)} if tile else {"do": "end_turn"})

    def cast(self, name: str) -> Choice | None:
        card = self.state.tables.every_card[name]
        if not (casts := legal_casts(self.state, self.turn, name)):
            return None
        match card.kind:
            case "dmg" | "dmg-self-heal" | "dmg-push" | "dmg-pull":
                cast = min(casts, key=lambda cast: self._target(cast).hp)
            case "heal":
                cast = max(casts, key=lambda cast: self._target(cast).missing_hp)
            case _:
                cast = max(casts, key=lambda cast: self._score(card, cast))
        if not (score := self._score(card, cast)):
            return None
        if isinstance(card, HeroCard) and owner(self.state, self.unit, card):
            score += self.weights.assist
        return Choice(score, cast.written())

    def _target(self, cast: Cast) -> Unit:
        return self.state.units[cast.target or self.unit.id]

    def _score(self, card: Card, cast: Cast) -> Decimal:
        state, unit, weights, target = self.state, self.unit, self.weights, self._target(cast)
        how: Slide = "pull" if card.kind in ("pull", "dmg-pull") else "push"
        damage = card.damage if state.options.card_damage == "flat" else card.bonus
        hit = self._hit(damage, lethal=damage >= target.hp)
        match card.kind:
            case "dmg":
                return hit
            case "dmg-self-heal":
                return hit + weights.per_hp_drained * min(card.heal, unit.missing_hp)
            case "dmg-push" | "dmg-pull":
                return hit + weights.hit_and_slide + card.impact * self._is_pinned(target, how)
            case "dmg-adj":
                return hit + card.splash * len(state.enemies_beside(target.tile, unit.side))
            case "push" | "pull" if not is_immune(state, target):
                return weights.slide + card.impact * self._is_pinned(target, how)
            case "push-adj":
                beside = state.enemies_beside(unit.tile, unit.side)
                pushed = [enemy for enemy in beside if not is_immune(state, enemy)]
                pinned = sum(self._is_pinned(enemy, how) for enemy in pushed)
                return weights.per_enemy_pushed * len(pushed) + card.impact * pinned
            case "dash-attack":
                return self._hit(card.bonus, lethal=card.bonus + unit.hero.atk >= target.hp)
            case "dash" if cast.to:
                goal = _nearest_enemy(state, unit)
                gain = distance(unit.tile, goal) - distance(cast.to, goal)
                return Decimal(gain if gain >= weights.least_dash else 0)
            case "heal" if target.missing_hp:
                return weights.heal + min(card.heal, target.missing_hp)
            case "heal-all":
                return Decimal(sum(min(card.heal, ally.missing_hp) for ally in state.allies(unit)))
        return _NOTHING

    def _hit(self, damage: int, *, lethal: bool) -> Decimal:
        return self.weights.hit + self.weights.per_damage * damage + self.weights.lethal * lethal

    def _is_pinned(self, target: Unit, how: Slide) -> bool:
        first = beyond(target.tile, slide_way(self.unit, target, how))
        return not is_immune(self.state, target) and not self.state.is_empty(first)
