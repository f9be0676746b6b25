"""The server process: its listening socket, its logging, and its start and shutdown."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from types import FrameType
from typing import Any, cast

import structlog
import uvicorn

from tactics.application.installation.files import describe_os_error
from tactics.application.referee.installed_games import plugin_faults
from tactics.domain.errors import BadInput
from tactics.server.app import create_app
from tactics.server.app_state import ServerState
from tactics.server.errors import log
from tactics.server.process.handover import Mailboxes, RoutingProtocol, receive_connections
from tactics.server.process.http_protocol import HttpProtocol
from tactics.server.process.scheduler import Scheduler
from tactics.server.process.supervisor import Supervisor
from tactics.server.settings import Settings, Shard
from tactics.server.websocket.protocol import WebSocketProtocol

_DRAIN_SECONDS = 10
_TICKS_A_SECOND = 10


def serve(
    settings: Settings, host: str, port: int, ready: Callable[[str], None], proxies: Sequence[str] = ()
) -> None:
    """Calls `ready` with the server's URL, and returns after SIGTERM or Ctrl+C."""
    _log_as_json(logging.WARNING if settings.local else logging.INFO)
    _allow_many_files()
    for fault in plugin_faults():
        log.warning("game_not_served", cause=fault)
    with _bound(host, port, settings.limits.slow_seconds) as listener:
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        if settings.workers == 1:
            _serve_on(listener, settings, proxies, Shard(), None, partial(ready, url))
        else:
            ServerState(settings).close()  # so that the key and the tables are made once
            supervisor = Supervisor(settings.workers, partial(_serve_on, listener, settings, proxies))
            supervisor.run(partial(ready, url))


def _serve_on(
    listener: socket.socket,
    settings: Settings,
    proxies: Sequence[str],
    shard: Shard,
    mailboxes: Mailboxes | None,
    ready: Callable[[], None],
) -> None:
    if mailboxes:  # this is a new process
        _log_as_json(logging.INFO)
        structlog.contextvars.bind_contextvars(worker=shard.worker)
    with closing(ServerState(settings, shard)) as state:
        config = uvicorn.Config(
            create_app(state),
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=list(proxies),
            http=cast("Any", partial(RoutingProtocol, shard, mailboxes)) if mailboxes else HttpProtocol,
            ws=WebSocketProtocol,
            ws_max_size=4 * settings.limits.body_bytes,  # up to here, the refusal comes in words
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_DRAIN_SECONDS,
        )
        _Server(config, state, mailboxes, ready).run([listener])


class _Server(uvicorn.Server):
    def __init__(
        self,
        config: uvicorn.Config,
        state: ServerState,
        mailboxes: Mailboxes | None,
        ready: Callable[[], None],
    ) -> None:
        super().__init__(config)
        self._mailboxes = mailboxes
        self._state = state
        self._ready = ready
        self._slow_seconds: dict[tuple[Any, object], int] = {}
        """By connection and its last request, the seconds for which it has owed the next one's headers."""

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await Scheduler(self._state).start()
        await super().startup(sockets)
        if self._mailboxes:
            shared: dict[str, Any] = {
                "config": self.config,
                "server_state": self.server_state,
                "app_state": {},
            }
            protocol = partial(RoutingProtocol, self._state.shard, self._mailboxes, **shared)
            receive_connections(self._mailboxes.inbox, protocol)
        log.info("serving", database=self._state.runtime.store.database.place, key=self._state.key.public)
        self._ready()

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_A_SECOND == 0:
            self._drop_slow_connections()
        return await super().on_tick(counter)

    def _drop_slow_connections(self) -> None:
        """uvicorn puts no limit on the time that headers take."""
        connections: set[Any] = self.server_state.connections
        owing = [(each, each.cycle) for each in connections if _owes_headers(each)]
        self._slow_seconds = {each: self._slow_seconds.get(each, -1) + 1 for each in owing}
        for (connection, _), seconds in self._slow_seconds.items():
            if seconds >= self._state.limits.slow_seconds:
                connection.shutdown()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("draining")
        if self._mailboxes:
            asyncio.get_running_loop().remove_reader(self._mailboxes.inbox)
        await self._state.drain()
        await super().shutdown(sockets)
        log.info("stopped")

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """uvicorn's own would raise the signal again afterwards, and a clean stop would look like a kill."""
        # A worker may be signalled both by its supervisor and with its whole group.
        self.force_exit = self.should_exit and not self._mailboxes
        self.should_exit = True


def _owes_headers(connection: Any) -> bool:
    """Not a WebSocket, nor one with a request in hand, nor one that uvicorn times as idle between two."""
    if not hasattr(connection, "cycle") or connection.timeout_keep_alive_task:
        return False
    return connection.cycle is None or bool(connection.cycle.response_complete)


def _bound(host: str, port: int, slow_seconds: int) -> socket.socket:
    """Bound, but not yet listening: until the server is ready a client is refused, and tries again."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        if sys.platform != "win32":  # there it would let two servers share a port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # frees the connection of a reader that never reads
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, min(3000 * slow_seconds, 2**30))
        listener.bind((host, port))
    except (OSError, UnicodeError) as error:
        listener.close()
        why = describe_os_error(error) if isinstance(error, OSError) else "that is no host name"
        raise BadInput(
            f"Can't serve on {host}, port {port}: {why}. Choose another --host or --port."
        ) from None
    return listener


def _allow_many_files() -> None:
    """The usual soft limit of 1,024 is below that on sockets."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no hard limit, but refuses all above its own, which on older releases is 10,240.
        wanted = 2**20 if most == resource.RLIM_INFINITY else most
        while now != resource.RLIM_INFINITY and wanted > now:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return
            wanted = wanted * 15 // 16


def _log_as_json(level: int) -> None:
    """One object a line on standard error, the libraries' warnings too."""
    stamps: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso"),
        structlog.processors.format_exc_info,
    ]
    as_json = structlog.processors.JSONRenderer()
    structlog.configure(
        [*stamps, as_json],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: _Stderr(),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(as_json, foreign_pre_chain=stamps))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)


class _Stderr:
    """A log on a full disk must not turn a clean refusal into a failure."""

    def info(self, line: str) -> None:
        with suppress(OSError):
            sys.stderr.write(line + "\n")

    warning = error = info
