# Every process reports the figures that live in SQL, so those are read with max(), not sum().
groups:
  - name: headwire
    rules:
      - alert: HeadwireDown
        expr: up{job="headwire"} == 0 or absent(up{job="headwire"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A Headwire process does not answer. Read its log.

      - alert: HeadwireDatabaseAway
        expr: headwire_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The database does not answer. Headwire waits, and resumes by itself.

      - alert: HeadwireErrors
        expr: sum by (role) (rate(headwire_errors_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A role keeps failing and trying again. Its log gives the reason.

      - alert: HeadwireNoArticles
        expr: >
          max(headwire_database_up) == 1
          unless sum(rate(headwire_articles_total[10m])) > 0
        for: 3h
        labels: {severity: warning}
        annotations:
          summary: No article has come for three hours. Check the feeds and the producers.

      - alert: HeadwireFeedsFailing
        expr: max(headwire_failing_feeds) / max(headwire_feeds) > 0.25
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of the feeds fail. `headwire feeds list` gives the reasons.

      - alert: HeadwireInboxBacklog
        expr: max(headwire_inbox_articles) > 1000
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Articles wait to be clustered. Check that the cluster role runs.

      - alert: HeadwireConsumerLag
        expr: max by (role) (headwire_consumer_lag_messages) > 1000
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A role is far behind its Kafka topic.

      - alert: HeadwireHeadlinesLate
        expr: max(headwire_oldest_job_age_seconds) > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A headline is over ten minutes late. Check the workers, or add one.

      - alert: HeadwireModelStale
        expr: max(headwire_training_wait_seconds) > 2 * 86400
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: There are new stories, but no training for two days. Check the train role.

      - alert: HeadwireQuarantineGrowing
        expr: max(delta(headwire_quarantined_records[1h])) > 100
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 100 records in an hour could not be read. A producer may have changed.

      - alert: HeadwireAlertsUndelivered
        expr: max(headwire_oldest_alert_age_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A watch's alerts do not arrive. `headwire watch list` gives the reason.
