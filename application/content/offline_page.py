"""Writes a page as one HTML file that uses no network. Its import map holds the page's files as data URLs."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from tactics.application.installation.files import atomic_write
from tactics.application.logs.writing import ascii_json
from tactics.domain.canonical_json import Json
from tactics.web import MEDIA_TYPES, WEB_ROOT


def write_offline_page(
    out: Path, folder: str, files: dict[str, Path], content: Json, *, data_id: str, title: str, no_script: str
) -> None:
    """It runs the `main.js` of `folder`, which finds `content` in the element `data_id`."""
    data = ascii_json(content).decode().replace("<", "\\u003c")  # or text could end the tag
    urls = {f"web/{path}": _data_url(file) for path, file in files.items()}
    # A log can't contain its own hash, so no markup from a log could carry this nonce.
    nonce = sha256(data.encode()).hexdigest()
    policy = f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:"
    with atomic_write(out) as file:
        file.write(
            f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="{_data_url(WEB_ROOT / "icon.svg")}">
<script type="importmap" nonce="{nonce}">{json.dumps({"imports": urls})}</script>
<body>
<noscript>{no_script}</noscript>
<script type="application/json" id="{data_id}">{data}</script>
<script type="module" nonce="{nonce}">import "web/{folder}/main.js";</script>
</html>
""".encode()
        )


def _data_url(file: Path) -> str:
    return f"data:{MEDIA_TYPES[file.suffix]};charset=utf-8;base64,{b64encode(file.read_bytes()).decode()}"
