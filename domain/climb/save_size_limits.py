"""Size limits on the saves that a server accepts. Past them, a monster turn could take many seconds."""

from tactics.domain.climb.run import Run

_UNITS = 64
_ON_THE_GROUND = 100
_MONSTER_MOVE = 12
_SKILLS = 12
_ITEMS = 2000


def exceeded_save_limit(run: Run) -> str | None:
    """Describes the first limit that a loaded run exceeds."""
    battle, width = run.battle, run.tower.size.most
    units = [*battle.everyone.values(), *run.roster.values()]
    moves = [unit.move for unit in units if unit.role not in ("hero", "clone")]
    on_the_ground = len(battle.fields) + len(battle.traps) + len(battle.kegs)
    for what, found, most in (
        ("tiles", len(battle.board.tiles), width * width),
        ("units", len(battle.units), _UNITS),
        ("fields, traps and kegs", on_the_ground, _ON_THE_GROUND),
        ("move for a monster or summon", max(moves, default=0), _MONSTER_MOVE),
        ("skills on a bar", max(len(unit.skills) for unit in units), _SKILLS),
        ("items in bags", sum(len(side.bag) for side in battle.sides), _ITEMS),
    ):
        if found > most:
            return f"{found:,} {what}, where the limit is {most:,}"
    return None
