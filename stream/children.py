"""Child processes, for work that would otherwise hold the interpreter lock."""

import multiprocessing
import os
import signal
import threading
import time
from multiprocessing import resource_tracker

from stream.logs import configure_logs

# Not fork: the parent has threads and open connections.
CONTEXT = multiprocessing.get_context("spawn")


def shield_children() -> None:
    """Children inherit this thread's mask, so Ctrl-C cannot hit one that is still starting."""
    resource_tracker.ensure_running()  # starting it would lift the mask
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def start_child(grace_seconds: float = 0.0) -> None:
    """Call this first in a child. The child then ends with its parent, even after kill -9."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    configure_logs()
    threading.Thread(target=_end_with_parent, args=[grace_seconds], daemon=True).start()


def _end_with_parent(grace_seconds: float) -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        time.sleep(grace_seconds)
        os._exit(1)
