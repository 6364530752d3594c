apiVersion: 1
providers:
  - name: heapflux
    type: file
    options:
      path: /etc/grafana/dashboards
