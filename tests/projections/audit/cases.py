"""A played match's papers, and what a dishonest operator or player could make of them."""

import json
from copy import deepcopy
from dataclasses import dataclass, replace

from tactics.application.content.tables import GameCatalog
from tactics.application.installation.keys import Key
from tactics.domain.events import read_event
from tactics.domain.match import Match
from tactics.projections import views
from tactics.projections.logs import seal
from tests.application.logs.outsider import rechained

CONCEDE, END_TURN = {"do": "concede"}, {"do": "end_turn"}
STRANGER = Key(bytes(32))
AT_FAULT = "the referee is at fault"


@dataclass(frozen=True)
class Case:
    log: list
    receipts: dict
    """The lines of each, by file name."""
    key: Key
    """The referee's."""

    def lines(self, receipt=None):
        return deepcopy(self.receipts[receipt] if receipt else self.log)

    def with_log(self, lines, key=None):
        return replace(self, log=signed(lines, key or self.key))

    def with_receipts(self, **changed):
        """None takes a receipt away."""
        given = self.receipts | changed
        return replace(self, receipts={name: lines for name, lines in given.items() if lines is not None})

    def told(self, seat, lines):
        """As if the referee had sent these."""
        return self.with_receipts(**{seat: signed(lines, self.key)})

    def only(self, *names):
        return replace(self, receipts={name: self.receipts[name] for name in names})


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def signed(lines, key):
    *body, last = rechained(lines)
    return [*body, key.sign(last, seat_log="as" in lines[0])]


def refolded(lines):
    """The log that these events' inputs give, with every fact and check made to fit."""
    opened = read_event(lines[0]["match"], rechained(lines[:1])[0])
    match = Match.open(opened, GameCatalog().game_of(opened))
    log = [opened.line()]
    for line in (each for each in lines[1:] if each["type"] != "sealed"):
        inputs = {k: v for k, v in line.items() if k not in ("n", "type", "facts", "check", "hash")}
        match.record(line["type"], **inputs)
        log.append(match.pending_events[-1].line())
    return json.loads(json.dumps([*log, seal(log[-1], views.result(match))]))


class Ruling:
    def __init__(self, run):
        assert run.status in (0, 1), run.err
        self.verdict, self.summary = run.json["verdict"], run.json["summary"]
        assert run.status == (self.verdict != "upheld")
        self.findings = {each["id"]: each for each in run.json["findings"]}
        self.out = run.out

    def __getitem__(self, question):
        return self.findings[question]["finding"]

    @property
    def failing(self):
        return {question for question in self.findings if self[question] == "fails"}

    @property
    def standings(self):
        return {each["receipt"]: each["standing"] for each in self.figures("receipts")["receipts"]}

    def figures(self, question):
        return self.findings[question]["figures"]

    def places(self, question):
        return [each["n"] for each in self.findings[question]["evidence"] if each["n"] is not None]

    def says(self, question):
        finding = self.findings[question]
        return " ".join([finding["summary"], *(each["text"] for each in finding["evidence"])])
