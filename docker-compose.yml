# Headwire on Kafka and PostgreSQL, with one service for each role. See docs/kafka.md.
name: headwire

x-role: &role
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    HEADWIRE_DB: postgresql://headwire@postgres:5432/headwire
    PGPASSWORD: ${POSTGRES_PASSWORD:-headwire}
    HEADWIRE_KAFKA: kafka:19092
    # Prometheus scrapes every role. Only the page's port is published, and only on loopback.
    HEADWIRE_LISTEN: 0.0.0.0:8080
    HEADWIRE_PUBLIC: "true"
  depends_on:
    kafka: {condition: service_healthy}
    postgres: {condition: service_healthy}
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - >-
        import http.client; c = http.client.HTTPConnection('127.0.0.1:8080');
        c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)
    interval: 15s
    timeout: 10s
    start_period: 60s

services:
  poll:
    <<: *role
    command: [run, --roles, poll]

  cluster:
    <<: *role
    command: [run, --roles, cluster]

  # More of them: docker compose up -d --scale headline=4
  headline:
    <<: *role
    command: [run, --roles, headline]

  train:
    <<: *role
    command: [run, --roles, train]

  web:
    <<: *role
    # Other host names are refused, or a hostile site could read the page by DNS rebinding.
    command: [run, --roles, web, --allow-host, web]
    ports: ["127.0.0.1:8080:8080"]

  kafka:
    image: apache/kafka:4.1.1
    restart: unless-stopped
    # The image drops all its default settings once one is given, so this list is complete.
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INTERNAL://0.0.0.0:19092,HOST://0.0.0.0:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INTERNAL:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      # With one replica, only the disk keeps an acknowledged article through a power cut.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_HEAP_OPTS: -Xmx512m
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 20s
      timeout: 20s
      start_period: 60s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: headwire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-headwire}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, headwire]
      interval: 5s
      start_period: 30s

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:9090/-/ready"]
      interval: 15s

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./deploy/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./deploy/grafana/dashboards:/var/lib/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    depends_on: [prometheus]
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:3000/api/health"]
      interval: 15s
      start_period: 30s

volumes:
  kafka:
  postgres:
  prometheus:
  grafana:
