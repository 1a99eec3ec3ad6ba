image:
  # Required: where you pushed the image that the Dockerfile builds.
  repository: ''
  # The default is the chart's appVersion.
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# Required: the address that clients use, such as https://cards.example.com.
publicUrl: ''
# Required: the CIDR ranges of your ingress or load balancer, or [none].
trustedProxies: []

# Required: an existing Secret, and its key for each setting. The chart never holds a secret itself.
secret:
  name: ''
  keys:
    DATABASE_URL: DATABASE_URL
    REDIS_URL: REDIS_URL
    FLEETCARD_OPERATOR_KEY: FLEETCARD_OPERATOR_KEY
    FLEETCARD_MASTER_KEY: FLEETCARD_MASTER_KEY
    # This one may be absent from the Secret.
    FLEETCARD_MASTER_KEY_FALLBACKS: FLEETCARD_MASTER_KEY_FALLBACKS

replicaCount: 2
# With 0 the replicas above run the scheduled jobs. With more, separate pods do.
workerCount: 0

keylessDiscovery:
  enabled: false
  suffixes: [/.well-known/agent-card.json]
  rpmLimit: 120
  globalRpmLimit: 1000

routes:
  enabled: false

# Any other setting, as a list of {name, value}.
extraEnv: []

service:
  type: ClusterIP
  port: 80

# Routes the host of publicUrl to the service.
ingress:
  enabled: false
  className: ''
  annotations: {}
  tlsSecretName: ''

resources:
  requests: { cpu: 250m, memory: 512Mi }
  limits: { memory: 1Gi }

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
