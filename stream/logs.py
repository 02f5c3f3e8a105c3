"""Structured logs on standard error: key=value lines, or JSON."""

import logging
import os
import sys

import structlog

FORMAT_VARIABLE = "HEADWIRE_LOG_FORMAT"  # a variable, so that child processes inherit it


def configure_logs(log_format: str | None = None) -> None:
    if log_format:
        os.environ[FORMAT_VARIABLE] = log_format
    renderer: structlog.typing.Processor = (
        structlog.processors.JSONRenderer()
        if os.environ.get(FORMAT_VARIABLE) == "json"
        else structlog.processors.LogfmtRenderer(key_order=["time", "level", "event"])
    )
    stamps: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="%Y-%m-%dT%H:%M:%SZ", key="time"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*stamps, renderer],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    libraries = logging.StreamHandler()
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processor=renderer, foreign_pre_chain=[structlog.stdlib.add_logger_name, *stamps]
        )
    )
    logging.basicConfig(level=logging.WARNING, handlers=[libraries], force=True)
