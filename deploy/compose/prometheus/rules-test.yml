# promtool test rules rules-test.yml.
rule_files: [rules.yml]

tests:
  - name: workers go away one after the other
    interval: 1m
    input_series:
      - {series: 'up{job="heapflux", instance="a"}', values: 1 1 0x20}
      - {series: 'up{job="other", instance="c"}', values: 0x20}
      - {series: 'heapflux_job_ready{instance="a"}', values: 1 1 stale}
      - {series: 'heapflux_job_ready{instance="b"}', values: 1x9 0x10}
    alert_rule_test:
      - {alertname: HeapfluxWorkerDown, eval_time: 3m}
      - alertname: HeapfluxWorkerDown
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: warning, job: heapflux, instance: a}
            exp_annotations: {summary: "a cannot be scraped. Check that it runs, and the token."}
      - {alertname: HeapfluxNoWorker, eval_time: 14m}
      - alertname: HeapfluxNoWorker
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No worker is ready, so no GC is watched."}
      - {alertname: HeapfluxWorkerNotReady, eval_time: 14m}
      - alertname: HeapfluxWorkerNotReady
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: b}
            exp_annotations: {summary: b waits for Kafka or for a restore. Check the brokers.}

  - name: worker a is in trouble, and b only drains a backlog, rebalances and restarts
    interval: 1m
    input_series:
      - {series: 'heapflux_job_healthy{instance="a"}', values: 1x4 0x15}
      - {series: 'heapflux_job_healthy{instance="b"}', values: 1x20}
      - {series: 'heapflux_job_lag_records{instance="a"}', values: 0+6000x20}
      - {series: 'heapflux_job_lag_records{instance="b"}', values: 900000-6000x20}
      - {series: 'heapflux_job_lag_records{instance="c"}', values: 0+10x20}
      - {series: 'heapflux_job_recoveries_total{instance="a"}', values: 0+1x20}
      - {series: 'heapflux_job_recoveries_total{instance="b"}', values: 0x4 2x15}
      - {series: 'heapflux_job_deleted_offsets_total{instance="a"}', values: 0x4 70x30}
      - {series: 'heapflux_job_dead_letters_total{instance="a"}', values: 0x4 1x30}
      - {series: 'heapflux_job_dead_letters_total{instance="b"}', values: 9x2 0x30}
    alert_rule_test:
      - {alertname: HeapfluxWorkerStuck, eval_time: 5m}
      - alertname: HeapfluxWorkerStuck
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: A lane of a does not move. Take a thread dump and restart it.}
      - {alertname: HeapfluxLagGrowing, eval_time: 11m}
      - alertname: HeapfluxLagGrowing
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: a falls ever further behind. Add cores or workers.}
      - {alertname: HeapfluxTransactionsFailing, eval_time: 4m}
      - alertname: HeapfluxTransactionsFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: a keeps starting over. Read its warnings.}
      - alertname: HeapfluxInputDeleted
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: Retention deleted events before a read them. Raise it.}
      - {alertname: HeapfluxInputDeleted, eval_time: 21m}
      - alertname: HeapfluxDeadLetters
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: A producer sends invalid events. `heapflux tail dead-letters` gives the reason.}
      - {alertname: HeapfluxDeadLetters, eval_time: 21m}

  - name: a service spread over two workers alerts once, and a notice not at all
    interval: 1m
    input_series:
      - {series: 'heapflux_lost_events_total{service="shop", instance="a"}', values: 0 0 3x20}
      - {series: 'heapflux_lost_events_total{service="shop", instance="b"}', values: 0 0 4x20}
      - {series: 'heapflux_alerts_total{service="shop", rule="long-gc", instance="a"}', values: 0 0 1x20}
      - {series: 'heapflux_alerts_total{service="mail", rule="explicit-gc", instance="a"}', values: 0+1x20}
      - {series: 'heapflux_open_conditions{service="shop", rule="leak", instance="a"}', values: 0 0 1 1 0}
      - {series: 'heapflux_open_conditions{service="shop", rule="leak", instance="b"}', values: 0 0 2 2 0}
      - {series: 'heapflux_open_conditions{service="mail", rule="fragmentation", instance="a"}', values: 1x20}
    alert_rule_test:
      - {alertname: HeapfluxEventsLost, eval_time: 1m}
      - alertname: HeapfluxEventsLost
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, service: shop}
            exp_annotations: {summary: "shop lost events, so its counts are lower bounds."}
      - alertname: GcLongPauses
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, service: shop}
            exp_annotations: {summary: shop had a pause or stall above its threshold.}
      - {alertname: GcLongPauses, eval_time: 8m}
      - alertname: GcConditionOpen
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, service: shop, rule: leak}
            exp_annotations: {summary: leak in 3 of the runs of shop.}
      - {alertname: GcConditionOpen, eval_time: 4m}

  - name: an exhausted heap alerts whether it lingers (shop) or dies between two scrapes (mail)
    interval: 1m
    input_series:
      - {series: 'heapflux_open_conditions{service="shop", rule="heap-exhaustion"}', values: 1x8 0x9}
      - {series: 'heapflux_alerts_total{service="mail", rule="heap-exhaustion"}', values: 0x6 1x12}
    alert_rule_test:
      - alertname: GcHeapExhausted
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: critical, service: shop}
            exp_annotations: {summary: shop is running out of heap.}
          - exp_labels: {severity: critical, service: mail}
            exp_annotations: {summary: mail is running out of heap.}
      - {alertname: GcHeapExhausted, eval_time: 13m}
