"""Broker failures, sorted by what the caller can do about them."""

import logging

from kafka import errors

from newstext.errors import HeadwireError
from storage.errors import ServiceAway
from stream.kafka.settings import KafkaSettings

FAILURES = (errors.KafkaError, OSError)
_REFUSALS = (
    errors.AuthorizationError,
    errors.IncompatibleBrokerVersion,
    errors.InvalidTopicError,
    errors.MessageSizeTooLargeError,
    errors.PolicyViolationError,
    errors.SaslAuthenticationFailedError,
    errors.UnsupportedSaslMechanismError,
    errors.UnsupportedVersionError,
)
_BAD_CERTIFICATE = "CERTIFICATE_VERIFY_FAILED"


class ConnectionLog(logging.Handler):
    """kafka-python raises a bare timeout if it cannot connect, and tells only its log why."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.cause: BaseException | None = None

    def emit(self, record: logging.LogRecord) -> None:
        for argument in record.args or ():
            if not isinstance(argument, FAILURES) or isinstance(argument, errors.KafkaTimeoutError):
                continue
            if not (self.cause and _is_final(self.cause)):  # a refusal stands, whatever follows it
                self.cause = argument


def explain(error: BaseException, settings: KafkaSettings) -> HeadwireError:
    brokers, cause = ",".join(settings.brokers), str(error).partition("\n")[0][:300]
    if _BAD_CERTIFICATE in cause:
        return HeadwireError(
            f"cannot trust Kafka at {brokers}; check the host name and --kafka-ca-file: {cause}"
        )
    if isinstance(error, _REFUSALS):
        return HeadwireError(f"Kafka at {brokers} refused: {cause}")
    is_cut_off = "disconnected" in cause or "Handshake" in cause
    # A broker hangs up right after refusing a password, and the client may see only the hang-up.
    suspects = "the password, and the TLS and SASL" if settings.sasl else "the TLS and SASL"
    hint = f" (if this lasts, check {suspects} options)" if is_cut_off else ""
    return ServiceAway(f"Kafka at {brokers} is not available: {cause}{hint}")


def _is_final(error: BaseException) -> bool:
    return isinstance(error, _REFUSALS) or _BAD_CERTIFICATE in str(error)
