"""The OpenAPI document describes every request, reply and message, of every working game."""

import json
import re
from contextlib import closing

import pytest
import schemathesis

from tactics.application.installation.keys import Key, rotate
from tactics.application.protocol.definitions import transform
from tactics.application.storage.hold_queries import hold_match
from tactics.application.storage.store import Store
from tests.application.content.test_json_schemas import DESCRIBED, INDESCRIBABLE
from tests.schemas import Document
from tests.server.answers import CONCEDE, climber, drafting, duel
from tests.server.stage import OPERATOR, Server

pytestmark = pytest.mark.slow

QUESTIONS = {"sigil": {"ask": "cards"}, "versus": {"ask": "guide"}, "climb": {"ask": "picker"}}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server whose key has been rotated, so that it has hand-overs to list."""
    home = tmp_path_factory.mktemp("openapi")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TACTICS_HOME", str(home))
        Key.local()
        rotate()
    with closing(Server(home, home / "matches.db", "--limit=heartbeat_seconds=1")) as server:
        yield server.start()


@pytest.fixture(scope="module")
def document(site):
    return Document(site.get("/openapi.json").json())


def test_every_request_and_reply_of_every_route_fits(site, document, monkeypatch, cli, tmp_path):
    succeeded = set()

    def check(response):
        request, kind = response.request, response.headers["content-type"].partition(";")[0]
        path = re.sub("[0-9a-f]{32}", "{id}", request.url.path).replace("games/sigil", "games/{game}")
        route = request.method.lower(), path.replace("Spring", "{name}")
        operation = document.paths[route[1]][route[0]]
        status = str(response.status_code) if response.is_success else "4XX"
        schema, text = operation["responses"][status]["content"][kind]["schema"], response.read().decode()
        for value in [text] if kind == "text/plain" else map(json.loads, text.splitlines()):
            assert document.allows(schema, value), (route, value)
        if response.is_success:
            succeeded.add(route)
            if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
                assert document.allows(body["schema"], json.loads(request.content)), route

    monkeypatch.setitem(site.http.event_hooks, "response", [check])
    for path in ("/healthz", "/readyz", "/metrics", "/api/keys", "/api/games"):
        site.get(path)
    (players := tmp_path / "players.txt").write_text("Ada\nGrace\nEdsger\n")
    cli("season", "new", "Spring", "--game", "versus", "--players", players, "--db", site.db)
    [paired] = cli("season", "pair", "Spring", "--url", site.url, "--db", site.db, "--json").json
    cli("season", "rule", "Spring", paired["match"], "--draw", "--reason", "A test", "--db", site.db)
    site.get("/api/seasons/Spring")
    site.post("/api/games/sigil/seats", options={"clock": 60})
    token = site.post("/api/campaign", name="Ada").json()["token"]
    site.post("/api/campaign/missions", token)
    site.get("/api/campaign", token)
    site.get("/api/campaign/cards")
    seats = drafting(site, options={"clock": 60})[0], duel(site)[0], climber(site, options={"clock": 60})
    for (game, question), seat in zip(QUESTIONS.items(), seats, strict=True):
        seat.act()
        assert seat.send({"do": "fly"}).is_client_error
        assert seat.get("full-log").is_client_error
        assert seat.post("ask", question=question).is_success
        site.http.post("/api/saves", content=seat.get("save").content)
        assert document.allows(f"{game}.View", seat.view())
        site.get(f"{seat.route}/view", OPERATOR)
        site.post(f"{seat.route}/credit", OPERATOR, seat=seat.seat, seconds=1, reason="A test")
        again = site.post(f"{seat.route}/reinvite", OPERATOR, seat=seat.seat, reason="A test").json()
        site.post(f"{seat.route}/invite", invite=again["invites"][seat.seat])
        seat = site.join(seat.match, again["invites"][seat.seat])
        seat.get("report")
        assert "refusal" in seat.send({"do": "fly"}).json()
        seat.get("refusals")
        site.http.post(f"{seat.route}/receipt", content=seat.get("log").content)
        with Store(site.db) as store:
            hold_match(store, seat.match)
        site.post(f"{seat.route}/release", OPERATOR, reason="A test")
        ending = ("void", {}) if game == "climb" else ("award", {"seat": seat.seat})
        site.post(f"{seat.route}/{ending[0]}", OPERATOR, reason="A test", **ending[1])
        for what in ("log", "full-log", "report", "names"):
            seat.get(what)
        seat.post("rematch")
        site.get(seat.route)
    assert succeeded == {(method, path) for path, methods in document.paths.items() for method in methods}


@pytest.mark.parametrize("game", QUESTIONS)
def test_every_type_of_message_fits(site, document, game):
    seat = {"sigil": drafting, "versus": duel, "climb": lambda site: [climber(site)]}[game](site)[0]
    sent = [
        {"type": "actions"},
        {"type": "drawing"},
        {"type": "ask", "request": "1", "question": QUESTIONS[game]},
        {"type": "act", "request": "2", "action": seat.actions()[0]},
        {"type": "act", "request": "3", "action": CONCEDE},
    ]
    unseen = set(document.schemas[f"{game}.ServerMessage"]["discriminator"]["mapping"])
    with seat.socket(story=True, presence=True) as live:
        for message in sent:
            assert document.allows(f"{game}.ClientMessage", message)
            live.send(**message)
        live.send(type="nonsense", request=[7])
        while unseen:
            message = live.next()
            assert document.allows(f"{game}.ServerMessage", message), message
            assert document.allows("ServerMessage", message)
            unseen.discard(message["type"])


def test_the_document_is_valid_and_has_no_default_that_would_make_a_key_required(site, document):
    schemathesis.openapi.from_dict(site.get("/openapi.json").json()).validate()
    assert places(document, lambda schema: "default" in schema or "$dynamicRef" in schema) == set()


def places(document, is_found):
    found = set()
    for name, schema in document.schemas.items():
        transform(schema, lambda each, name=name: (is_found(each) and found.add(name)) or each)
    return found


def test_no_object_has_an_unknown_shape(document):
    assert places(document, lambda schema: schema.get("additionalProperties") is True) == set()
    assert '"additionalProperties": true' not in json.dumps(document.paths)


def test_each_game_has_its_own_names_and_tagged_unions(document):
    assert document.allows("sigil.Move", {"do": "move", "to": [1, 2]})
    assert not document.allows("versus.Move", {"do": "move", "to": [1, 2]})
    assert document.allows("Action", {"do": "concede"})
    assert not document.allows("Action", {"do": "fly"})
    tags = {"Action": "do", "Question": "ask", "Fact": "fact", "FullFact": "fact", "ServerMessage": "type"}
    for game in QUESTIONS:
        for name, tag in tags.items():
            assert document.schemas[f"{game}.{name}"]["discriminator"]["propertyName"] == tag


ROUTED = """
from collections.abc import Callable

from fastapi import APIRouter
from nim import Nim
from tactics.game import Model

class View(Model):
    scores: list[int]

class Hook(Model):
    call: Callable[[], int]

def serving(path, model):
    router = APIRouter()
    router.get(path, response_model=model)(lambda: {"scores": [3]})
    return type("Routed", (Nim,), {"routes": staticmethod(lambda: router)})

Good, Indescribable = serving("/api/scores", View), serving("/api/hook", Hook)

class Failing(Nim):
    routes = staticmethod(lambda: 1 / 0)
"""


def test_plug_ins_are_described_and_none_can_spoil_the_document(plugins, servers, tmp_path, document):
    plugins.example("nim", "liars-dice")
    plugins.source("described", DESCRIBED, "Described")
    plugins.source("odd", INDESCRIBABLE, "Indescribable")
    plugins.source("broken", "1 / 0", "Broken")
    plugins.source("routed", ROUTED, "Good")
    plugins.register("more", {"hooked": "routed_game:Indescribable", "failing": "routed_game:Failing"})
    server = servers(tmp_path / "matches.db").start()
    published = server.get("/openapi.json").json()
    schemathesis.openapi.from_dict(published).validate()
    full = Document(published)

    assert all(full.schemas[name] == schema for name, schema in document.schemas.items() if "." in name)
    assert not [name for name in full.schemas if name.startswith("broken.")]
    assert full.allows("odd.Action", {"do": "take", "stones": 1})
    assert "The game odd" in server.log_file.read_text()
    assert not full.allows("nim.Action", {"do": "fly"})
    assert not full.allows("described.Fact", {"fact": "fly"})
    scores = full.paths["/api/scores"]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
    assert full.allows(scores, server.get("/api/scores").json())
    assert full.allows("Catalog", server.get("/api/games").json())

    a, b, _ = server.seated("liars_dice", options={"players": 3}).values()
    a.act(CONCEDE)
    assert full.allows("View", b.view())
    assert full.allows("liars_dice.Save", b.get("save").json())
    b.act(CONCEDE)
    assert full.allows("liars_dice.Terms", server.get(b.route).json())
    assert all(full.allows("liars_dice.SeatLine", line) for line in b.log())
    assert all(full.allows("liars_dice.LogLine", line) for line in b.log("full-log"))
