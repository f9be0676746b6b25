"""This installation's home folder, release, plug-ins and cores."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


def home() -> Path:
    """The folder of the default database, the key and the incident files."""
    if chosen := os.environ.get("TACTICS_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tactics", appauthor=False)


def cpu_count() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows refuses a pool of more than 61 processes


def release() -> str:
    from importlib.metadata import version

    return version("tactics")


def entry_points(group: str) -> list["EntryPoint"]:
    """Ours first, and then by name. Finding them imports none of them."""
    from importlib import metadata

    found = metadata.entry_points(group=group)
    return sorted(found, key=lambda point: (not point.module.startswith("tactics."), point.name))
