"""A view of the climb, drawn for a terminal: the battle, the summary or the shop."""

from collections.abc import Iterator

from tactics.domain.battle.grid import written
from tactics.domain.battle.interface.position_model import BattlePosition
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.gear import Item
from tactics.domain.canonical_json import Json
from tactics.domain.climb.position_model import Position, RunModel, Summary
from tactics.projections.battle import drawing
from tactics.projections.story import Picture, Span

_NEXT = {
    "prepare": "choose_team, place, equip or bring; then start",
    "battle": "move, use_skill, use_ability, defend or potion for each hero; then end_turn",
    "won": "continue, or travel",
    "lost": "continue, or travel",
    "shop": "buy, sell or combine; then continue",
}


def draw(view: Json, tables: Tables | None) -> Picture:
    position = Position.model_validate(view["position"])
    run, battle = position.run, position.battle
    if not battle:
        return []
    if run and run.summary:
        lines = _summary(run.summary)
    elif run and run.shop:
        lines = _shop(run, battle.sides[0].bag or [])
    else:
        title = f"Floor {run.floor}, {run.floors[str(run.floor)].biome}" if run else "A practice fight"
        lines = drawing.draw_battle(
            view["position"]["battle"], title, [each.tile for each in position.chests]
        )
        lines += [[Span(note)] for note in _notes(position, battle)]
    if run:
        lines.append([Span(f"{position.gold} gold. Highest floor: {run.highest}.")])
    if view["to_act"]:
        lines.append([Span(f"Next: {_next(position, battle, tables)}.", "dim")])
    return lines


def _notes(position: Position, battle: BattlePosition) -> Iterator[str]:
    """What the map and its list of units leave out."""
    for unit in (battle.units[str(number)] for number in battle.order):
        if unit.size != "normal":
            yield f"{unit.name} {unit.id} is {'the boss' if unit.size == 'boss' else 'an elite'}."
        if "spirit" in unit.marks:
            yield f"{unit.name} {unit.id} is a spirit, and bonds with the hero that defeats it."
    if position.chests:
        yield "Chests: " + ", ".join(f"{each.kind} at {written(each.tile)}" for each in position.chests) + "."
    if battle.throne:
        yield f"A hero that reaches the throne ♛ on {written(battle.throne)} wins the floor."
    if position.run and position.start_tiles:
        yield f"Heroes may start anywhere from row {min(y for _, y in position.start_tiles)} down."
        bench = ", ".join(f"{each.name} (Lv {each.level})" for each in position.run.bench)
        yield f"On the bench: {bench}."


def _next(position: Position, battle: BattlePosition, tables: Tables | None) -> str:
    if not battle.choices:
        return _NEXT[position.phase]
    choice = battle.choices[0]
    heroes = (*battle.units.values(), *(battle.sides[0].fallen or []))
    hero = next(unit for unit in heroes if unit.id == choice.unit)
    if not tables:
        return "decide"
    if choice.kind == "ascension":
        names = [each.name for each in tables.roster[hero.name].ascensions]
        return f"decide choice=NAME, naming one of {', '.join(names)}"
    if choice.skill and not tables.skills[choice.skill].ultimate:
        return f"decide choice=keep, or decide choice=replace drop=SKILL, one of {', '.join(hero.skills)}"
    return "decide choice=keep, or decide choice=replace"


def _summary(summary: Summary) -> Picture:
    turns = f"{summary.turns} turn{'s' * (summary.turns != 1)}"
    lines = [[Span(f"Floor {summary.floor} was {summary.result} in {turns}.", "bold")]]
    lines.append([Span(f"It brought {summary.gold} gold and {', '.join(summary.items) or 'no items'}.")])
    for hero in summary.heroes:
        level = f"{hero.level_before} to {hero.level}" if hero.level > hero.level_before else hero.level
        lines.append([Span(f"  {hero.hero:<14} +{hero.xp} XP, level {level}{', at the cap' * hero.at_cap}")])
    if summary.gift:
        lines.append([Span(f"The tower gives a gift: {summary.gift}.")])
    onward = (
        f"Floor {summary.new_highest} is open." if summary.new_highest else "This floor can be fought again."
    )
    return [*lines, [Span(onward)]]


def _shop(run: RunModel, bag: list[Item]) -> Picture:
    assert run.shop
    lines = [[Span(f"The shop before floor {run.floor}", "bold")]]
    stock = run.floors[str(run.floor)].stock or []
    for heading, items, prices in ("To buy", stock, run.shop.prices), ("To sell", bag, run.shop.pays):
        lines.append([Span(heading if items else f"{heading}: nothing")])
        for index, (item, gold) in enumerate(zip(items, prices, strict=True)):
            lines.append([Span(f"{index:>4} {item.name:<32}{gold:>5} gold  "), Span(_figures(item), "dim")])
    if run.shop.pairs:
        lines.append(
            [Span("To combine: " + ", ".join(f"{one} and {other}" for one, other in run.shop.pairs))]
        )
    return lines


def _figures(item: Item) -> str:
    numbers = {"atk": item.atk, "def": item.defense, "hp": item.hp, "move": item.move}
    kind = " ".join(filter(None, [item.rarity, item.weight, item.weapon or item.piece]))
    flat = [f"{name} +{value}" for name, value in numbers.items() if value]
    bonuses = [
        f"{name} {value}{'%' * (name not in ('move', 'cooldown'))}"
        for name, value in sorted(item.bonuses.items())
    ]
    return ", ".join([kind, *flat, *bonuses, *item.powers]).replace("_", " ")
