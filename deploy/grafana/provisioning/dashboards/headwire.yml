apiVersion: 1
providers:
  - name: Headwire
    type: file
    options:
      path: /var/lib/grafana/dashboards
