import sys
from typing import Annotated

from typer import Option

from tactics.cli.arguments import Data, Database, command, parse_settings
from tactics.cli.output import AsJson, echo_result


@command("serve", "serve --host 0.0.0.0 --closed --limit sockets=10000")
def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="P", help="0 takes any that is free.")] = 8000,
    host: Annotated[str, Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    workers: Annotated[
        int, Option(min=1, max=64, metavar="N", help="Processes to share the matches among, one a core.")
    ] = 1,
    closed: Annotated[bool, Option("--closed", help="Let only the operator open matches.")] = False,
    origins: Annotated[
        list[str] | None, Option("--cors", metavar="ORIGIN", help="Let this site's pages call. Repeatable.")
    ] = None,
    proxies: Annotated[
        list[str] | None,
        Option("--proxy", metavar="ADDRESS", help="Believe this proxy's X-Forwarded-For. Repeatable."),
    ] = None,
    limits: Annotated[
        list[str] | None,
        Option("--limit", envvar="TACTICS_LIMITS", metavar="NAME=N", help="Change a limit. Repeatable."),
    ] = None,
    data: Data = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Referee online matches, over HTTP and WebSocket and in the browser."""
    from tactics.domain.base_model import parse
    from tactics.server.process import addresses
    from tactics.server.settings import Limits, Settings

    def ready(url: str) -> None:
        echo_result(as_json, {"url": url}, "Serving on ", (url, "bold"))
        sys.stdout.flush()

    chosen = Settings(
        db=db,
        data=data,
        public=not closed,
        workers=workers,
        origins=addresses.origins(origins or []),
        limits=parse(Limits, parse_settings(limits, "NAME=N"), "--limit"),
    )
    trusted = addresses.trusted_proxies(proxies or [], host)
    from tactics.server.process import serve  # slow to import, so bad settings are reported first

    serve.serve(chosen, host, port, ready, trusted)
