{{- define "fleetcard.name" -}}
{{- ternary .Release.Name (printf "%s-fleetcard" .Release.Name) (contains "fleetcard" .Release.Name) | trunc 56 | trimSuffix "-" -}}
{{- end -}}

{{- define "fleetcard.labels" -}}
app.kubernetes.io/name: fleetcard
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end -}}

{{/* Numbers go through int64, because Helm would print a million as 1e+06. */}}
{{- define "fleetcard.env" -}}
{{- $settings := dict
  "FLEETCARD_PUBLIC_URL" (required "Set publicUrl to the address that clients use." .Values.publicUrl)
  "FLEETCARD_TRUSTED_PROXIES" (required "Set trustedProxies to your proxies' CIDR ranges, or to [none]." (join "," .Values.trustedProxies))
  "FLEETCARD_KEYLESS_ENABLED" .Values.keylessDiscovery.enabled
  "FLEETCARD_KEYLESS_SUFFIXES" (join "," .Values.keylessDiscovery.suffixes)
  "FLEETCARD_KEYLESS_RPM" (int64 .Values.keylessDiscovery.rpmLimit)
  "FLEETCARD_KEYLESS_GLOBAL_RPM" (int64 .Values.keylessDiscovery.globalRpmLimit)
  "FLEETCARD_ROUTES_ENABLED" .Values.routes.enabled
-}}
{{- range $name, $value := $settings }}
- name: {{ $name }}
  value: {{ $value | quote }}
{{- end }}
{{- range $name, $key := .Values.secret.keys }}
- name: {{ $name }}
  valueFrom:
    secretKeyRef:
      name: {{ required "Set secret.name to an existing Secret." $.Values.secret.name | quote }}
      key: {{ $key | quote }}
      optional: {{ eq $name "FLEETCARD_MASTER_KEY_FALLBACKS" }}
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end -}}
