"""The checks that examine one position at a time. Each `examine` raises a `Fault`, or says if it applied."""
