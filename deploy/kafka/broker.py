"""A single-node Apache Kafka on loopback, without Docker. It needs Java 17 and Maven.

Run it as a script for a broker in the foreground, on scratch data that goes when it stops.
"""

import argparse
import base64
import hashlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path

HOST = "127.0.0.1"
POM = Path(__file__).with_name("pom.xml")
COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
START_SECONDS = 120
# A small heap, and the quick compiler alone: the broker shares its cores with the daemon.
JAVA_OPTIONS = (
    "-Xmx384m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
)
SINGLE_NODE = {
    "process.roles": "broker,controller",
    "node.id": "1",
    "controller.listener.names": "CONTROLLER",
    "inter.broker.listener.name": "PLAINTEXT",
    "offsets.topic.replication.factor": "1",
    "offsets.topic.num.partitions": "1",
    "transaction.state.log.replication.factor": "1",
    "transaction.state.log.min.isr": "1",
    "transaction.state.log.num.partitions": "1",
    "group.initial.rebalance.delay.ms": "0",
    "log.cleaner.dedupe.buffer.size": str(8 * 2**20),
    # After a crash the broker cannot register again until its old session has run out.
    "broker.heartbeat.interval.ms": "500",
    "broker.session.timeout.ms": "4000",
}


class BrokerError(Exception):
    pass


def missing_programs() -> list[str]:
    needed = ["java"] if _jar_folder().exists() else ["java", "mvn"]
    return [name for name in needed if not shutil.which(name)]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


def jars() -> Path:
    """Fetches the jars from Maven Central on first use."""
    folder = _jar_folder()
    if not folder.exists():
        print(f"Fetching Apache Kafka into {folder}", file=sys.stderr)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            into = f"-DoutputDirectory={scratch}/jars"
            _run(["mvn", "-q", "-B", "-f", str(POM), COPY_JARS, "-DincludeScope=runtime", into])
            if not folder.exists():  # another process may have been quicker
                Path(scratch, "jars").rename(folder)
    return folder


class Broker:
    """`listeners` adds to the plain one, by protocol. The data outlives `kill` and `start`."""

    def __init__(
        self,
        folder: Path,
        port: int | None = None,
        listeners: Mapping[str, int] | None = None,
        settings: Mapping[str, str] | None = None,
        format_options: Sequence[str] = (),
    ) -> None:
        self.port = port or free_port()
        self.address = f"{HOST}:{self.port}"
        self.process: subprocess.Popen[bytes] | None = None
        self._java = ["java", *JAVA_OPTIONS, "-cp", str(jars() / "*")]
        self._config = folder / "server.properties"
        ports = {"PLAINTEXT": self.port, **(listeners or {})}
        advertised = ",".join(f"{name}://{HOST}:{number}" for name, number in ports.items())
        protocols = ",".join(f"{name}:{name}" for name in ports)
        controller = f"{HOST}:{free_port()}"
        properties = {
            **SINGLE_NODE,
            "listeners": f"{advertised},CONTROLLER://{controller}",
            "advertised.listeners": advertised,
            "listener.security.protocol.map": f"{protocols},CONTROLLER:PLAINTEXT",
            "controller.quorum.voters": f"1@{controller}",
            "log.dirs": (folder / "data").as_posix(),
            **(settings or {}),
        }
        self._config.write_text("".join(f"{key}={value}\n" for key, value in properties.items()))
        cluster_id = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        where = [f"--cluster-id={cluster_id}", f"--config={self._config}"]
        _run([*self._java, "kafka.tools.StorageTool", "format", *where, *format_options])

    def start(self) -> None:
        """Returns once the broker takes connections."""
        if self._is_listening():
            raise BrokerError(f"something already listens on {self.address}")
        self.process = subprocess.Popen([*self._java, "kafka.Kafka", str(self._config)])
        deadline = time.monotonic() + START_SECONDS
        while not self._is_listening():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise BrokerError("Kafka did not start")
            time.sleep(0.1)

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0


def _jar_folder() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "headwire" / f"kafka-{hashlib.sha256(POM.read_bytes()).hexdigest()[:12]}"


def _run(command: Sequence[str]) -> None:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise BrokerError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")


def _serve(port: int) -> int:
    if missing := missing_programs():
        raise BrokerError(f"install {' and '.join(missing)} first (Java 17 or later, and Maven)")
    with tempfile.TemporaryDirectory(prefix="headwire-kafka-") as scratch:
        broker = Broker(Path(scratch), port)
        try:
            broker.start()
            print(f"Kafka is ready on {broker.address}. Ctrl-C stops it.", flush=True)
            assert broker.process
            return broker.process.wait()
        finally:
            broker.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=9092)
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda *_: sys.exit())
    try:
        sys.exit(_serve(parser.parse_args().port))
    except BrokerError as error:
        sys.exit(f"kafka: {error}")


if __name__ == "__main__":
    main()
