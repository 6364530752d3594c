apiVersion: apps/v1
kind: Deployment
metadata:
  name: heapflux
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    spec:
      automountServiceAccountToken: false
      # Services named heapflux-... would become HEAPFLUX_... variables, which heapflux reads as settings.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: heapflux}
      containers:
        - name: job
          image: heapflux
          imagePullPolicy: IfNotPresent
          args: [run]
          env:
            - {name: HEAPFLUX_CONFIG, value: /etc/heapflux/config/heapflux.yaml}
            - {name: HEAPFLUX_KAFKA_CONFIG, value: /etc/heapflux/kafka/kafka.properties}
            - {name: HEAPFLUX_HTTP_TOKEN_FILE, value: /etc/heapflux/http/token}
            - {name: HEAPFLUX_HTTP_HOST, value: 0.0.0.0}
            - {name: HEAPFLUX_HTTP_PORT, value: "8080"}
            - {name: HEAPFLUX_LOG_FORMAT, value: json}
            # One for each requested core. Without a CPU limit, the default is the node's cores.
            - name: HEAPFLUX_LANES
              valueFrom:
                resourceFieldRef: {resource: requests.cpu}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          # Stays healthy while Kafka is down, which a restart would not mend.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/heapflux/config, readOnly: true}
            - {name: kafka, mountPath: /etc/heapflux/kafka, readOnly: true}
            - {name: http, mountPath: /etc/heapflux/http, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: config
          configMap: {name: heapflux}
        - name: kafka
          secret: {secretName: heapflux-kafka}
        - name: http
          secret: {secretName: heapflux-http}
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
