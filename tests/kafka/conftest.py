import shutil
import subprocess
from types import SimpleNamespace

import pytest

from deploy.kafka.broker import free_port
from tests.docs.reader import shell  # noqa: F401
from tests.kafka.fixtures import driver, kafka, serve, store  # noqa: F401

PASSWORD = "marmalade-Otter-7"


@pytest.fixture(scope="session")
def secure(tmp_path_factory):
    """The ports and credentials of the broker's secured listeners."""
    if not shutil.which("openssl"):
        pytest.skip("the broker's certificate needs openssl on the PATH")
    folder = tmp_path_factory.mktemp("tls")
    cert, key, both = folder / "cert.pem", folder / "key.pem", folder / "both.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    both.write_text(key.read_text() + cert.read_text())
    ports = {name: free_port() for name in ("SSL", "SASL_SSL", "SASL_PLAINTEXT")}
    return SimpleNamespace(cert=cert, key=key, both=both, ports=ports, password=PASSWORD)


@pytest.fixture(scope="session")
def broker(tmp_path_factory, secure):
    settings = {
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": secure.both,
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": secure.cert,
        "listener.name.ssl.ssl.client.auth": "required",
        "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
    }
    modules = "org.apache.kafka.common.security"
    for listener in "listener.name.sasl_ssl", "listener.name.sasl_plaintext":
        plain = f'{modules}.plain.PlainLoginModule required user_desk="{PASSWORD}";'
        settings[f"{listener}.plain.sasl.jaas.config"] = plain
        for mechanism in "scram-sha-256", "scram-sha-512":
            scram = f"{modules}.scram.ScramLoginModule required;"
            settings[f"{listener}.{mechanism}.sasl.jaas.config"] = scram
    users = [f"--add-scram=SCRAM-SHA-{n}=[name=desk,password={PASSWORD}]" for n in (256, 512)]
    folder = tmp_path_factory.mktemp("kafka")
    yield from serve(folder, listeners=secure.ports, settings=settings, format_options=users)
