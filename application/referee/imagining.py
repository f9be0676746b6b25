"""`tactics.imagine`: a playable match made from a seat's view."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

import orjson

from tactics.application.bots.seated import GivenBot, SeatedBots, logged_name
from tactics.application.bots.turns import play_bots
from tactics.application.bots.view_rules import rules_of_view
from tactics.application.content.registry import CLOCK_OPTIONS
from tactics.application.content.tables import GameCatalog, RulesKey
from tactics.application.installation.files import StrPath
from tactics.application.logs.reading import read_log
from tactics.application.matches.live import LiveMatch
from tactics.application.referee.first_event import draw
from tactics.application.referee.match_handle import Match
from tactics.application.referee.new_match import Opening
from tactics.domain.base_model import parse
from tactics.domain.canonical_json import Json, checked_copy, first_difference, plain
from tactics.domain.dice import ALGORITHM
from tactics.domain.errors import BadInput, one_of
from tactics.domain.events import FORMAT, VIEW_FORMAT, Joined
from tactics.domain.imagining import Imagined, ImaginedMatch

_KEYS = ("game", "match", "as", "options", "absent", "to_act", "result", "clock", "position")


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
    given = {one_of("seat", seat, game.seats): bot for seat, bot in (bots or {}).items()}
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
    view = checked_copy(given, "The view", BadInput)
    if not (isinstance(view, dict) and view.keys() >= {*_KEYS} and isinstance(view["options"], dict)):
        raise BadInput("Expected a seat's whole view, as `match.view(seat)` gives it.")
    if view["result"]:
        raise BadInput("That match is over, so there is nothing to imagine.")
    if view["absent"]:
        raise BadInput("That match starts once every seat has joined.")
    return view


def _seat_lines(log: Iterable[Json] | StrPath, view: Json) -> list[Json]:
    given = read_log(Path(log)) if isinstance(log, str | PathLike) else log
    # A receipt also holds the terms and refusals, which are not lines.
    lines = [line for line in checked_copy(list(given), "The log", BadInput) if isinstance(line, dict)]
    lines = [line for line in lines if line.get("type") in ("opened", "saw", "acted")]
    if not lines or any(lines[0].get(key) != view[key] for key in ("match", "as")):
        raise BadInput(f"That is not the log of seat {view['as']} in this match, from its first line.")
    return lines


def _first_event(
    view: Json, lines: list[Json] | None, rules: RulesKey, seed: int | None, bots: dict[str, str | None]
) -> Imagined:
    # Not the secret that `new` derives, or the right seed would give a real match's dice.
    secret, match = draw(seed, "imagined secret"), draw(seed, "imagined match", view["match"])[:32]
    edits, options = orjson.loads(rules.setting)
    clocks = {key: None if (each := view["options"].get(key)) == "off" else each for key in CLOCK_OPTIONS}
    joins = [Joined.model_construct(seat=seat, nonce="", bot=bot) for seat, bot in bots.items()]  # type: ignore[call-arg]
    line = {"originator_id": match, "n": 0, "type": "opened", "format": FORMAT, "view_format": VIEW_FORMAT}
    line |= {"game": rules.game, "match": match, "revision": rules.revision, "tables": rules.tables}
    line |= {"edits": edits, "setup": {"options": options, **clocks}, "hash": ""}
    line |= {"dice": ALGORITHM, "secret": secret, "seeded": seed is not None}
    return parse(Imagined, line | {"view": view, "lines": lines, "joins": joins}, "The view")
