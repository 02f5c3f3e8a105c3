"""The child process of a Faust app. It imports no SQL, and its parent imports no Faust."""

import asyncio
import logging
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

from stream.children import start_child
from stream.kafka.messages import Subscription

T = TypeVar("T")

LEAVE_SECONDS = 2.0  # for the last commit, and for telling the group that the partitions are free


def run_app(subscription: Subscription[T], role: Connection) -> None:
    start_child(LEAVE_SECONDS)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a service manager signals the whole group
    for library in "faust", "mode", "aiokafka", "asyncio", "stream.kafka":
        logging.getLogger(library).setLevel(logging.CRITICAL)  # the role logs why the app ended
    asyncio.run(_serve(subscription, role))


async def _serve(subscription: Subscription[T], role: Connection) -> None:
    from stream.kafka.app import RoleApp

    app = RoleApp(subscription)
    try:
        await app.serve(role)
    except Exception as error:
        with suppress(OSError):
            role.send(f"{type(error).__name__}: {error}")
    with suppress(Exception):  # the broker drops a silent member soon enough
        await asyncio.wait_for(app.leave(), LEAVE_SECONDS)
    os._exit(0)  # Faust's own shutdown waits for its threads and timers
