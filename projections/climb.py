"""The climb in words and as a drawing: the run around the battle."""

from tactics.domain.battle.tables.gear import Item
from tactics.domain.canonical import Json
from tactics.domain.climb.position import Position, RunModel, Summary
from tactics.domain.game import AnyGame
from tactics.projections.battle import picture, story
from tactics.projections.story import Picture, Span

_FACTS = {
    "floor_shown": "Floor {floor}: {biome}, with monsters of level {level}.",
    "reinforced": "{name} {unit} joins the monsters.",
    "earned": "That pays {gold} gold.",
    "found": "Found: {item} ({rarity}).",
    "chest_opened": "A {chest} chest is opened.",
    "battle_won": "The battle is won.",
    "battle_lost": "The battle is lost.",
    "gift": "The tower gives a gift: {item}.",
    "shop_opened": "The shop is open.",
    "bought": "Bought {item} for {gold} gold.",
    "sold": "Sold {item} for {gold} gold.",
    "combined": "Two of {item} become {into} ({rarity}).",
}


def tell(fact: Json, view: Json) -> str | None:
    if fact["fact"] == "team_picked":
        return f"The team is {', '.join(fact['team'])}."
    if fact["fact"] in _FACTS:
        return _FACTS[fact["fact"]].format_map(fact)
    return story.tell(fact, view)


def draw(view: Json, game: AnyGame | None) -> Picture:
    position = Position.model_validate(view["position"])
    if not position.battle:
        return []
    run, chests = (
        position.run,
        [f"{chest.kind} at ({chest.tile[0]},{chest.tile[1]})" for chest in position.chests],
    )
    title = f"Floor {run.floor}, {run.floors[str(run.floor)].biome}" if run else "A practice fight"
    standing = [Span(f"{position.gold} gold." + (f" Highest floor: {run.highest}." if run else ""))]
    if run and run.summary:
        return [*_summary(run.summary), standing, [Span("Next: continue, or travel.", "dim")]]
    if run and run.shop:
        return [*_shop(run, position.battle.sides[0].bag or []), standing]
    lines = picture.draw_battle(view["position"]["battle"], title)
    if chests:
        lines.append([Span(f"Chests: {', '.join(chests)}.")])
    if position.battle.throne:
        lines.append([Span("A hero that reaches the throne ♛ wins the floor.")])
    if run and position.phase == "prepare":
        lines.append(
            [Span("On the bench: " + ", ".join(f"{hero.name} (Lv {hero.level})" for hero in run.bench) + ".")]
        )
        lines.append([Span("Next: choose_team, place, equip or bring; then start.", "dim")])
    return [*lines, standing]


def _summary(summary: Summary) -> Picture:
    lines = [[Span(f"Floor {summary.floor} was {summary.result} in {summary.turns} turns.", "bold")]]
    found = ", ".join(filter(None, [*summary.items, summary.gift])) or "no items"
    lines.append([Span(f"It brought {summary.gold} gold and {found}.")])
    for hero in summary.heroes:
        level = f"{hero.level_before} to {hero.level}" if hero.level > hero.level_before else hero.level
        lines.append([Span(f"  {hero.hero:<14} +{hero.xp} XP, level {level}{', at the cap' * hero.at_cap}")])
    return lines


def _shop(run: RunModel, bag: list[Item]) -> Picture:
    assert run.shop
    lines = [[Span(f"The shop before floor {run.floor}", "bold")]]
    stock = run.floors[str(run.floor)].stock or []
    for heading, items, prices in ("To buy", stock, run.shop.prices), ("To sell", bag, run.shop.pays):
        lines.append([Span(heading)])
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
