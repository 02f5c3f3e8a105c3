"""What each process counts. Figures that live in SQL are read at scrape time, in `gauges`."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300, 1800)

ARTICLES = Counter("headwire_articles_total", "Articles read, by what became of them.", ["outcome"])
POLLS = Counter("headwire_polls_total", "Feed polls, by outcome.", ["outcome"])
HEADLINES = Counter("headwire_headlines_total", "Headlines published, by method.", ["method"])
REJECTED_CANDIDATES = Counter(
    "headwire_rejected_candidates_total", "Headline candidates rejected, by reason.", ["reason"]
)
ERRORS = Counter("headwire_errors_total", "Failures that a role recovered from.", ["role"])
ALERT_DELIVERIES = Counter(
    "headwire_alert_deliveries_total", "Attempts to deliver an alert, by outcome.", ["outcome"]
)
CONSUMER_LAG = Gauge(
    "headwire_consumer_lag_messages", "Messages that a role has yet to read.", ["role"]
)
LEADER = Gauge("headwire_leader", "1 while this process holds a role's lease.", ["role"])
STAGE_SECONDS = Histogram(
    "headwire_stage_duration_seconds", "Time for one batch of a stage.", ["stage"], buckets=_SECONDS
)
HEADLINE_DELAY = Histogram(
    "headwire_headline_delay_seconds",
    "From storing the article that made a headline due to storing that headline.",
    buckets=_SECONDS,
)

# A series that first appears at 1 shows no increase to Prometheus, so these start at 0.
for _counter, _labels in {
    ARTICLES: "clustered too_old edited duplicate rejected",
    POLLS: "read unchanged postponed failed",
    ERRORS: "poll cluster headline train alert prune",
    ALERT_DELIVERIES: "delivered failed abandoned",
}.items():
    for _label in _labels.split():
        _counter.labels(_label)
