apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: heapflux
spec:
  maxUnavailable: 1
  # No worker is ready while Kafka is down, and that must not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: heapflux}
