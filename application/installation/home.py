"""This installation: its release, and the folder of its database, key and incident files."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("TACTICS_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tactics", appauthor=False)


def cpu_count() -> int:
    """That this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows refuses a pool of more than 61 processes


def release() -> str:
    from importlib.metadata import version

    return version("tactics")
