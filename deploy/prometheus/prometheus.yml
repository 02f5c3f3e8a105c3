# For docker-compose.yml. docs/monitoring.md shows the job for a daemon that runs on its own.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - rules.yml

scrape_configs:
  - job_name: headwire
    # Listed by name, so that a stopped service shows as down.
    static_configs:
      - targets: [poll:8080, cluster:8080, train:8080, web:8080]
    # The workers can be scaled: their name has an address for each.
    dns_sd_configs:
      - names: [headline]
        type: A
        port: 8080
        refresh_interval: 15s
