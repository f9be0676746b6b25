"""The real command, of this release or an earlier one, with the dice secrets of recorded matches.

Their actions can then be sent again, with no bot to choose them. Worker processes import this file too.
"""

import itertools
import os
import secrets

from tactics.cli.main import main

_recorded, _token_hex = itertools.cycle(os.environ["BENCHMARK_SECRETS"].split()), secrets.token_hex
secrets.token_hex = lambda size=None: next(_recorded) if size == 32 else _token_hex(size)

if __name__ == "__main__":
    main()
