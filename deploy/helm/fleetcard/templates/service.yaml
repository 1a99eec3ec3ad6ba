apiVersion: v1
kind: Service
metadata:
  name: {{ include "fleetcard.name" . }}
  labels:
    {{- include "fleetcard.labels" . | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "fleetcard.labels" . | nindent 4 }}
    app.kubernetes.io/component: api
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
