# promtool test rules deploy/prometheus/rules.test.yml
rule_files: [rules.yml]
evaluation_interval: 1m

tests:
  - name: a process stops answering
    interval: 1m
    input_series:
      - {series: 'up{job="headwire", instance="a"}', values: 1x4 0x10}
    alert_rule_test:
      - alertname: HeadwireDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, job: headwire, instance: a}
            exp_annotations:
              summary: A Headwire process does not answer. Read its log.

  - name: no process is known at all
    interval: 1m
    input_series: []
    alert_rule_test:
      - alertname: HeadwireDown
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, job: headwire}
            exp_annotations:
              summary: A Headwire process does not answer. Read its log.

  - name: a quick restart
    interval: 1m
    input_series:
      - {series: 'up{job="headwire", instance="a"}', values: 1x4 0 0 1x10}
    alert_rule_test:
      - {alertname: HeadwireDown, eval_time: 6m, exp_alerts: []}

  - name: the database stays away
    interval: 1m
    input_series:
      - {series: 'headwire_database_up{job="headwire", instance="a"}', values: 1x4 0x10}
    alert_rule_test:
      - alertname: HeadwireDatabaseAway
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, job: headwire, instance: a}
            exp_annotations:
              summary: The database does not answer. Headwire waits, and resumes by itself.

  - name: the database restarts
    interval: 1m
    input_series:
      - {series: 'headwire_database_up{job="headwire", instance="a"}', values: 1x4 0 0 1x10}
    alert_rule_test:
      - {alertname: HeadwireDatabaseAway, eval_time: 6m, exp_alerts: []}

  - name: a role fails every minute
    interval: 1m
    input_series:
      - {series: 'headwire_errors_total{job="headwire", instance="a", role="cluster"}', values: 0+1x20}
    alert_rule_test:
      - alertname: HeadwireErrors
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, role: cluster}
            exp_annotations:
              summary: A role keeps failing and trying again. Its log gives the reason.

  - name: one burst of failures
    interval: 1m
    input_series:
      - {series: 'headwire_errors_total{job="headwire", instance="a", role="cluster"}', values: 0 0 40x20}
    alert_rule_test:
      - {alertname: HeadwireErrors, eval_time: 20m, exp_alerts: []}

  - name: articles stop
    interval: 1m
    input_series:
      - {series: 'headwire_database_up{job="headwire", instance="a"}', values: 1x240}
      - {series: 'headwire_articles_total{job="headwire", instance="a", outcome="stored"}', values: 0+5x20 100x220}
    alert_rule_test:
      - alertname: HeadwireNoArticles
        eval_time: 4h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: No article has come for three hours. Check the feeds and the producers.

  - name: no article ever came
    interval: 1m
    input_series:
      - {series: 'headwire_database_up{job="headwire", instance="a"}', values: 1x240}
    alert_rule_test:
      - alertname: HeadwireNoArticles
        eval_time: 4h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: No article has come for three hours. Check the feeds and the producers.

  - name: a quiet night
    interval: 1m
    input_series:
      - {series: 'headwire_database_up{job="headwire", instance="a"}', values: 1x240}
      - {series: 'headwire_articles_total{job="headwire", instance="a", outcome="stored"}', values: 7x119 8x121}
    alert_rule_test:
      - {alertname: HeadwireNoArticles, eval_time: 4h, exp_alerts: []}

  - name: half of the feeds fail
    interval: 1m
    input_series:
      - {series: 'headwire_feeds{job="headwire", instance="a"}', values: 20x40}
      - {series: 'headwire_failing_feeds{job="headwire", instance="a"}', values: 10x40}
    alert_rule_test:
      - alertname: HeadwireFeedsFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over a quarter of the feeds fail. `headwire feeds list` gives the reasons.

  - name: a few feeds fail
    interval: 1m
    input_series:
      - {series: 'headwire_feeds{job="headwire", instance="a"}', values: 20x40}
      - {series: 'headwire_failing_feeds{job="headwire", instance="a"}', values: 3x40}
    alert_rule_test:
      - {alertname: HeadwireFeedsFailing, eval_time: 40m, exp_alerts: []}

  - name: there are no feeds
    interval: 1m
    input_series:
      - {series: 'headwire_feeds{job="headwire", instance="a"}', values: 0x40}
      - {series: 'headwire_failing_feeds{job="headwire", instance="a"}', values: 0x40}
    alert_rule_test:
      - {alertname: HeadwireFeedsFailing, eval_time: 40m, exp_alerts: []}

  - name: the inbox keeps growing
    interval: 1m
    input_series:
      - {series: 'headwire_inbox_articles{job="headwire", instance="a"}', values: 0+200x30}
    alert_rule_test:
      - alertname: HeadwireInboxBacklog
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Articles wait to be clustered. Check that the cluster role runs.

  - name: two processes report one small inbox
    interval: 1m
    input_series:
      - {series: 'headwire_inbox_articles{job="headwire", instance="a"}', values: 600x30}
      - {series: 'headwire_inbox_articles{job="headwire", instance="b"}', values: 600x30}
    alert_rule_test:
      - {alertname: HeadwireInboxBacklog, eval_time: 30m, exp_alerts: []}

  - name: the lag keeps growing
    interval: 1m
    input_series:
      - {series: 'headwire_consumer_lag_messages{job="headwire", instance="a", role="cluster"}', values: 0+200x30}
    alert_rule_test:
      - alertname: HeadwireConsumerLag
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, role: cluster}
            exp_annotations:
              summary: A role is far behind its Kafka topic.

  - name: a burst is worked off
    interval: 1m
    input_series:
      - {series: 'headwire_consumer_lag_messages{job="headwire", instance="a", role="cluster"}', values: 9000-1000x9 0x10}
    alert_rule_test:
      - {alertname: HeadwireConsumerLag, eval_time: 16m, exp_alerts: []}

  - name: no worker takes a job
    interval: 1m
    input_series:
      - {series: 'headwire_oldest_job_age_seconds{job="headwire", instance="a"}', values: 0+60x20}
    alert_rule_test:
      - alertname: HeadwireHeadlinesLate
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A headline is over ten minutes late. Check the workers, or add one.

  - name: the workers are a little behind
    interval: 1m
    input_series:
      - {series: 'headwire_oldest_job_age_seconds{job="headwire", instance="a"}', values: 45x20}
    alert_rule_test:
      - {alertname: HeadwireHeadlinesLate, eval_time: 20m, exp_alerts: []}

  - name: stories wait two days for training
    interval: 1m
    input_series:
      - {series: 'headwire_training_wait_seconds{job="headwire", instance="a"}', values: 172000+60x120}
    alert_rule_test:
      - alertname: HeadwireModelStale
        eval_time: 2h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: There are new stories, but no training for two days. Check the train role.

  - name: an old model with nothing new to learn
    interval: 1m
    input_series:
      - {series: 'headwire_training_wait_seconds{job="headwire", instance="a"}', values: 0x120}
      - {series: 'headwire_model_age_seconds{job="headwire", instance="a"}', values: 900000+60x120}
    alert_rule_test:
      - {alertname: HeadwireModelStale, eval_time: 2h, exp_alerts: []}

  - name: a producer sends nothing readable
    interval: 1m
    input_series:
      - {series: 'headwire_quarantined_records{job="headwire", instance="a"}', values: 0+10x60}
    alert_rule_test:
      - alertname: HeadwireQuarantineGrowing
        eval_time: 1h
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 100 records in an hour could not be read. A producer may have changed.

  - name: a large quarantine that hardly grows
    interval: 1m
    input_series:
      - {series: 'headwire_quarantined_records{job="headwire", instance="a"}', values: 5000+1x60}
    alert_rule_test:
      - {alertname: HeadwireQuarantineGrowing, eval_time: 1h, exp_alerts: []}

  - name: a destination stays down
    interval: 1m
    input_series:
      - {series: 'headwire_oldest_alert_age_seconds{job="headwire", instance="a"}', values: 0+60x30}
    alert_rule_test:
      - alertname: HeadwireAlertsUndelivered
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A watch's alerts do not arrive. `headwire watch list` gives the reason.

  - name: a retry succeeds
    interval: 1m
    input_series:
      - {series: 'headwire_oldest_alert_age_seconds{job="headwire", instance="a"}', values: 0+60x12 0x10}
    alert_rule_test:
      - {alertname: HeadwireAlertsUndelivered, eval_time: 12m, exp_alerts: []}
