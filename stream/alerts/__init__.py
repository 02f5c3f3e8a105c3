"""Alerts for watchlists: matching stories go into an outbox in SQL, and from there out."""

from stream.alerts.rounds import send_alerts

__all__ = ["send_alerts"]
