"""The connection arguments, which kafka-python and aiokafka spell alike."""

import ssl
from typing import Any

from newstext.errors import HeadwireError
from stream.kafka.settings import KafkaSettings, Tls


def connection_arguments(settings: KafkaSettings) -> dict[str, Any]:
    transport = "SSL" if settings.tls else "PLAINTEXT"
    arguments: dict[str, Any] = {
        "bootstrap_servers": list(settings.brokers),
        "client_id": "headwire",
        "security_protocol": f"SASL_{transport}" if settings.sasl else transport,
    }
    if settings.tls:
        arguments["ssl_context"] = _context(settings.tls)
    if settings.sasl:
        arguments["sasl_mechanism"] = settings.sasl.mechanism
        arguments["sasl_plain_username"] = settings.sasl.username
        arguments["sasl_plain_password"] = settings.sasl.password
    return arguments


def _context(tls: Tls) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=tls.ca_file)
        if tls.cert_file:
            # The empty password fails on an encrypted key, where OpenSSL would prompt for one.
            context.load_cert_chain(tls.cert_file, tls.key_file, password="")
    except OSError as error:
        raise HeadwireError(
            f"cannot use the Kafka certificate files, which must be unencrypted PEM: {error}"
        ) from None
    return context
