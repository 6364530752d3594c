# An example of the collector beside an application. It needs the Secret heapflux-collector: see docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - deployment.yaml

labels:
  - pairs: {app.kubernetes.io/name: shop}
    includeSelectors: true
