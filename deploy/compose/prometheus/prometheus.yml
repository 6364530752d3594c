global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [rules.yml]

scrape_configs:
  - job_name: heapflux
    authorization:
      credentials_file: /run/heapflux/token
    static_configs:
      - targets: ["job:8080"]
