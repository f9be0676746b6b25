"""A real PostgreSQL, in a temporary folder and on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg


def find_programs():
    """The folder of initdb and pg_ctl. Debian keeps them off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)]
    return next((Path(each).resolve().parent for each in found if each), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def sql(db, statement):
    """Runs a statement as an administrator would, and not through the store."""
    with psycopg.connect(db, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


class Cluster:
    def __init__(self, programs, parent=None, standby_of=None):
        self.folder = Path(tempfile.mkdtemp(prefix="tactics-pg-", dir=parent))
        self.port = free_port()
        self._programs = programs
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        if standby_of:
            copy = ["--no-sync", "--checkpoint=fast", "--write-recovery-conf", "--dbname", standby_of.url()]
            self._run("pg_basebackup", *copy)
        else:
            new = ["--no-sync", "--auth=trust", "--username=tactics", "--encoding=UTF8", "--locale=C"]
            self._run("initdb", *new)
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            settings.write("unix_socket_directories = ''\nshared_buffers = 32MB\n")

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log")

    def stop(self, mode="immediate"):
        """`immediate` is a crash, from which the next start recovers."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def promote(self):
        self._run("pg_ctl", "promote", "--wait")

    @property
    def pid(self):
        """Of the postmaster, or None once it has ended."""
        with suppress(FileNotFoundError):
            return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def remove(self):
        if self.pid:
            self.stop()
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgresql://tactics@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self.folder / "data", *arguments]
        run = subprocess.run(command, user=self.user, cwd=self.folder, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
