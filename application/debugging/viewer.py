"""The replay viewer: the page's own boards, and a timeline, in one file that opens offline."""

import base64
import posixpath
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import tactics.web
from tactics.application.content.registry import GAMES, narrator_of
from tactics.application.content.tables import tables
from tactics.application.installation.files import written
from tactics.application.logs.writing import ascii_json
from tactics.domain.actions import question_models, read_question
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import TacticsError
from tactics.domain.revisions import Revision
from tactics.projections.replay import FullLog, Replay
from tactics.projections.viewer_timeline import Timeline

PAGE = Path(tactics.web.__file__).parent

_QUESTIONS = ("cards", "guide")
"""Their answers never change within a match."""
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function\*?|class|const) (\w+)", re.MULTILINE)


def write_viewer(out: Path, replay: Replay, trusted: set[str], ruling: Json | None = None) -> None:
    """Reads `replay` to its end."""
    timeline = Timeline(replay, narrator_of, trusted)
    content = timeline.json() | {"answers": _answers(replay, timeline), "ruling": ruling}
    script, style = _linked("viewer/main.js"), _styles()
    policy = f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:"
    data = ascii_json(content).decode().replace("<", "\\u003c")  # so that no text can close its element
    icon = base64.b64encode((PAGE / "icon.svg").read_bytes()).decode()
    with written(out) as file:
        file.write(
            f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tactics replay</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{style}</style>
<body>
<noscript>The viewer needs JavaScript. `tactics show` reads the log in a terminal.</noscript>
<script type="application/json" id="replay">{data}</script>
<script type="module">{script}</script>
</html>
""".encode()
        )


def _answers(replay: Replay, timeline: Timeline) -> Json:
    """A seat log doesn't name its data, so it gets the released data's."""
    answers: Json = {}
    for view in list(timeline.views.values())[:1]:
        with suppress(TacticsError, LookupError):
            if isinstance(replay.log, FullLog):
                game = replay.log.match.game
            else:
                rules, options = GAMES[view["game"]]().rules, dict(view["options"])
                options.pop("clock", None)
                game = rules(tables(view["game"], []), options, Revision.latest(rules.mends))
            models = question_models(type(game))
            for name in models.keys() & _QUESTIONS:
                answers[name] = plain(game.answer(view, read_question(models, {"ask": name})))
    return answers


def _linked(main: str) -> str:
    """ES modules as one script. Those that the viewer uses have named imports and exports only."""
    modules: dict[str, str] = {}

    def link(path: str) -> None:
        def imported(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
            if other not in modules:
                link(other)
            return f'const {found[1].replace(" as ", ": ")} = modules["{other}"];'

        source = _IMPORT.sub(imported, _text(path))
        names = ", ".join(name for _, name in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1 \2", source)
        modules[path] = f'modules["{path}"] = (() => {{\n{body}\nreturn {{ {names} }};\n}})();'

    link(main)
    return "\n".join(["const modules = {};", *modules.values()])


def _styles() -> str:
    sheets = re.findall(r'rel="stylesheet" href="page/([^"]+)"', _text("index.html"))
    return "\n".join(map(_text, [*sheets, "viewer/viewer.css"]))


def _text(path: str) -> str:
    return (PAGE / path).read_text("utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(sha256(source.encode()).digest()).decode()}'"
