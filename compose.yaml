# A whole heapflux on one machine: docker compose up. See docs/deploy.md.
name: heapflux

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Docker's default is noexec, and Kafka's codecs unpack native libraries here.
  tmpfs: ["/tmp:exec,mode=1777,size=64m"]
  restart: unless-stopped
  logging:
    driver: local

x-checked: &checked
  interval: 5s
  timeout: 3s
  retries: 5
  start_period: 2m

x-engine: &engine
  <<: *confined
  image: heapflux
  pull_policy: never
  environment:
    HEAPFLUX_BOOTSTRAP: kafka:19092
  mem_limit: 512m
  depends_on:
    job: {condition: service_healthy}

services:
  kafka:
    <<: *confined
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:${KAFKA_PORT:-9092}
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # One node holds one copy.
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 100
      KAFKA_LOG_DIRS: /var/lib/kafka/data/topics
      LOG_DIR: /var/lib/kafka/data/logs
      KAFKA_LOG4J_ROOT_LOGLEVEL: WARN
      KAFKA_HEAP_OPTS: -Xmx512m
    ports: ["127.0.0.1:${KAFKA_PORT:-9092}:9092"]
    volumes:
      - kafka:/var/lib/kafka/data
      # The image writes the variables above into this folder.
      - /opt/kafka/config
    healthcheck:
      <<: *checked
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/19092"]

  # Makes the job's HTTP token once. Prometheus's image is here for its shell.
  token:
    <<: *confined
    image: &prometheus prom/prometheus:v3.13.1
    restart: "no"
    # A new volume belongs to root.
    user: "0"
    network_mode: none
    entrypoint: [sh, -ec]
    command:
      - |
        test -s /run/heapflux/token || head -c 24 /dev/urandom | base64 | tr +/ xy >/run/heapflux/token
        chmod 444 /run/heapflux/token
        echo "Grafana:  http://localhost:${GRAFANA_PORT:-3000}"
        echo "heapflux: http://localhost:${DASHBOARD_PORT:-8080} with any name, and the password that this prints:"
        echo "          docker compose exec job cat /run/heapflux/token"
    volumes: ["token:/run/heapflux"]

  job:
    <<: *confined
    image: heapflux
    build: {context: ., dockerfile: deploy/image/Dockerfile}
    pull_policy: build
    command: [run]
    environment:
      HEAPFLUX_BOOTSTRAP: kafka:19092
      HEAPFLUX_CONFIG: /etc/heapflux/heapflux.yaml
      HEAPFLUX_LANES: 2
      HEAPFLUX_HTTP_HOST: 0.0.0.0
      HEAPFLUX_HTTP_PORT: 8080
      HEAPFLUX_HTTP_TOKEN_FILE: /run/heapflux/token
    mem_limit: 768m
    ports: ["127.0.0.1:${DASHBOARD_PORT:-8080}:8080"]
    volumes:
      - ./deploy/compose/heapflux.yaml:/etc/heapflux/heapflux.yaml:ro,z
      - token:/run/heapflux:ro
    depends_on:
      kafka: {condition: service_healthy}
      token: {condition: service_completed_successfully}
    healthcheck:
      <<: *checked
      # The image has no HTTP client.
      test:
        - CMD
        - bash
        - -c
        - exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /readyz HTTP/1.0\r\nHost:localhost\r\n\r\n' >&3 && head -n 1 <&3 | grep -q ' 200 '

  checkout:
    <<: *engine
    command: [engine, --service=checkout, --workload=steady, --heaps=2]

  search:
    <<: *engine
    command: [engine, --service=search, --workload=burst, --seed=3]

  messages:
    <<: *engine
    command: [engine, --service=messages, --workload=promotion, --seed=5]

  # Runs out of heap after about 50 minutes, and is started again.
  sessions:
    <<: *engine
    command: [engine, --service=sessions, --workload=leak, --seed=7]
    mem_limit: 1g

  prometheus:
    <<: *confined
    image: *prometheus
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - ./deploy/compose/prometheus:/etc/prometheus:ro,z
      - token:/run/heapflux:ro
      - prometheus:/prometheus
    depends_on:
      token: {condition: service_completed_successfully}
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *confined
    image: grafana/grafana:12.4.13
    environment:
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/heapflux.json
      # Nothing is fetched from, or told to, the internet.
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED: "true"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
      GF_SNAPSHOTS_EXTERNAL_ENABLED: "false"
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./deploy/compose/grafana/datasources:/etc/grafana/provisioning/datasources:ro,z
      - ./deploy/compose/grafana/providers:/etc/grafana/provisioning/dashboards:ro,z
      - ./deploy/compose/grafana/dashboards:/etc/grafana/dashboards:ro,z
      - grafana:/var/lib/grafana
    depends_on:
      prometheus: {condition: service_healthy}
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]

volumes:
  kafka:
  token:
  prometheus:
  grafana:
