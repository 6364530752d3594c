# The job. It needs the Secrets heapflux-kafka and heapflux-http: see docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml

labels:
  - pairs: {app.kubernetes.io/name: heapflux, app.kubernetes.io/component: job}
    includeSelectors: true

configMapGenerator:
  - name: heapflux
    files: [heapflux.yaml]
