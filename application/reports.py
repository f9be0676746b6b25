"""Bug reports: a log, with one line before it that says what the reporter tried and on what."""

import platform

from tactics.domain.canonical import Json
from tactics.home import release
from tactics.projections.logs import without_names


def bug_report(seat: str, log: list[Json], attempts: list[Json], *, names: bool) -> list[Json]:
    cover = {
        "report": "tactics",
        "format": 1,
        "match": log[0]["match"],
        "as": seat,
        "release": release(),
        "platform": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "attempts": attempts,
    }
    return [cover, *(log if names else without_names(log))]
