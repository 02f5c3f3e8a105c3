"""No container runs here: the file is validated, and its commands run as plain processes."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
import yaml

from deploy.kafka import broker as launcher
from deploy.kafka.broker import free_port
from storage.database import open_database
from tests.faults.roles import fetch, wait_for
from tests.kafka.fixtures import serve
from tests.news import FERRY, reports, rows, write_articles
from tests.stream.feeds.site import Site, item, rss

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
ROLES = {name: service for name, service in SERVICES.items() if "build" in service}
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def test_docker_compose_accepts_the_file():
    if not shutil.which("docker-compose"):
        pytest.skip("docker-compose is not on the PATH")
    done = subprocess.run(["docker-compose", "config", "-q"], cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_every_service_is_checked_and_published_on_loopback_only():
    for service in SERVICES.values():
        assert service["healthcheck"]["test"]
        assert all(port.startswith("127.0.0.1:") for port in service.get("ports", ()))
        mounted = [volume.partition(":")[0] for volume in service.get("volumes", ())]
        assert all((ROOT / path).is_dir() for path in mounted if path.startswith("."))
    assert "ports" not in SERVICES["headline"]  # or it could not be scaled


def test_the_image_has_every_package_and_does_not_run_as_root():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    copied = set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert copied >= {*packages, project["project"]["readme"], "pyproject.toml", "constraints.txt"}
    assert int(re.findall(r"^USER (\d+)", DOCKERFILE, re.MULTILINE)[-1]) > 0
    assert 'ENTRYPOINT ["headwire"]' in DOCKERFILE


def here(text, addresses):
    """With the containers' addresses replaced by ones on this machine."""
    return re.sub("|".join(map(re.escape, addresses)), lambda found: addresses[found[0]], text)


@pytest.fixture
def addresses(postgres, tmp_path, monkeypatch):
    """Starts a broker with the file's settings alone, and gives a new database."""
    inner, outer, controller = (f"127.0.0.1:{free_port()}" for _ in range(3))
    addresses = {
        **dict.fromkeys(["kafka:19092", "0.0.0.0:19092"], inner),
        **dict.fromkeys(["127.0.0.1:9092", "0.0.0.0:9092"], outer),
        "127.0.0.1:9093": controller,
        "/var/lib/kafka/data": str(tmp_path / "kafka"),
        "postgresql://headwire@postgres:5432/headwire": postgres.new_database(),
    }
    settings = {
        name.removeprefix("KAFKA_").lower().replace("_", "."): here(value, addresses)
        for name, value in SERVICES["kafka"]["environment"].items()
        if name != "KAFKA_HEAP_OPTS"
    }
    monkeypatch.setattr(launcher, "SINGLE_NODE", {})
    with contextmanager(serve)(tmp_path, port=int(outer.partition(":")[2]), settings=settings):
        yield addresses


@pytest.mark.timeout(600)
def test_the_roles_commands_and_environment_turn_news_into_a_headline(
    addresses, headwire, tmp_path
):
    def environment(name, port=0):
        known = addresses | {"0.0.0.0:8080": f"127.0.0.1:{port}"}
        return {key: here(value, known) for key, value in ROLES[name]["environment"].items()}

    def is_healthy(name, port):
        _, _, *check = ROLES[name]["healthcheck"]["test"]
        check = [here(part, {"127.0.0.1:8080": f"127.0.0.1:{port}"}) for part in check]
        return subprocess.run([sys.executable, *check], capture_output=True).returncode == 0

    ferry, ports = reports(FERRY[:5], "ferry"), {name: free_port() for name in ROLES}
    assert not is_healthy("web", ports["web"])
    with ExitStack() as stack:
        processes = []
        for name, service in ROLES.items():
            command = [sys.executable, "-m", "headwire", *service["command"]]
            env = os.environ | environment(name, ports[name])
            processes.append(stack.enter_context(subprocess.Popen(command, env=env, cwd=tmp_path)))
            stack.callback(processes[-1].kill)
        # One article by a feed, added as in `docker compose exec`, and four from the host.
        site = stack.enter_context(closing(Site()))
        last = item(
            ferry[4].title, "ferry", date=ferry[4].published.isoformat(), text=ferry[4].text
        )
        headwire("feeds", "add", site.serve(rss(last)), env=environment("poll"))
        path = write_articles(tmp_path / "news.jsonl", ferry[:4])
        headwire("publish", path, "--kafka", addresses["127.0.0.1:9092"])
        db = stack.enter_context(open_database(environment("web")["HEADWIRE_DB"]))
        wait_for(lambda: rows(db, "SELECT 1 FROM story_headlines"), "the headline")
        assert "Port Alder" in fetch(ports["web"], "/api/stories")[1]
        for name, port in ports.items():
            assert is_healthy(name, port)
            assert "headwire_" in fetch(port, "/metrics")[1]
        for process in processes:
            process.terminate()
        assert [process.wait() for process in processes] == [0] * len(ROLES)
