"""Writes the checker: one HTML file that checks logs in a browser, as far as that needs no rules."""

from pathlib import Path

from pydantic.json_schema import models_json_schema

from tactics.application.content.offline_page import write_offline_page
from tactics.application.content.web_files import files_in
from tactics.domain.base_model import Model
from tactics.domain.canonical_json import Json
from tactics.domain.dice import ALGORITHM
from tactics.domain.events import EVENTS, FORMAT, VIEW_FORMAT, Intervention
from tactics.domain.seasons.events import SEASON_EVENTS
from tactics.projections.log_line_models import Sealed, SeatActed, SeatOpened, SeatSaw, SeatSealed, View
from tactics.projections.seasons.season_log import SeasonSealed
from tactics.web import WEB_ROOT

_LINES: dict[str, dict[str, type[Model]]] = {
    "full": {**EVENTS, "sealed": Sealed},
    "seat": {"opened": SeatOpened, "saw": SeatSaw, "acted": SeatActed, "sealed": SeatSealed},
    "season": {**SEASON_EVENTS, "sealed": SeasonSealed},
}


def write_checker(out: Path) -> None:
    files = files_in(WEB_ROOT / "shared", "shared") | files_in(WEB_ROOT / "checker", "checker")
    no_script = "The checker needs JavaScript. `tactics replay` checks a log in a terminal."
    write_offline_page(
        out, "checker", files, formats(), data_id="formats", title="tactics checker", no_script=no_script
    )


def formats() -> Json:
    """The schemas of the models that a replay reads lines with, so that the page takes the same lines."""
    models: list[type[Model]] = [View, *(model for kinds in _LINES.values() for model in kinds.values())]
    _, schema = models_json_schema([(model, "validation") for model in models], ref_template="{model}")
    return {
        "models": schema["$defs"],
        "lines": {
            log: {kind: model.__name__ for kind, model in kinds.items()} for log, kinds in _LINES.items()
        },
        "with_a_reason": [kind for kind, event in EVENTS.items() if issubclass(event, Intervention)],
        "known": {"format": [*range(1, FORMAT + 1)], "view_format": [VIEW_FORMAT], "dice": [ALGORITHM]},
    }
