"""A Versus view, drawn for a terminal."""

from tactics.domain.canonical_json import Json
from tactics.projections.battle.drawing import COLOURS, draw_battle
from tactics.projections.story import Picture, Span

_CHOOSING = "The question `picker` describes the classes, and the legal actions are sample teams."


def draw(view: Json) -> Picture:
    position = view["position"]
    if position["battle"]:
        return draw_battle(position["battle"], position["biome"] or "Versus")
    lines = [[Span("Choosing teams", "bold")]]
    for (side, team), colour in zip(sorted(position["teams"].items()), COLOURS, strict=True):
        chosen = ", ".join(f"{each['hero']} ({each['ascension']})" for each in team or [])
        waiting = side in view["to_act"] or view["absent"] or view["result"]
        unseen = "no team yet" if waiting else "chosen, and hidden until the battle starts"
        lines.append([Span(f"{side}: ", colour), Span(chosen or unseen)])
    return lines if view["result"] else [*lines, [Span(_CHOOSING, "dim")]]
