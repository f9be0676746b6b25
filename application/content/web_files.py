"""What the page and the viewer need of a game: its title, its own files, and its drawing."""

from pathlib import Path
from typing import Any

from tactics.application.content.game import Game
from tactics.application.content.registry import GAMES, GameClass
from tactics.domain.canonical_json import Json
from tactics.web import MEDIA_TYPES, WEB_ROOT


def files_in(folder: Path, prefix: str, pattern: str = "**/*") -> dict[str, Path]:
    """The files that a browser may load, by their path in the page."""
    files = (file for file in sorted(folder.glob(pattern)) if file.suffix in MEDIA_TYPES and file.is_file())
    return {f"{prefix}/{file.relative_to(folder).as_posix()}": file for file in files}


def game_files(name: str) -> dict[str, Path]:
    """Those of a game's own folder, and of the shared ones that it names."""
    game = GAMES[name]
    # A plug-in's subfolders are left out: beside a lone module they are all the other installed packages.
    pattern = "[!.]*" if GAMES.package(name) else "**/*"
    files = files_in(Path(game.web_folder), _prefix(name), pattern) if game.web_folder else {}
    for shared in game.shared_web_folders:
        files |= files_in(WEB_ROOT / "games" / shared, f"games/{shared}")
    return files


def page_listing(name: str) -> Json:
    """The page asks only for the files that are named here, so none is ever missing."""
    game = GAMES[name]
    title = game.title or name.replace("_", " ").replace("-", " ").capitalize()
    board, extras, style = (
        f"{_prefix(name)}/{file}" if game.web_folder and Path(game.web_folder, file).is_file() else None
        for file in ("board.js", "game.js", "board.css")
    )
    is_empty = game.web_folder and not (board or extras)
    page = {
        "board": board,
        "extras": extras,
        "styles": [style.removesuffix(".css")] if style else [],
        "plugin": bool(GAMES.package(name)),
        "has_secrets": game.has_secrets,
        "fault": f"The web_folder of {title} has no board.js. Is it in the package?" if is_empty else None,
    }
    return {"title": title, "pitch": game.pitch(), "page": page}


def drawing_lines(game: Game[Any, Any] | GameClass, view: Json) -> list[list[Json]] | None:
    """A view's drawing as lines of spans. Given only the class, it is drawn without the game's tables."""
    if not view["position"]:
        return None
    drawn = game.draw_with_tables(view) if isinstance(game, Game) else game.draw(view)
    if isinstance(drawn, str):
        return [[{"text": line, "style": ""}] for line in drawn.splitlines()] or None
    return [
        [{"text": str(text), "style": str(style)} for text, style in line] for line in drawn or ()
    ] or None


def _prefix(name: str) -> str:
    """Plug-ins have a folder to themselves, where no name of theirs can hide a file of ours."""
    return f"{'plugins' if GAMES.package(name) else 'games'}/{name}"
