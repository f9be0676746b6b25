"""Looks for a name in a database as somebody with the disk would, sharing no code with `forget`."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import zstandard


def traces(db, name):
    """The files and the tables that hold it, in any letter case and any encoding that is stored."""
    spellings, text = {name.encode()}, name
    for _ in range(2):  # an attempt is JSON within JSON
        text = json.dumps(text)[1:-1]
        spellings |= {text.encode(), text.replace('\\"', '"').encode()}
    return {
        place for place, data in _contents(str(db)) if any(each.lower() in data.lower() for each in spellings)
    }


def _contents(db):
    is_postgres = db.startswith("postgres")
    with closing(psycopg.connect(db, autocommit=True) if is_postgres else sqlite3.connect(db)) as connection:
        if is_postgres:
            connection.execute("CHECKPOINT")
            [(data, oid)] = connection.execute(
                "SELECT current_setting('data_directory'), oid FROM pg_database "
                "WHERE datname = current_database()"
            )
            files = [*Path(data, "base", str(oid)).iterdir()]
            tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        else:
            files = [*Path(db).parent.glob(f"{Path(db).name}*")]
            tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
        rows = [
            (table, _decoded(value))
            for (table,) in connection.execute(tables).fetchall()
            for row in connection.execute(f"SELECT * FROM {table}")
            for value in row
        ]
    return rows + [("files", _read(file)) for file in files]


def _read(file):
    """In another process, since closing a file drops all of this process's SQLite locks on it."""
    if ".db" not in file.name:
        return file.read_bytes()
    script = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"
    return subprocess.run([sys.executable, "-IS", "-c", script, file], capture_output=True).stdout


def _decoded(value):
    if not isinstance(value, bytes):
        return str(value).encode()
    return zstandard.decompress(value) if value.startswith(zstandard.FRAME_HEADER) else value
