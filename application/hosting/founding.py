"""Opening a hosted match."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tactics.domain.canonical import Json
from tactics.domain.errors import one_of
from tactics.domain.events import Hosting
from tactics.domain.models import parse
from tactics.games import GAMES
from tactics.hosting.hosted import Hosted
from tactics.hosting.names import check_name
from tactics.hosting.passes import salted
from tactics.opening import named_bots, open_hosted, open_hosted_save
from tactics.saves import Save


class Founded(NamedTuple):
    """Nothing of it is stored yet."""

    hosted: Hosted
    invites: dict[str, str]


class Wish(NamedTuple):
    game: str
    options: Json = {}  # noqa: RUF012
    bots: Mapping[str, str] = {}
    watchers: bool = False
    scenario: str | None = None
    names: Mapping[str, str] = {}
    label: str | None = None
    local: bool = False


def found(wish: Wish, edits: Callable[[str], list[Json]], now: int) -> Founded:
    """`edits` gives how a game's data differs here from the released data."""
    game = one_of("game", wish.game, GAMES)
    kit, bots = GAMES[game](), named_bots(game, wish.bots)
    fixed = {one_of("seat", seat, kit.rules.seats): salted(name) for seat, name in wish.names.items()}
    taken = [bot for seat, bot in bots.items() if seat not in fixed]
    for player in fixed.values():
        check_name(player.name, taken)
        taken.append(player.name)
    names = {seat: player.digest() for seat, player in fixed.items()}
    terms = {"watchers": wish.watchers, "label": wish.label, "names": names, "local": wish.local}
    hosting = parse(Hosting, terms, "The match")
    options = (kit.for_bots if len(bots) == len(kit.rules.seats) else {}) | wish.options
    match = open_hosted(game, edits(game), options, wish.scenario, hosting, len(kit.rules.seats) - len(bots))
    return Founded(*Hosted.open(match, now, bots, fixed))


def found_on_save(save: Save, now: int, *, local: bool) -> Founded:
    match = open_hosted_save(save, Hosting(watchers=False, label=None, names={}, local=local))
    return Founded(*Hosted.open(match, now, {}, {}))
