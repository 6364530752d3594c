apiVersion: 1
datasources:
  - name: Prometheus
    uid: prometheus
    type: prometheus
    access: proxy
    url: http://prometheus:9090
    isDefault: true
    jsonData:
      # Counters move once a 10 s window. This makes $__rate_interval at least a minute.
      timeInterval: 15s
