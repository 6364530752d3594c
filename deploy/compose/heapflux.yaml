# The job's settings: see docs/configuration.md. Apply a change with: docker compose restart job
retention:
  events: 1d
  windows: 2d
  services: 2d
