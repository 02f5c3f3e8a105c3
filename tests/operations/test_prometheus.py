"""The files in deploy/, against a real Prometheus and the real daemon."""

import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from urllib.error import URLError
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest
import yaml

from headwire.demo.feeds import load_outlets
from headwire.demo.server import serve_feeds
from tests.docs.pages import ROOT, first_column, needs, sections
from tests.kafka.fixtures import serve
from tests.postgres import free_port

PROMETHEUS, GRAFANA = ROOT / "deploy/prometheus", ROOT / "deploy/grafana"
RULES = yaml.safe_load((PROMETHEUS / "rules.yml").read_text())["groups"][0]["rules"]
PANELS = json.loads((GRAFANA / "dashboards/headwire.json").read_text())["panels"]
QUERIES = [target["expr"] for panel in PANELS for target in panel.get("targets", [])]
PATIENCE = 200  # seconds; only a failing test waits so long


@needs("promtool")
@pytest.mark.parametrize("command", ["check config prometheus.yml", "test rules rules.test.yml"])
def test_promtool_passes(command):
    subprocess.run(["promtool", *command.split()], cwd=PROMETHEUS, check=True)


def test_every_rule_is_documented_and_tested_both_firing_and_silent():
    names = [rule["alert"] for rule in RULES]
    assert first_column(sections("monitoring.md")["Alert rules"]) == names
    tests = yaml.safe_load((PROMETHEUS / "rules.test.yml").read_text())["tests"]
    cases = {(c["alertname"], bool(c["exp_alerts"])) for t in tests for c in t["alert_rule_test"]}
    assert cases == {(name, fires) for name in names for fires in (True, False)}


def test_every_panel_reads_the_provisioned_data_source():
    provisioned = (GRAFANA / "provisioning/datasources/prometheus.yml").read_text()
    (source,) = yaml.safe_load(provisioned)["datasources"]
    assert {panel["datasource"]["uid"] for panel in PANELS if "targets" in panel} == {source["uid"]}


@contextmanager
def running(*command, **settings):
    with subprocess.Popen(list(map(str, command)), **settings) as process:
        try:
            yield process
        finally:
            process.terminate()


def get(host, path, **parameters):
    with urlopen(f"http://{host}{path}?{urlencode(parameters)}") as response:
        return response.read().decode()


def scrape_config(folder, target):
    config = yaml.safe_load((PROMETHEUS / "prometheus.yml").read_text())
    (job,) = config["scrape_configs"]
    config = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": [str(PROMETHEUS / name) for name in config["rule_files"]],
        "scrape_configs": [
            {"job_name": job["job_name"], "static_configs": [{"targets": [target]}]}
        ],
    }
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    return folder / "prometheus.yml"


@pytest.fixture
def broker(tmp_path_factory):
    yield from serve(tmp_path_factory.mktemp("kafka"))


@needs("prometheus")
@pytest.mark.parametrize("mode", ["embedded", "kafka-postgres"])
def test_prometheus_scrapes_the_daemon_and_answers_every_query(
    mode, request, headwire, receiver, tmp_path
):
    database, kafka = [], []
    silent = "errors_total|consumer_lag"  # no series while nothing fails, or without Kafka
    if mode != "embedded":
        database = ["--db", request.getfixturevalue("postgres").new_database()]
        kafka = ["--kafka", request.getfixturevalue("broker").address]
        silent = "errors_total"
    daemon, prometheus = (f"127.0.0.1:{free_port()}" for _ in range(2))

    def query(expression):
        expression = expression.replace("$__rate_interval", "5m")
        return json.loads(get(prometheus, "/api/v1/query", query=expression))["data"]["result"]

    wanted = [
        *(expression for expression in QUERIES if not re.search(silent, expression)),
        "headwire_failing_feeds == 1",
        "headwire_feeds > 1",
        "headwire_model_size_bytes > 0",
        'headwire_alert_deliveries_total{outcome="delivered"} > 0',
    ]
    headwire("watch", "add", "the", "--webhook", receiver.url, *database)
    with ExitStack() as stack:
        feeds = stack.enter_context(serve_feeds(load_outlets(datetime.now(UTC)), live=False))
        run = ["run", *feeds, f"{feeds[0]}-gone", "--listen", daemon, "--retrain-every", "1s"]
        run += database + kafka
        processes = [
            stack.enter_context(running(sys.executable, "-m", "headwire", *run, cwd=tmp_path)),
            stack.enter_context(
                running(
                    "prometheus",
                    f"--config.file={scrape_config(tmp_path, daemon)}",
                    f"--storage.tsdb.path={tmp_path / 'series'}",
                    f"--web.listen-address={prometheus}",
                )
            ),
        ]
        deadline = time.monotonic() + PATIENCE
        while wanted and time.monotonic() < deadline:
            assert [process.poll() for process in processes] == [None, None]
            time.sleep(1)
            with suppress(URLError):  # it is still starting
                wanted = [expression for expression in wanted if not query(expression)]
        assert wanted == []
        for expression in QUERIES:
            query(expression)  # raises if Prometheus refuses it
        (group,) = json.loads(get(prometheus, "/api/v1/rules"))["data"]["groups"]
        assert [rule["health"] for rule in group["rules"]] == ["ok"] * len(RULES)
        assert query('ALERTS{alertstate="firing"}') == []
        exposed = get(daemon, "/metrics")

    subprocess.run(["promtool", "check", "metrics"], input=exposed, text=True, check=True)
    declared = set(re.findall(r"^# TYPE (headwire_\w+)(?<!_created) ", exposed, flags=re.M))
    assert declared == set(first_column(sections("monitoring.md")["Metrics"]))
    expressions = " ".join([*QUERIES, *(rule["expr"] for rule in RULES)])
    assert set(re.findall(r"(headwire_\w+?)(?:_bucket|_sum)?\b", expressions)) <= declared
