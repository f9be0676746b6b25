"""The referee's notes of a seat's refused actions, kept in a file beside its receipt."""

from collections.abc import Callable, Iterable
from pathlib import Path

from tactics.application.logs.reading import read_log
from tactics.application.logs.writing import write_log
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.projections.refusal_notes import kept_notes, note_signer
from tactics.projections.replay_report import BadLog


class RefusalFile:
    def __init__(self, path: Path, match: str, trusts: Callable[[str], bool]) -> None:
        """An earlier run's file is taken up again."""
        self._path = path
        self._match = match
        self._trusts = trusts
        try:
            self.notes = list(read_log(path)) if path.exists() else []
        except BadLog:
            raise BadInput(f"{path} is damaged. Move it away.") from None
        if not all(note.get("match") == match and note_signer(note) for note in self.notes):
            raise BadInput(f"{path} does not hold this match's refusals. Move it away.")

    def add(self, notes: Iterable[Json]) -> None:
        """A note that the referee didn't sign is no evidence, and is left out."""
        kept = kept_notes(self.notes, filter(self._is_evidence, notes))
        if kept != self.notes:
            write_log(self._path, kept)
            self.notes = kept

    def _is_evidence(self, note: Json) -> bool:
        signer = note_signer(note)
        return bool(signer and self._trusts(signer)) and note.get("match") == self._match
