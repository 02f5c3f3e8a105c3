"""A stream of news through separate roles, with a fault after each slice of it."""

import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from email.utils import format_datetime
from random import Random
from threading import Event

import psutil

from storage import jobs
from storage.database import open_database
from stream.embedded import EmbeddedDriver
from stream.kafka.driver import KafkaDriver
from stream.supervisor import keep_trying
from tests.faults.roles import PATIENCE_SECONDS, Role, wait_for
from tests.news import rows
from tests.stream.feeds.site import Site, item, rss

# Every role comes in the first five. The two that do the work come most often.
VICTIMS = ("cluster", "headline", "poll", "train", "web", *("cluster", "headline") * 6, "poll")
KILLS_PER_ROUND = 25  # each round also restarts the services, and adds and removes a worker
OUTAGE_SECONDS = 3
NOTICE_SOURCE = "post.example"


class Chaos:
    """`postgres` and `broker` are the servers to restart; `kafka` is None for embedded mode."""

    def __init__(self, folder, url, postgres=None, broker=None, kafka=None, seed=0):
        self.faults, self.notices = Counter(), []
        self._folder, self._url, self._random = folder, url, Random(seed)
        self._postgres, self._broker, self._kafka = postgres, broker, kafka
        self._roles = []

    def run(self, articles, kills):
        with ExitStack() as stack:
            self._site = stack.enter_context(closing(Site()))
            self._feed = self._site.route("/feed", lambda ask: ask.answer(rss(*self.notices)))
            stack.callback(lambda: [role.kill() for role in self._roles])
            for name in "cluster", "headline", "poll":  # together, on an empty database
                self._start(name)
            wait_for(lambda: all(role.get("/healthz")[0] for role in self._roles), "the roles")
            self._db = db = stack.enter_context(open_database(self._url))
            driver = KafkaDriver(db, self._kafka) if self._kafka else EmbeddedDriver(db)
            self._driver = stack.enter_context(closing(driver))
            plan = self._plan(kills)
            # The rest is for faults that miss the work and have to be tried with another slice.
            size = max(1, len(articles) // (2 * len(plan) + 4))
            self._slices = (articles[n : n + size] for n in range(0, len(articles), size))
            self._notice_date = format_datetime(articles[0].published)
            self._feed_slice()
            wait_for(self._is_settled, "the roles to get to work")
            for fault in plan:
                fault()
            while self._feed_slice():
                pass
            wait_for(self._is_settled, "the roles to catch up by themselves", 0.5)
            wait_for(lambda: all(r.get("/healthz")[0] == 200 for r in self._roles), "health")
            for role in self._roles:
                role.stop()

    def _plan(self, kills):
        plan = []
        others = [self._add_worker, self._restart_database, self._remove_worker]
        for first in range(0, kills, KILLS_PER_ROUND):
            numbers = range(first, min(kills, first + KILLS_PER_ROUND))
            faults = [lambda n=n: self._kill(VICTIMS[n % len(VICTIMS)]) for n in numbers]
            for place, other in enumerate([*others, self._restart_broker]):
                faults.insert(place + 1 + place * len(numbers) // 4, other)
            plan += faults
        return plan

    def _start(self, name):
        options = ["--db", self._url, "--retrain-every", "1s", "--poll-every", "1s"]
        options += ["--poll-quiet-every", "1s", *([self._feed] if name == "poll" else [])]
        if self._kafka:
            options += ["--kafka", self._broker.address, "--kafka-prefix", self._kafka.prefix]
        self._roles.append(Role(name, self._folder, *options))
        return self._roles[-1]

    def _named(self, name):
        return [role for role in self._roles if role.name == name]

    def _feed_slice(self):
        articles = next(self._slices, [])
        keep_trying("test", Event(), lambda: self._driver.publish(articles), PATIENCE_SECONDS)
        return articles

    def _add_notice(self):
        number = len(self.notices)
        title = f"Harbour notice {number}: berth {number * 7} is closed"
        self.notices.append(item(title, f"notice/{number}", date=self._notice_date))

    def _pending_jobs(self):
        with self._db.read() as conn:
            return len(jobs.available(conn, 1, jobs.Pace.live().due_by, jobs.Pace.live()))

    def _is_settled(self):
        query = f"SELECT count(*) FROM articles WHERE source = '{NOTICE_SOURCE}'"
        return (
            rows(self._db, query)[0][0] >= len(self.notices)
            and not self._driver.backlog()
            and not self._pending_jobs()
            and not rows(self._db, "SELECT id FROM announcements LIMIT 1")
        )

    def _catch_at_work(self, name):
        """Waits until the role is past its start, and gives it work. False if none is left."""
        if name == "poll":
            self._add_notice()
            asked = len(self._site.requests)
            wait_for(lambda: len(self._site.requests) > asked, "a poll", 0.005)
            time.sleep(self._random.uniform(0, 0.2))
            return True
        if name in ("train", "web"):
            wait_for(lambda: rows(self._db, "SELECT 1 FROM headlines LIMIT 1"), "a headline")
            role = self._start(name)
            wait_for(role.children if name == "train" else lambda: role.get("/")[0], name)
            time.sleep(self._random.uniform(0, 1))
            return bool(self._feed_slice())
        has_work = self._driver.backlog if name == "cluster" else self._pending_jobs
        wait_for(lambda: not has_work(), f"the {name} role to recover")
        longest_delay = 0.5
        while self._feed_slice():
            if name == "headline":
                wait_for(lambda: has_work() or not self._driver.backlog(), "jobs", 0.02)
            time.sleep(self._random.uniform(0, longest_delay))
            if has_work():
                return True
            longest_delay /= 10
        return False

    def _kill(self, name):
        is_at_work = self._catch_at_work(name)
        role, way = self._random.choice(self._named(name)), self._random.randrange(4)
        if way == 0 and name != "train" and (children := role.children()):
            with suppress(psutil.NoSuchProcess):
                self._random.choice(children).kill()
        else:
            role.kill(with_children=way == 1)
            self._roles.remove(role)
            if name not in ("train", "web"):  # which would only slow the run down
                self._start(name)
        self.faults[f"kill {name}" if is_at_work else "kill with no work left"] += 1

    def _add_worker(self):
        self._feed_slice()
        self._start("headline")
        self.faults["add a worker"] += 1

    def _remove_worker(self):
        self._feed_slice()
        role = self._named("headline")[0]
        role.stop()
        self._roles.remove(role)
        self.faults["remove a worker"] += 1

    def _restart_database(self):
        if self._postgres:
            self._outage("database", self._postgres.stop, self._postgres.start)

    def _restart_broker(self):
        if self._kafka:
            self._outage("broker", self._broker.kill, self._broker.start)

    def _outage(self, service, stop, start):
        self._catch_at_work("cluster")
        stop()
        try:
            self._add_notice()
            [clusterer] = self._named("cluster")
            wait_for(lambda: clusterer.get("/healthz")[0] == 503, "the outage to show")
            time.sleep(OUTAGE_SECONDS)
        finally:
            start()
        self.faults[f"restart the {service}"] += 1
