apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  template:
    spec:
      # Services named heapflux-... would become HEAPFLUX_... variables, which heapflux reads as settings.
      enableServiceLinks: false
      securityContext:
        # The log belongs to this group, so the collector can read it whoever writes it.
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: shop
          image: registry.example.com/shop
          env:
            - name: JAVA_TOOL_OPTIONS
              value: -Xlog:gc*:file=/var/log/gc/gc.log:time,uptime,level,tags:filecount=5,filesize=20m
          volumeMounts:
            - {name: gc-logs, mountPath: /var/log/gc}
      initContainers:
        # With this restart policy it runs beside the application, and is stopped after it.
        - name: heapflux
          restartPolicy: Always
          image: heapflux
          imagePullPolicy: IfNotPresent
          args: [collect, /var/log/gc/gc.log]
          env:
            - name: HEAPFLUX_SERVICE
              valueFrom:
                fieldRef: {fieldPath: "metadata.labels['app.kubernetes.io/name']"}
            - name: HEAPFLUX_INSTANCE
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - {name: HEAPFLUX_STATE_DIR, value: /var/lib/heapflux}
            - {name: HEAPFLUX_KAFKA_CONFIG, value: /etc/heapflux/kafka/kafka.properties}
            - {name: HEAPFLUX_LOG_FORMAT, value: json}
          resources:
            requests: {cpu: 20m, memory: 192Mi}
            limits: {memory: 256Mi}
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            runAsGroup: 10001
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: gc-logs, mountPath: /var/log/gc, readOnly: true}
            - {name: heapflux-state, mountPath: /var/lib/heapflux}
            - {name: heapflux-kafka, mountPath: /etc/heapflux/kafka, readOnly: true}
            - {name: heapflux-tmp, mountPath: /tmp}
      volumes:
        # The logs and the collector's place in them both last as long as the pod.
        - name: gc-logs
          emptyDir: {}
        - name: heapflux-state
          emptyDir: {}
        - name: heapflux-kafka
          secret: {secretName: heapflux-collector}
        - name: heapflux-tmp
          emptyDir: {}
