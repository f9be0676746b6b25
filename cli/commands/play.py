import os
import socket
import sys
import threading
from typing import Annotated

from typer import Option

from tactics.cli.arguments import Data, Database, Game, command
from tactics.cli.output import AsJson, echo, echo_result
from tactics.domain.errors import BadInput, one_of

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
"""A browser stores its seats per origin, so it finds them again only on the same port."""


@command("play sigil", "play climb --no-browser --port 9000")
def play(
    game: Game,
    port: Annotated[
        int | None,
        Option(
            min=0, max=65535, metavar="P", help=f"By default {USUAL_PORT}, or if that is taken a free one."
        ),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    data: Data = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Play in the browser, on this machine."""
    from tactics.application.content.registry import GAMES
    from tactics.server.process import serve
    from tactics.server.settings import Settings

    chosen = one_of("game", game, GAMES)
    if fault := GAMES.fault(chosen):
        raise BadInput(fault)

    def ready(server: str) -> None:
        url = f"{server}/#new/{chosen}"
        echo_result(as_json, {"url": url}, "Play at ", (url, "bold"))
        if not as_json:
            echo("Every action is stored as it is played, so Ctrl+C loses nothing.")
        sys.stdout.flush()
        if not no_browser:
            _open_browser(url)

    serve.serve(Settings(db=db, data=data, local=True), LOOPBACK, _free_port(port), ready)


def _free_port(asked: int | None) -> int:
    port = USUAL_PORT if asked is None else asked
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        if asked is not None:
            why = os.strerror(error.errno or 0).lower()
            raise BadInput(f"Can't serve on port {port}: {why}. Choose another --port.") from None
        echo(
            f"Port {port} is taken, so this is another. Matches begun there are not listed here.", error=True
        )
        return 0
    return port


def _open_browser(url: str) -> None:
    """Uses a thread, because some browsers block their caller until they quit."""
    import webbrowser

    def open_page() -> None:
        if not webbrowser.open(url):
            echo("No browser could be started. Open that address in one.", error=True)

    threading.Thread(target=open_page, daemon=True).start()
