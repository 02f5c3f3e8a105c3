"""Stopping cleanly on Ctrl-C and SIGTERM."""

import os
import signal
from threading import Event, Thread


def stop_on_signal() -> Event:
    """The first signal sets the event. A second ends the process at once, which is also safe."""
    stop = Event()

    def handle(number: int, frame: object) -> None:
        if stop.is_set():
            os._exit(128 + number)
        # In a thread, since the interrupted code may hold the event's lock.
        Thread(target=stop.set).start()

    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, handle)
    return stop
