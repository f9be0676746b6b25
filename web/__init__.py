"""The page and the replay viewer, as static files."""

from pathlib import Path

WEB_ROOT = Path(__file__).parent
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
