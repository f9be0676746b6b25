"""The log format as an outsider would code it: from its description, with the standard library alone."""

import hashlib
import json


def canonical(value):
    """RFC 8785, which for ASCII keys and whole numbers comes to this."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def digest(value):
    return hashlib.sha256(canonical(value)).hexdigest()


def line_hash(previous, line):
    hashed = {key: value for key, value in line.items() if key not in ("hash", "signature", "private")}
    return hashlib.sha256(previous.encode() + canonical(hashed)).hexdigest()


def first_break(content):
    """The n of the first line of a file that is out of place or misnamed, or None."""
    previous = ""
    for n, line in enumerate(map(json.loads, content.splitlines())):
        if line["n"] != n or line["hash"] != line_hash(previous, line):
            return n
        if (private := line.get("private")) and digest([private["salt"], private["name"]]) != line[
            "name_digest"
        ]:
            return n
        previous = line["hash"]
    return None


def rechained(lines):
    """What a forger can do without the key: number and hash the lines afresh, and take the signature off."""
    forged = []
    for n, line in enumerate(lines):
        line = {key: value for key, value in line.items() if key != "signature"} | {"n": n}
        forged.append(line | {"hash": line_hash(forged[-1]["hash"] if forged else "", line)})
    return forged
