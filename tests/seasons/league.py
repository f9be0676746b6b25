"""An organiser's commands on one season."""

URL = "https://tactics.example.org"
CONCEDE = {"do": "concede"}


class League:
    def __init__(self, cli, name, server=None):
        self.cli, self.name, self.server = cli, name, server

    @property
    def db(self):
        return ["--db", self.server.db] if self.server else []

    def run(self, command, *arguments):
        return self.cli("season", command, self.name, *arguments, *self.db)

    def ok(self, command, *arguments):
        run = self.run(command, *arguments, "--json")
        assert run.status == 0, run.err
        return run.json

    def pair(self, *arguments):
        return self.ok("pair", "--url", URL, *arguments)

    def rule(self, paired, *arguments, reason="So"):
        return self.ok("rule", paired["match"][:8], *arguments, "--reason", reason)

    def table(self, *keys):
        return {row["player"]: tuple(row[key] for key in keys) for row in self.ok("standings")}

    def join(self, paired, *seats):
        return [self.server.join(paired["match"], paired["invites"][seat], None) for seat in seats]
