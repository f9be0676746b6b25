"""The replay viewer: what it shows of a log, and its one HTML file."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from tactics.application.content.game import Game
from tactics.application.content.offline_page import write_offline_page
from tactics.application.content.registry import CORE_OPTIONS, GAMES, narrator_of
from tactics.application.content.tables import build_game, tables
from tactics.application.content.web_files import drawing_lines, files_in, game_files, page_listing
from tactics.domain.actions import question_models, read_question
from tactics.domain.canonical_json import Json, checked_copy
from tactics.projections.replay import FullLog, Replay
from tactics.projections.viewer_timeline import Timeline
from tactics.web import WEB_ROOT

_CORE_FOLDERS = ("shared", "viewer", "generic-board")


def write_viewer(out: Path, replay: Replay, trusted: set[str], ruling: Json | None = None) -> None:
    """Reads `replay` to its end, and writes its viewer to `out`."""
    content = viewer_content(replay, trusted, ruling)
    files = game_files(content["report"]["game"]) if content["game"] else {}
    for folder in _CORE_FOLDERS:
        files |= files_in(WEB_ROOT / folder, folder)
    no_script = "The viewer needs JavaScript. `tactics show` reads the log in a terminal."
    write_offline_page(
        out, "viewer", files, content, data_id="replay", title="tactics replay", no_script=no_script
    )


def viewer_content(replay: Replay, trusted: set[str], ruling: Json | None = None) -> Json:
    """Reads `replay` to its end, and gives all that the viewer shows of it."""
    listing = cache(_listing)

    def draw(view: Json) -> list[list[Json]] | None:
        game = listing(view["game"])
        if not game or game["page"]["board"]:
            return None
        return drawing_lines(_played(replay) or GAMES[view["game"]], view)

    timeline = Timeline(replay, narrator_of, draw, trusted)
    name = timeline.report.game or ""
    return timeline.json() | {
        "game": listing(name),
        "game_fault": GAMES.fault(name) if name in GAMES else f"The game {name} is not installed.",
        "answers": _answers(replay, timeline),
        "ruling": ruling,
    }


def _listing(name: str) -> Json | None:
    """The name comes from a log, so it may be of no game that works here."""
    return page_listing(name) if GAMES.works(name) else None


def _played(replay: Replay) -> Game[Any, Any] | None:
    """The game with the match's own tables, which only a full log tells."""
    game = replay.log.match.game if isinstance(replay.log, FullLog) else None
    return game if isinstance(game, Game) else None


def _answers(replay: Replay, timeline: Timeline) -> Json:
    """Answers the game's static questions. A seat log doesn't hold its data, so the released data is used."""
    answers: Json = {}
    for view in list(timeline.views.values())[:1]:
        with suppress(Exception):  # the game may be missing, and a seat log may hold anything
            name = view["game"]
            options = {key: each for key, each in view["options"].items() if key not in CORE_OPTIONS}
            game = _played(replay) or build_game(name, tables(name, []), options)
            models = question_models(type(game))
            for ask in game.static_questions:
                answer = game.answer(view, read_question(models, {"ask": ask}))
                answers[ask] = checked_copy(answer, "An answer")
    return answers
