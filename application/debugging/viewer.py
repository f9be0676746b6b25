"""Writes the replay viewer: one offline HTML file, whose import map holds the page's files as data URLs."""

import json
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from tactics.application.content.registry import GAMES, narrator_of
from tactics.application.content.tables import build_game, tables
from tactics.application.installation.files import atomic_write
from tactics.application.logs.writing import ascii_json
from tactics.domain.actions import question_models, read_question
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import TacticsError
from tactics.projections.replay import FullLog, Replay
from tactics.projections.viewer_timeline import Timeline
from tactics.web import MEDIA_TYPES, WEB_ROOT


def write_viewer(out: Path, replay: Replay, trusted: set[str], ruling: Json | None = None) -> None:
    """Reads `replay` to its end, and writes its viewer to `out`."""
    timeline = Timeline(replay, narrator_of, trusted)
    game_folders = _game_folders(timeline.report.game)
    content = {"answers": _answers(replay, timeline), "ruling": ruling, "has_board": bool(game_folders)}
    data = ascii_json(timeline.json() | content).decode().replace("<", "\\u003c")  # or text could end the tag
    urls = _import_map([WEB_ROOT / "shared", WEB_ROOT / "viewer", *game_folders])
    # A log can't contain its own hash, so no markup from a log could carry this nonce.
    nonce = sha256(data.encode()).hexdigest()
    policy = f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:"
    with atomic_write(out) as file:
        file.write(
            f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tactics replay</title>
<link rel="icon" href="{_data_url(WEB_ROOT / "icon.svg")}">
<script type="importmap" nonce="{nonce}">{json.dumps({"imports": urls})}</script>
<body>
<noscript>The viewer needs JavaScript. `tactics show` reads the log in a terminal.</noscript>
<script type="application/json" id="replay">{data}</script>
<script type="module" nonce="{nonce}">import "web/viewer/main.js";</script>
</html>
""".encode()
        )


def _game_folders(game: str | None) -> list[Path]:
    """The folders of a game's board. The name comes from a log, so only an installed game's is used."""
    if not game or game not in GAMES or not (WEB_ROOT / "games" / game).is_dir():
        return []
    return [WEB_ROOT / "games" / name for name in (game, *GAMES[game].shared_web_folders)]


def _import_map(folders: list[Path]) -> dict[str, str]:
    files = sorted(file for folder in folders for file in folder.rglob("*") if file.suffix in MEDIA_TYPES)
    return {f"web/{file.relative_to(WEB_ROOT).as_posix()}": _data_url(file) for file in files}


def _data_url(file: Path) -> str:
    return f"data:{MEDIA_TYPES[file.suffix]};charset=utf-8;base64,{b64encode(file.read_bytes()).decode()}"


def _answers(replay: Replay, timeline: Timeline) -> Json:
    """Answers the game's static questions. A seat log doesn't hold its data, so the released data is used."""
    answers: Json = {}
    for view in list(timeline.views.values())[:1]:
        with suppress(TacticsError, LookupError):
            if isinstance(replay.log, FullLog):
                game = replay.log.match.game
            else:
                options = dict(view["options"])
                options.pop("clock", None)
                game = build_game(view["game"], tables(view["game"], []), options)
            models = question_models(type(game))
            for name in GAMES[view["game"]].static_questions:
                answers[name] = plain(game.answer(view, read_question(models, {"ask": name})))
    return answers
