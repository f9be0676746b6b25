"""Figures for Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest


class Metrics:
    """On a quiet server a count of actions would betray moves in the fog, so only the operator gets those."""

    def __init__(self) -> None:
        public = self._public = CollectorRegistry()
        self.opened = Counter("tactics_matches_opened", "Matches opened here", registry=public)
        self.in_memory = Gauge("tactics_matches_in_memory", "Matches in memory", registry=public)
        self.sockets = Gauge("tactics_sockets", "Open sockets", registry=public)

        secret = self._secret = CollectorRegistry()
        self.events = Counter("tactics_events", "Events committed here", registry=secret)
        self.errors = Counter("tactics_errors", "Refusals and failures", ["code"], registry=secret)
        self.commits = Histogram("tactics_commit_seconds", "Time to commit a batch", registry=secret)
        self.requests = Histogram(
            "tactics_request_seconds", "Time to answer over HTTP", ["route", "status"], registry=secret
        )
        ProcessCollector(registry=secret)

    def text(self, *, operator: bool) -> bytes:
        return generate_latest(self._public) + (generate_latest(self._secret) if operator else b"")
