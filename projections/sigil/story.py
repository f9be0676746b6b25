"""Sigil's facts and cards as sentences."""

from tactics.domain.canonical_json import Json
from tactics.domain.sigil.board import written
from tactics.domain.sigil.options import Options
from tactics.domain.sigil.tables import Card, HeroCard
from tactics.projections.story import Narrator

_FACTS = {
    "picked": "Side {side} picks the {hero}.",
    "deployed": "{unit} starts on {to}.",
    "shuffled": "Side {side} shuffles a deck of {cards}.",
    "round_began": "Round {round} begins, and side {side} opens it.",
    "activated": "{unit} takes its turn.",
    "undid": "{unit} goes back to {to}.",
    "primed": "{unit} is primed.",
    "attacked": "{unit} attacks {target} from the {arc}.",
    "died": "{unit} dies.",
    "resisted": "{unit} stands firm against the {how}.",
    "blocked": "The {how} on {unit} is blocked.",
    "assisted": "{unit} assists: {assist} {amount}.",
    "stopped": "{unit} steps no further.",
    "turn_ended": "{unit} ends its turn.",
}
_ENDINGS = {
    "last_standing": "{outcome} with no enemy left standing.",
    "round_limit": "{outcome} at the round limit.",
}
_MOVES = {
    "move": "moves",
    "step": "steps",
    "dash": "dashes",
    "swap": "swaps",
    "push": "is pushed",
    "pull": "is pulled",
}
_KINDS = {
    "dmg": "{hit}",
    "dmg-adj": "{hit}, splash {splash}",
    "dmg-self-heal": "{hit}, caster heals {heal}",
    "dmg-push": "{hit}, push {slide}",
    "dmg-pull": "{hit}, pull {slide}",
    "push": "push {slide}",
    "pull": "pull {slide}",
    "push-adj": "push adjacent enemies {slide}",
    "dash": "dash up to {reach}",
    "dash-attack": "dash up to {reach} and attack +{bonus}",
    "swap": "swap with an ally",
    "heal": "heal an ally {heal}",
    "heal-all": "heal all allies {heal}",
}


def describe_fact(fact: Json, view: Json) -> str | None:
    units = view["position"]["units"]
    words = fact | {
        key: f"{units[fact[key]]['hero']} {fact[key]}" for key in ("unit", "target") if fact.get(key)
    }
    if fact.get("to"):
        words["to"] = written(fact["to"])
    match fact["fact"]:
        case "drew":  # a draw follows every turn, so it is news only to the side that sees the card
            return f"Side {fact['side']} draws {fact['card']}." if "card" in fact else None
        case "moved":
            return f"{words['unit']} {_MOVES[fact['how']]} to {words['to']}."
        case "cast":
            aim = words["target"] or words["to"]
            return f"{words['unit']} casts {fact['card']}{f' on {aim}' if aim else ''}."
        case "damaged":
            kind = f" {fact['cause']}" if fact["cause"] in ("splash", "impact") else ""
            return f"{words['unit']} takes {fact['amount']}{kind} damage ({fact['hp']} HP left)."
        case "healed":
            source = "" if fact["cause"] in ("card", "assist") else f" by {fact['cause']}"
            return f"{words['unit']} heals {fact['amount']}{source} ({fact['hp']} HP)."
    return _FACTS[fact["fact"]].format_map(words)


def describe(card: Card, options: Options) -> str:
    hit = f"{card.damage} damage" if options.card_damage == "flat" else f"attack +{card.bonus}"
    slide = f"{card.tiles}" + (f" (impact {card.impact})" if card.impact else "")
    text = _KINDS[card.kind].format(hit=hit, slide=slide, **card.model_dump())
    if card.kind == "dash-attack" and card.tiles:
        text += f", push {slide}"
    if isinstance(card, HeroCard):
        text += f"; {card.hero} assists: {card.assist.kind} {card.assist.amount}"
    return text


NARRATOR = Narrator(describe_fact, _ENDINGS)
