{{- $counts := dict "api" .Values.replicaCount }}
{{- if .Values.workerCount }}{{ $_ := set $counts "worker" .Values.workerCount }}{{ end }}
{{- range $component, $count := $counts }}
{{- with $ }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "fleetcard.name" . }}-{{ $component }}
  labels:
    {{- include "fleetcard.labels" . | nindent 4 }}
spec:
  replicas: {{ $count }}
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels:
      {{- include "fleetcard.labels" . | nindent 6 }}
      app.kubernetes.io/component: {{ $component }}
  template:
    metadata:
      labels:
        {{- include "fleetcard.labels" . | nindent 8 }}
        app.kubernetes.io/component: {{ $component }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      affinity: {{ toJson .Values.affinity }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: fleetcard
          image: "{{ required "Set image.repository." .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          ports:
            - { name: http, containerPort: 3000 }
          env:
            - name: FLEETCARD_ROLE
              value: {{ ternary $component "all" (hasKey $counts "worker") }}
            {{- include "fleetcard.env" . | trim | nindent 12 }}
          # The port opens only after migrations, which may be waiting for another replica's.
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /health/ready, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          # Time for the load balancer to stop sending requests before SIGTERM.
          lifecycle:
            preStop:
              exec: { command: [sleep, '5'] }
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
{{- end }}
{{- end }}
