# The job's settings: see docs/configuration.md.
retention:
  # Longer than the job may be down.
  events: 3d
job:
  # A killed pod sends no end event, and takes memory until then.
  evict-after: 6h
