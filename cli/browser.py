"""`tactics play`: a server for this machine alone, and a browser on it."""

import socket
import sys
from typing import Annotated

from typer import Option, Typer

from tactics.cli.arguments import AsJson, Data, Database, Game, example
from tactics.cli.output import say, say_json
from tactics.domain.errors import BadInput, one_of

app = Typer()

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
"""A browser keeps its seats by address, so they are found again only on the same port."""


@app.command(epilog=example("play sigil", "play climb --no-browser --port 9000"))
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
    from tactics.server import process
    from tactics.server.settings import Settings

    chosen = one_of("game", game, GAMES)

    def ready(server: str) -> None:
        url = f"{server}/#new/{chosen}"
        if as_json:
            say_json({"url": url})
        else:
            say("Play at ", (url, "bold"))
            say("Every action is stored as it is played, so Ctrl+C loses nothing.")
        sys.stdout.flush()
        if not no_browser:
            _browse(url)

    process.serve(Settings(db=db, data=data, local=True), LOOPBACK, _free_port(port), ready)


def _free_port(asked: int | None) -> int:
    port = USUAL_PORT if asked is None else asked
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        if asked is not None:
            why = (error.strerror or "").partition(" (while")[0].rstrip(".").lower()
            raise BadInput(f"Can't serve on port {port}: {why}. Choose another --port.") from None
        say(f"Port {port} is taken, so this is another. Matches begun there are not listed here.", error=True)
        return 0
    return port


def _browse(url: str) -> None:
    """In a thread, since some browsers keep their caller waiting until they quit."""
    import threading
    import webbrowser

    def open_page() -> None:
        if not webbrowser.open(url):
            say("No browser could be started. Open that address in one.", error=True)

    threading.Thread(target=open_page, daemon=True).start()
