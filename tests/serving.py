"""The real server in a process of its own, and a real browser. The benchmarks use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import yaml

SECONDREAD = [sys.executable, "-m", "secondread"]
ROOT = Path(__file__).parent.parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition):
    """Wait for the condition to give something true, and give that."""
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def cli(*arguments, **options):
    command = [*SECONDREAD, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


class Server:
    """`command` may hold `{port}`. The database is given through the environment.

    `judge` is named in a configuration that names none, since the pages would choose `local` and its models.
    """

    def __init__(self, db, command=None, env=None, cwd=None, judge="rules"):
        self.db, self.port = db, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx2.Client(base_url=self.url, trust_env=False, timeout=120)
        self.log = Path(f"{db}.log")
        self._command = [
            str(p).format(port=self.port) for p in command or [*SECONDREAD, "serve", "--port={port}"]
        ]
        self._env = {
            **os.environ,
            "SECONDREAD_DB": str(db),
            "STREAMLIT_SERVER_HEADLESS": "true",
            **(env or {}),
        }
        self._cwd, self._judge = cwd, judge

    def _naming_judge(self):
        given = self._env.get("SECONDREAD_CONFIG")
        config = (given and yaml.safe_load(Path(given).read_text(encoding="utf-8"))) or {}
        config["judge"] = {"name": self._judge} | (config.get("judge") or {})
        path = Path(f"{self.db}.yaml").resolve()
        path.write_text(yaml.safe_dump(config), encoding="utf-8")
        return self._env | {"SECONDREAD_CONFIG": str(path)}

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, env=self._naming_judge(), cwd=self._cwd, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 180
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.http.get("/_stcore/health").raise_for_status()
                return self
            except httpx2.HTTPError:
                time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"the server didn't start:\n{self.log.read_text()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        self.http.close()

    def store(self, data, **query):
        return self.http.post("/api/reports", json=data, params=query).raise_for_status().json()

    def items(self, **query):
        return self.http.get("/api/items", params=query).raise_for_status().json()["items"]

    def review(self, item, verdict, reviewer="first", **fields):
        body = {"item": item["key"], "verdict": verdict, "reviewer": reviewer, **fields}
        return self.http.post("/api/reviews", json=body)


def chromium_path():
    names = [os.environ.get("SECONDREAD_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-quic"])
