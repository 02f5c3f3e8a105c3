"""The page, the JSON API, Atom feeds, /metrics and /healthz."""
