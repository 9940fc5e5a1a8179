"""A real PostgreSQL server, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.programs import eventually, free_port, required


class Postgres:
    def __init__(self, programs, stack):
        debians = map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")))
        initdb = Path(required("initdb", *debians, package="postgresql"))
        self._server = initdb.with_name("postgres")
        self._programs = programs
        self._port = free_port()
        self.url = f"postgresql://floor@127.0.0.1:{self._port}/postgres"
        # It will not run as root, and no other user can enter pytest's own folders.
        self._folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="tablectl-pg-"))
        self._options = {"cwd": self._folder}
        if os.geteuid() == 0:
            shutil.chown(self._folder, "nobody")
            self._options["user"] = "nobody"
        command = [initdb, "-D", self._folder, "-U", "floor", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(command, check=True, capture_output=True, **self._options)
        self.start()
        stack.callback(self.crash)

    def start(self):
        listen = "-h", "127.0.0.1", "-p", self._port, "-k", ""
        self._process = self._programs.start(
            self._server, "-D", self._folder, "-F", *listen, **self._options
        )
        eventually(lambda: self.rows("SELECT 1"))

    def crash(self):
        """This signal ends it with no checkpoint, so that its next start is a recovery."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def rows(self, query):
        """There are none while the server, or what is asked for, is not there."""
        try:
            with psycopg.connect(self.url) as database:
                return database.execute(query).fetchall()
        except (psycopg.OperationalError, psycopg.errors.UndefinedTable):
            return []
