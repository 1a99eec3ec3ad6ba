apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "fleetcard.name" . }}
  labels:
    {{- include "fleetcard.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "fleetcard.labels" . | nindent 6 }}
      app.kubernetes.io/component: api
