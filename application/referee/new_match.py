"""Opening a match, local or online, from what was asked for."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, TypeVar, cast

from tactics.application.bots.registry import bot_playing_as
from tactics.application.bots.seated import GivenBot, SeatedBots, logged_name
from tactics.application.bots.turns import play_bots
from tactics.application.content.game import Bot
from tactics.application.content.registry import GAMES
from tactics.application.content.saves import Save
from tactics.application.content.scenarios import Scenario, read_bundled_scenario, read_scenario
from tactics.application.content.tables import read_edits
from tactics.application.installation.files import StrPath
from tactics.application.matches.blocking_runtime import Runtime, run_blocking
from tactics.application.matches.live import LiveMatch
from tactics.application.matches.service import Command, MatchService
from tactics.application.online.joining import invite
from tactics.application.online.names import check_name
from tactics.application.online.tokens import player_with_salt
from tactics.application.referee.first_event import Start, draw, open_unjoined, start_of, start_of_save
from tactics.application.storage.memory import MemoryStore
from tactics.application.storage.store import Store
from tactics.domain.aggregate import DomainEvent
from tactics.domain.base_model import parse
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, one_of
from tactics.domain.events import CUSTOM_BOT, Hosting, Player
from tactics.domain.match import Match
from tactics.projections.logs import SeatLogWriter

T = TypeVar("T")


class MatchRequest(TypedDict, total=False):
    """The keyword arguments of `tactics.new` and `Referee.new`."""

    seed: int | None
    """Makes the dice repeatable, and so guessable: for local play only."""
    options: Mapping[str, Any] | None
    """The game's options, and `clock`, `setup_clock` and `increment`: seconds, or "off"."""
    scenario: StrPath | Json | None
    """A scenario file, a practice fight's name, or the table that one would hold."""
    data: StrPath | None
    """A folder of edited game data."""
    names: Mapping[str, str] | None
    """Players' names by seat."""
    bots: Mapping[str, GivenBot] | None
    """By seat, a bot's name, function or class. It answers within the action that gives it the go."""


class OnlineMatchRequest(NamedTuple):
    game: str
    options: Mapping[str, Any] = {}
    bots: Mapping[str, str] = {}
    watchers: bool = False
    scenario: str | None = None
    """A practice fight's name, and never a file."""
    names: Mapping[str, str] = {}
    label: str | None = None
    local: bool = False
    """Whether it is for `tactics play`."""
    id: str | None = None
    """A random one that was drawn beforehand."""


class Opening(NamedTuple):
    """A match of which nothing is stored yet."""

    match: Match
    seat: Command[dict[str, str]]
    """Seats the players, and gives invites for those who must join by themselves."""
    scenario: Scenario | None = None
    bots: SeatedBots | None = None

    async def create(self, service: MatchService, also: Sequence[DomainEvent] = ()) -> dict[str, str]:
        opened_at = (await service.runtime.time()).now if service.is_online else None
        service.bots = self.bots or service.bots
        return await service.create(LiveMatch(self.match, opened_at), self.seat, also)

    def create_in(self, store: Store, also: Sequence[Any] = ()) -> tuple[MatchService, dict[str, str]]:
        """Blocks until it is stored, in one transaction with the events `also`."""
        service = MatchService(self.match.id, Runtime(store), is_online=self.match.opened.hosting is not None)
        return service, run_blocking(self.create(service, also))

    def create_in_memory(self) -> MatchService:
        return self.create_in(cast("Store", MemoryStore()))[0]  # a local match needs no more of one


def local_match(game: str, request: MatchRequest, *, stored: bool, stand_in: Bot | None = None) -> Opening:
    """`stand_in` plays in the place of the bots that are named."""
    start, scenario = local_start(game, request)
    return _local(start, request, stored, stand_in)._replace(scenario=scenario)


def local_start(game: str, request: MatchRequest) -> tuple[Start, Scenario | None]:
    """Also tells a caller the seats, which may depend on the options."""
    for stranger in request.keys() - MatchRequest.__annotations__.keys():
        raise TypeError(f"new() got an unexpected keyword argument {stranger!r}")
    game = one_of("game", game, GAMES)
    data, source = request.get("data"), request.get("scenario")
    edits = read_edits(game, Path(data)) if data is not None else []
    scenario = (
        None if source is None else read_scenario(game, source if isinstance(source, dict) else Path(source))
    )
    edits += scenario.edits if scenario else []
    bots = len(_mapping(request.get("bots"), "bots"))
    return start_of(game, edits, request.get("options") or {}, scenario, bots=bots), scenario


def local_save(save: Save, seed: int | None, options: Mapping[str, Any] | None, *, stored: bool) -> Opening:
    return _local(start_of_save(save, options or {}), MatchRequest(seed=seed), stored)


def online_match(request: OnlineMatchRequest, edits: Callable[[str], list[Json]]) -> Opening:
    """`edits` gives how a game's data differs here from the released data."""
    game = one_of("game", request.game, GAMES)
    scenario = None if request.scenario is None else read_bundled_scenario(game, request.scenario)
    start = start_of(
        game, edits(game), request.options, scenario, bots=len(request.bots), is_hosted=not request.local
    )
    seats, bots = start.seats, _bots(start, request.bots)
    fixed = {one_of("seat", seat, seats): player_with_salt(name) for seat, name in request.names.items()}
    taken = [bot for seat, bot in bots.items() if seat not in fixed]
    for player in fixed.values():
        check_name(player.name, taken)
        taken.append(player.name)
    names = {seat: player.digest() for seat, player in fixed.items()}
    terms = {"watchers": request.watchers, "label": request.label, "names": names, "local": request.local}
    hosting = parse(Hosting, terms, "The match")
    return _online(start, hosting, bots, fixed, request.id)


def online_save(save: Save, *, local: bool) -> Opening:
    return _online(
        start_of_save(save, {}), Hosting(watchers=False, label=None, names={}, local=local), {}, {}
    )


def season_match(
    start: Start, hosting: Hosting, match_id: str, secret: str, seats: Mapping[str, tuple[Player | None, str]]
) -> Opening:
    """`seats` has each seat's player, or None if the name was erased, and its invite."""

    def invite_all(live: LiveMatch) -> dict[str, str]:
        _begin_seat_logs(live)
        return {seat: invite(live, seat, *invited) for seat, invited in seats.items()}

    return Opening(open_unjoined(start, match_id=match_id, hosting=hosting, secret=secret), invite_all)


def by_seat(given: Mapping[str, T] | None, seats: Sequence[str], what: str) -> dict[str, T]:
    """With each seat in its proper letter case."""
    return {one_of("seat", seat, seats): each for seat, each in _mapping(given, what).items()}


def _mapping(given: Mapping[str, T] | None, what: str) -> Mapping[str, T]:
    if given and not isinstance(given, Mapping):
        raise BadInput(f"{what}: expected a dictionary whose keys are seats, found a {type(given).__name__}.")
    return given or {}


def _local(start: Start, request: MatchRequest, stored: bool, stand_in: Bot | None = None) -> Opening:
    seats, seed = start.seats, request.get("seed")
    names = by_seat(request.get("names"), seats, "names")
    given = by_seat(request.get("bots"), seats, "bots")
    bots = {seat: logged_name(start.game, bot) for seat, bot in given.items()}

    def seat_all(live: LiveMatch) -> dict[str, str]:
        for seat in seats:
            named = {"name": names.get(seat, bots.get(seat, seat)), "salt": draw(seed, "salt", seat)[:32]}
            player = parse(Player, named, f"Seat {seat}")
            live.match.join(seat, player, draw(seed, "nonce", seat)[:32], bots.get(seat))
        for _ in play_bots(live.match, live.bots):
            pass
        return {}

    # Users' bots share one name in a log, so their players' names tell such matches apart.
    who = {seat: names.get(seat, bot) if bot == CUSTOM_BOT else bot for seat, bot in bots.items()}
    match_id = None if stored else draw(seed, "match", start.game, start.setup, start.edits, who)[:32]
    return Opening(
        open_unjoined(start, match_id=match_id, seed=seed), seat_all, bots=SeatedBots(given, stand_in)
    )


def _online(
    start: Start,
    hosting: Hosting,
    bots: Mapping[str, str],
    fixed: Mapping[str, Player],
    match_id: str | None = None,
) -> Opening:
    def seat_bots(live: LiveMatch) -> dict[str, str]:
        match = live.match
        _begin_seat_logs(live)
        for seat, bot in bots.items():
            match.join(seat, fixed.get(seat) or player_with_salt(bot), "", bot)
            live.tell_latest()
        return {seat: invite(live, seat, fixed.get(seat)) for seat in match.absent}

    return Opening(open_unjoined(start, hosting=hosting, match_id=match_id), seat_bots)


def _begin_seat_logs(live: LiveMatch) -> None:
    live.write_seat_logs(map(SeatLogWriter, live.match.game.seats))
    live.tell_latest()


def _bots(start: Start, bots: Mapping[str, str]) -> dict[str, str]:
    return {one_of("seat", seat, start.seats): bot_playing_as(start.game, bot) for seat, bot in bots.items()}
