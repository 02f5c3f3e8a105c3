"""The daemon's roles as real processes, which a test may kill."""

import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import suppress

import psutil

from storage.errors import ServiceAway
from tests.postgres import free_port

PATIENCE_SECONDS = 240  # generous: it only turns a hang into a failure


def wait_for(condition, what, pause=0.1):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(ServiceAway):
            if result := condition():
                return result
        time.sleep(pause)
    raise TimeoutError(f"gave up waiting for {what}")


def fetch(port, path):
    """The status and the text, or (None, "") if nothing listens yet."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{port}{path}", timeout=30) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()
    except OSError:
        return None, ""


class Role:
    def __init__(self, name, folder, *options):
        self.name, self.port, self.log = name, free_port(), folder / f"{name}.log"
        listen = ["--listen", f"127.0.0.1:{self.port}"]
        command = [sys.executable, "-m", "headwire", "run", "--roles", name, *listen, *options]
        with self.log.open("ab") as log:
            self.process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=log)

    def get(self, path):
        assert self.process.poll() is None, self.log.read_text()
        return fetch(self.port, path)

    def children(self):
        """Its workers, trainer and Faust apps, but not Python's resource tracker."""
        found = []
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                if "--multiprocessing-fork" in child.cmdline():
                    found.append(child)
        return found

    def kill(self, with_children=True):
        """kill -9. With its children, as when the machine fails; without, they must follow."""
        children = self.children() if self.process.poll() is None else []
        for process in [self.process, *(children if with_children else ())]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_for(lambda: not any(map(_is_alive, children)), "the orphans to end")

    def stop(self):
        wait_for(lambda: self.get("/healthz")[0], "a role to start")
        self.process.terminate()
        assert self.process.wait(PATIENCE_SECONDS) == 0, self.log.read_text()


def _is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
