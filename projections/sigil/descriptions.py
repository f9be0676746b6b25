"""The heroes, cards and rules in plain words, made from their numbers so that the two can't disagree."""

from decimal import Decimal

from tactics.domain.canonical_json import Json
from tactics.domain.sigil.options import Options
from tactics.domain.sigil.tables import Assist, Card, Hero, HeroCard, Kind, Passive, Tables

_KINDS: dict[Kind, str] = {
    "dmg": "{hit}.",
    "dmg-adj": "{hit}. Enemies beside it take {splash}.",
    "dmg-self-heal": "{hit}. The caster heals {heal}.",
    "dmg-push": "{hit} and push it {slide}.",
    "dmg-pull": "{hit} and pull it {slide}.",
    "push": "Push an enemy {slide}.",
    "pull": "Pull an enemy {slide}.",
    "push-adj": "Push every adjacent enemy {slide}.",
    "dash": "Jump up to {reach}, over anyone.",
    "dash-attack": "Jump to an enemy within {reach} and attack for +{bonus}.",
    "swap": "Trade places with any ally.",
    "heal": "Heal the caster or any ally by {heal}.",
    "heal-all": "Heal the whole team by {heal}.",
}
_ASSISTS = {
    "step": "may step {tiles}",
    "heal": "heals {amount}",
    "strike": "deals {amount} to an adjacent enemy",
    "drain": "drains {amount} from an adjacent enemy",
}
_PASSIVES: dict[Passive, str] = {
    "Anchor": "Can't be pushed or pulled, and nor can adjacent allies.",
    "Bloodthirst": "Heals {amount} with each attack, card hit or strike of its own.",
    "Death Touch": "Adjacent enemies take {amount} more from all damage.",
    "Guardian": "After the team's healing cards, its most wounded hero heals {amount}.",
    "Pathfinder": "The team's jumps to a free tile go {tiles} further.",
    "Resonance": "The team's splashes deal {amount} more. So does a blocked push of all adjacent enemies.",
    "Shadow Step": "Any change of tile primes the next attack to count as from the rear.",
    "Soul Drain": "Heals {amount} whenever an enemy dies.",
    "Spotter": "The team's cards that hit, push or pull one enemy reach {tiles} further.",
    "Steadfast": "Can't be pushed or pulled.",
    "Symbiosis": "Heals {amount} after each of the team's healing cards.",
}


def compendium(tables: Tables, options: Options, roster: list[str]) -> Json:
    rules = tables.rules
    return {
        "cards": {name: _card(card, options) for name, card in sorted(tables.every_card.items())},
        "heroes": {name: _hero(hero) for name, hero in sorted(tables.heroes.items())},
        "suites": {name: tables.cards_of([name], options.suite) for name in sorted(tables.heroes)},
        "draft": {"roster": roster, "order": list(rules.draft), "places": dict(rules.places)},
        "high_ground_bonus": rules.high_ground_bonus,
        "how_to_play": _how_to_play(tables, options),
    }


def describe_card(card: Card, options: Options) -> str:
    """In one line, with its assist."""
    assist = f" Assist: {_assist(card.hero, card.assist)}" if isinstance(card, HeroCard) else ""
    return _effect(card, options) + assist


def _card(card: Card, options: Options) -> Json:
    entry = card.model_dump(exclude_unset=True) | {"text": _effect(card, options)}
    if isinstance(card, HeroCard):
        return entry | {"cost": "action", "assist_text": _assist(card.hero, card.assist)}
    return entry | {"cost": options.sigil_cost}


def _effect(card: Card, options: Options) -> str:
    flat = options.card_damage == "flat"
    hit = f"Deal {card.damage} to an enemy" if flat else f"Attack an enemy for +{card.bonus}"
    slide = _tiles(card.tiles) + (f" ({card.impact} damage if blocked)" if card.impact else "")
    text = _KINDS[card.kind].format(
        hit=hit, slide=slide, reach=_tiles(card.reach), splash=card.splash, heal=card.heal, bonus=card.bonus
    )
    return f"{text} Push it {slide}." if card.kind == "dash-attack" and card.tiles else text


def _assist(owner: str, assist: Assist) -> str:
    return f"{owner} {_ASSISTS[assist.kind].format(amount=assist.amount, tiles=_tiles(assist.amount))}."


def _hero(hero: Hero) -> Json:
    template = _PASSIVES[hero.passive] if hero.passive else "No passive."
    text = template.format(amount=hero.amount, tiles=_tiles(hero.amount))
    if arcs := hero.arcs:
        text += f" Deals {_times(arcs.side)} from the side and {_times(arcs.rear)} from the rear."
    return hero.model_dump(exclude={"amount", "arcs"}) | {"role": hero.role, "text": text}


def _how_to_play(tables: Tables, options: Options) -> list[Json]:
    rules, arcs = tables.rules, tables.rules.arcs
    sigils = "are free" if options.sigil_cost == "free" else "take the whole turn"
    drawers = "both sides draw" if options.draw == "both" else "the side that took it draws"
    orphans = "lose their assist" if options.dead_owner == "no_assist" else "can't be cast"
    topics = {
        "Winning": f"Defeat every enemy. After round {options.round_limit}, the side with more survivors "
        "wins, or else the one with more HP.",
        "Turns": "The sides take turns with one hero at a time, and each hero gets one turn a round. It may "
        f"move once and act once, in either order. Undos of a move: {rules.undos} a turn.",
        "Attacks": "An attack is an action. It deals ATK to an enemy within Range, counted without "
        f"diagonals: {_times(arcs.front)} from the front, {_times(arcs.side)} from the side and "
        f"{_times(arcs.rear)} from the rear. Heroes face the way they last moved or attacked. "
        f"High ground adds {rules.high_ground_bonus} to ATK.",
        "Cards": "The active hero can cast any card in the hand, from its own tile and with its own Range. "
        f"A hero card takes the action, and sigils {sigils}. After every turn, {drawers} a card.",
        "Assists": "A hero card's owner assists whoever casts it, at no cost. "
        f"A dead hero's cards {orphans}.",
    }
    return [{"topic": topic, "text": text} for topic, text in topics.items()]


def _tiles(count: int) -> str:
    return f"{count} tile{'s' * (count != 1)}"


def _times(factor: Decimal) -> str:
    return f"\N{MULTIPLICATION SIGN}{factor.normalize():f}"
