"""A battle's view, drawn for a terminal."""

from collections.abc import Collection, Iterator

from tactics.domain.battle.grid import Tile, is_inside, written
from tactics.domain.battle.interface.position_model import BattlePosition, UnitModel
from tactics.domain.battle.tables.field_types import ONCE
from tactics.domain.canonical_json import Json
from tactics.projections.story import Picture, Span

_GROUND = {
    "g": Span("·", "green"),
    "b": Span("=", "yellow"),
    "r": Span(":", "yellow"),
    "f": Span("♣", "green"),
    "h": Span("∩", "yellow"),
    "t": Span("□", "white"),
    "T": Span("♛", "magenta"),
    "w": Span("~", "blue"),
    "m": Span("▲", "white"),
}
COLOURS = ("cyan", "red")
_LEGEND = "· plains  : road  = bridge  ♣ forest  ∩ hill  □ fort  ♛ throne  ~ water  ▲ mountain"


def draw_battle(given: Json, title: str, chests: Collection[Tile] = ()) -> Picture:
    battle = BattlePosition.model_validate(given)
    colours = {side.name: colour for side, colour in zip(battle.sides, COLOURS, strict=True)}
    units = [battle.units[str(number)] for number in battle.order]
    marks = "* field  x trap  ! keg  " + "$ chest  " * bool(chests) + "░ fog  " * bool(battle.seen)
    standing = {unit.tile: Span(f"{unit.side[0]}{unit.id}", f"bold {colours[unit.side]}") for unit in units}
    lines = [[Span(f"{title}, turn {battle.turn}", "bold")], *_map(battle, standing, chests)]
    lines += [[Span(_LEGEND, "dim")], [Span(f"{marks}A tile is [x, y]: across, then down.", "dim")]]
    for unit in sorted(units, key=lambda unit: unit.side != battle.sides[0].name):
        lines += [_unit(unit, colours[unit.side]), *_bar(unit, battle)]
    for side in battle.sides:
        if bag := ", ".join(f"{n} {item.name}" for n, item in enumerate(side.bag or [])):
            lines.append([Span(f"Bag of {side.name}: {bag}")])
    for each in battle.choices[:1]:
        lines.append([Span(f"To decide for unit {each.unit}: {each.skill or each.kind}.", "bold")])
    return lines


def _map(
    battle: BattlePosition, standing: dict[Tile, Span], chests: Collection[Tile]
) -> Iterator[list[Span]]:
    marks = dict.fromkeys(chests, "$") | {trap.tile: "x" for trap in battle.traps}
    marks |= {keg.tile: "!" for keg in battle.kegs}
    yield [Span("  " + "".join(f"{x:>3}" for x in range(len(battle.map[0]))), "dim")]
    for y, row in enumerate(battle.map):
        line = [Span(f"{y:>2}", "dim")]
        for x, letter in enumerate(row):
            glyph, style = _GROUND[letter]
            covered = any(is_inside((x, y), each.tile, each.radius, each.square) for each in battle.fields)
            mark = marks.get((x, y), "*" if covered else " ")
            if unit := standing.get((x, y)):
                line.append(Span(unit.text.rjust(3)[-3:], unit.style))
            elif battle.seen and battle.seen[y][x] != "#":
                line.append(Span(f"░{mark.replace(' ', '░')}{glyph.replace('·', '░')}", "dim"))
            else:
                line += [Span(f" {mark}", "bold magenta"), Span(glyph, style)]
        yield line


def _unit(unit: UnitModel, colour: str) -> list[Span]:
    summon = "" if unit.role in ("hero", "monster") else f" {unit.role}"
    name = f"{unit.name} ({unit.ascension})" if unit.ascension else unit.name + summon
    health = f"{unit.hp}/{unit.max_hp}" + (f"+{unit.shield}" if unit.shield else "")
    notes = [f"{status.replace('_', ' ')} {each.count}" for status, each in sorted(unit.statuses.items())]
    notes += [word for word in ("enraged", "defending", "moved", "finished") if getattr(unit, word)]
    return [
        Span(f"{unit.id:>3} {name:<30}", colour),
        Span(f"Lv {unit.level:<3} {written(unit.tile):<8} {health:<12} {', '.join(notes)}".rstrip()),
    ]


def _bar(unit: UnitModel, battle: BattlePosition) -> Iterator[list[Span]]:
    """The skills of a unit that waits for orders, each with the turns until it is ready."""
    if unit.side == battle.go and unit.role in ("hero", "pet") and not unit.finished:
        waits = {name: unit.cooldowns.get(name, 0) for name in (*unit.skills, unit.ultimate) if name}
        skills = [
            name + (" (spent)" if wait >= ONCE else f" (in {wait})" if wait else "")
            for name, wait in waits.items()
        ]
        yield from [[Span(f"      {', '.join(skills)}", "dim")]] * bool(skills)
