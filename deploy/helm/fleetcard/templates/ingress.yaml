{{- if .Values.ingress.enabled }}
{{- $url := urlParse .Values.publicUrl }}
{{- if trimSuffix "/" $url.path }}
{{- fail "This ingress cannot strip the path prefix of publicUrl. Use one of your own." }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "fleetcard.name" . }}
  labels:
    {{- include "fleetcard.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecretName }}
  tls:
    - { hosts: [{{ quote $url.hostname }}], secretName: {{ quote . }} }
  {{- end }}
  rules:
    - host: {{ quote $url.hostname }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "fleetcard.name" . }}
                port: { name: http }
{{- end }}
