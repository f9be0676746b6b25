"""What one durable action costs early in a long match, and late in it."""

import os
import statistics
import tempfile
import time
from pathlib import Path

import tactics

EVENTS = 5_200
SAMPLE = 200


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, tactics.Referee(Path(folder) / "matches.db") as referee:
        os.environ["TACTICS_HOME"] = folder
        match = referee.new("sigil", seed=1, options={"round_limit": EVENTS})
        seconds = []
        while match.events < EVENTS:
            seat = match.to_act[0]
            # Nobody attacks, so the match lasts.
            action = next(
                each for each in match.actions(seat) if each["do"] in ("pick", "activate", "end_turn")
            )
            start = time.perf_counter()
            match.act(seat, action)
            seconds.append(time.perf_counter() - start)
        for name, sample in ("first", seconds[:SAMPLE]), ("last", seconds[-SAMPLE:]):
            ms = statistics.median(sample) * 1000
            print(f"sigil, the {name} {SAMPLE} of {EVENTS:,} events: {ms:.2f} ms an action")


if __name__ == "__main__":
    main()
