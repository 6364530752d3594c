groups:
  - name: heapflux-workers
    rules:
      - alert: HeapfluxNoWorker
        expr: absent(heapflux_job_ready == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No worker is ready, so no GC is watched.
      - alert: HeapfluxWorkerDown
        expr: up{job="heapflux"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped. Check that it runs, and the token."
      - alert: HeapfluxWorkerStuck
        expr: heapflux_job_healthy == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "A lane of {{ $labels.instance }} does not move. Take a thread dump and restart it."
      - alert: HeapfluxWorkerNotReady
        expr: heapflux_job_ready == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} waits for Kafka or for a restore. Check the brokers."
      - alert: HeapfluxLagGrowing
        expr: heapflux_job_lag_records > 10000 and deriv(heapflux_job_lag_records[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} falls ever further behind. Add cores or workers."
      # One or two at a rebalance are normal.
      - alert: HeapfluxTransactionsFailing
        expr: increase(heapflux_job_recoveries_total[15m]) > 5
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps starting over. Read its warnings."
      - alert: HeapfluxInputDeleted
        expr: increase(heapflux_job_deleted_offsets_total[15m]) > 0
        labels: {severity: critical}
        annotations:
          summary: "Retention deleted events before {{ $labels.instance }} read them. Raise it."
      - alert: HeapfluxDeadLetters
        expr: increase(heapflux_job_dead_letters_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: A producer sends invalid events. `heapflux tail dead-letters` gives the reason.

  - name: heapflux-services
    rules:
      - alert: HeapfluxEventsLost
        expr: sum by (service) (increase(heapflux_lost_events_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.service }} lost events, so its counts are lower bounds."
      # The job's own rules decide what is a problem. These pass on all that are warnings or worse by default.
      - alert: GcLongPauses
        expr: sum by (service) (increase(heapflux_alerts_total{rule="long-gc"}[5m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.service }} had a pause or stall above its threshold."
      - alert: GcConditionOpen
        expr: sum by (service, rule) (heapflux_open_conditions{rule=~"gc-overhead|gc-storm|leak|allocation-stalls|silent"}) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.rule }} in {{ $value }} of the runs of {{ $labels.service }}."
      # The process may die, which closes the condition, before it is scraped.
      - alert: GcHeapExhausted
        expr: >-
          sum by (service) (heapflux_open_conditions{rule="heap-exhaustion"}) > 0
          or sum by (service) (increase(heapflux_alerts_total{rule="heap-exhaustion"}[5m])) > 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.service }} is running out of heap."
