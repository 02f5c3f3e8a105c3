"""Polling RSS, Atom and JSON feeds."""
