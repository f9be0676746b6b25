"""`tactics.imagine`: a playable match made from a seat's view."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

import orjson

from tactics.application.bots.seated import GivenBot, SeatedBots, logged_name
from tactics.application.bots.turns import play_bots
from tactics.application.bots.view_rules import imagined_id, rules_of_view
from tactics.application.content.registry import CLOCK_OPTIONS
from tactics.application.content.tables import GameCatalog, RulesKey
from tactics.application.installation.files import StrPath
from tactics.application.logs.reading import read_log
from tactics.application.matches.live import LiveMatch
from tactics.application.referee.first_event import draw
from tactics.application.referee.match_handle import Match
from tactics.application.referee.new_match import Opening, by_seat
from tactics.domain.base_model import parse
from tactics.domain.canonical_json import Json, checked_copy, first_difference, plain
from tactics.domain.dice import ALGORITHM
from tactics.domain.errors import BadInput, one_of
from tactics.domain.events import FORMAT, VIEW_FORMAT, Joined
from tactics.domain.game import WATCHER
from tactics.domain.imagining import Imagined, ImaginedMatch
from tactics.projections.json_patch import MAX_STEPS, patched

_TYPES = {"game": str, "match": str, "as": str, "options": dict}
_KEYS = {*_TYPES, "absent", "to_act", "result", "clock", "position"}


def imagine(
    view: Json,
    *,
    seed: int | None = None,
    log: Iterable[Json] | StrPath | None = None,
    data: StrPath | None = None,
    bots: Mapping[str, GivenBot] | None = None,
) -> Match:
    """A match in memory that agrees with all that a seat's view shows. The rest, and the dice, are sampled.

    `log` is that seat's log up to the view, as lines or a file, which may tell of more. `data` is the
    folder of edited data that the match is played with. A bot that is given to a match needs none.

        guess = tactics.imagine(match.view("a"), seed=1)
        guess.act("a", guess.actions("a")[0])
    """
    view = _checked_view(view)
    lines = None if log is None else _seat_lines(log, view)
    rules = rules_of_view(view, data)
    game = GameCatalog().game(rules)
    one_of("seat", view["as"], [*game.seats, WATCHER])
    given = by_seat(bots, game.seats, "bots")
    names = {seat: logged_name(rules.game, bot) for seat, bot in given.items()}
    opened = _first_event(view, lines, rules, seed, {seat: names.get(seat) for seat in game.seats})
    try:
        match = ImaginedMatch.open(opened, game)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise BadInput(f"That is not a view that {rules.game} can resume: {error!r}.") from error
    if (position := game.position(match.state, view["as"])) != view["position"]:
        where, _, _ = first_difference("position", view["position"], plain(position))
        raise BadInput(f"The rules give another {where} than the view. If the data was edited, pass `data`.")
    match.pending_events.append(opened)

    def let_bots_play(live: LiveMatch) -> dict[str, str]:
        for _ in play_bots(live.match, live.bots):
            pass
        return {}

    service = Opening(match, let_bots_play, bots=SeatedBots(given)).create_in_memory()
    service.is_signed = False
    return Match(service)


def _checked_view(given: object) -> Json:
    view: Json = checked_copy(given, "The view", BadInput)
    is_whole = isinstance(view, dict) and view.keys() >= _KEYS
    if not (is_whole and all(isinstance(view[key], kind) for key, kind in _TYPES.items())):
        raise BadInput("Expected a seat's whole view, as `match.view(seat)` gives it.")
    if view["result"]:
        raise BadInput("That match is over, so there is nothing to imagine.")
    if view["absent"]:
        raise BadInput("That match starts once every seat has joined.")
    return view


def _seat_lines(log: Iterable[Json] | StrPath, view: Json) -> list[Json]:
    given = read_log(Path(log)) if isinstance(log, str | PathLike) else log
    if not isinstance(given, Iterable):
        raise BadInput("log: expected a seat's log, as `match.log(seat)` gives it, or a file.")
    # A receipt also holds the terms and refusals, which are not lines.
    lines = [line for line in checked_copy(list(given), "The log", BadInput) if isinstance(line, dict)]
    lines = [line for line in lines if line.get("type") in ("opened", "saw", "acted")]
    if not lines or any(lines[0].get(key) != view[key] for key in ("match", "as")):
        raise BadInput(f"That is not the log of seat {view['as']} in this match, from its first line.")
    if _last_position(lines) != view["position"]:  # or it would tell of deaths and casts that are yet to come
        raise BadInput("That log ends at another position than the view. Take the two at the same moment.")
    return lines


def _last_position(lines: list[Json]) -> object:
    try:
        view, steps = lines[0]["view"], [step for line in lines[1:] for step in line["patch"]]
        for start in range(0, len(steps), MAX_STEPS):
            view = patched(view, steps[start : start + MAX_STEPS])
        return view["position"]
    except (KeyError, TypeError):
        raise BadInput("That log has a damaged line. `tactics replay` says which.") from None


def _first_event(
    view: Json, lines: list[Json] | None, rules: RulesKey, seed: int | None, bots: dict[str, str | None]
) -> Imagined:
    # Not the secret that `new` derives, or the right seed would give a real match's dice.
    secret = draw(seed, "imagined secret")
    match = imagined_id(view["match"], draw(seed, "imagined match", view["match"]))
    edits, options = orjson.loads(rules.setting)
    clocks = {key: None if (each := view["options"].get(key)) == "off" else each for key in CLOCK_OPTIONS}
    joins = [Joined.model_construct(seat=seat, nonce="", bot=bot) for seat, bot in bots.items()]  # type: ignore[call-arg]
    line = {"originator_id": match, "n": 0, "type": "opened", "format": FORMAT, "view_format": VIEW_FORMAT}
    line |= {"game": rules.game, "match": match, "revision": rules.revision, "tables": rules.tables}
    line |= {"edits": edits, "setup": {"options": options, **clocks}, "hash": ""}
    line |= {"dice": ALGORITHM, "secret": secret, "seeded": seed is not None}
    return parse(Imagined, line | {"view": view, "lines": lines, "joins": joins}, "The view")
