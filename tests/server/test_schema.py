"""schemathesis finds no 5xx, as a stranger, as a seat and as the operator."""

import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.server.answers import climber, drafting, duel
from tests.server.stage import OPERATOR, PATIENCE, bearer


def test_no_request_that_follows_or_breaks_the_schema_is_a_failure(server, tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)  # for the files that it keeps
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    schema = schemathesis.openapi.from_dict(server.get("/openapi.json").json())
    seats = [drafting(server)[0], duel(server)[0], climber(server)]
    campaign = server.post("/api/campaign", name="Ada").json()["token"]
    spare = drafting(server, options={"clock": 600})[0].match
    (players := tmp_path / "players.txt").write_text("Ada\nGrace\n")
    cli("season", "new", "Fuzzed", "--game", "sigil", "--players", players, "--db", server.db)
    admitted = set()

    def send(case, match, token):
        if match and "id" in (case.path_parameters or {}):
            case.path_parameters["id"] = match
        if token and "name" in (case.path_parameters or {}):
            case.path_parameters["name"] = "Fuzzed"
        if (
            isinstance(case.query, dict)
            and str(case.query.get("wait")).isdigit()
            and int(case.query["wait"]) <= 30
        ):
            case.query["wait"] = 0
        response = case.call(server.url, headers=bearer(token), timeout=PATIENCE)
        case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])
        if response.status_code not in (401, 404):
            admitted.add(case.operation.label)

    def fuzz(operation):
        callers = [(None, None), (spare, OPERATOR)]
        if "seats" in operation.tags:
            callers += [(seat.match, seat.token) for seat in seats]
        if "campaign" in operation.tags:
            callers.append((None, campaign))

        @settings(max_examples=5, phases=[Phase.generate])
        @given(st.one_of([operation.as_strategy(mode) for mode in GenerationMode]))
        def run(case):
            for caller in callers:
                send(case, *caller)

        run()

    operations = [each.ok() for each in schema.get_all_operations()]
    for operation in operations:
        fuzz(operation)
    assert admitted == {operation.label for operation in operations}
