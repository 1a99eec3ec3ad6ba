-- Ids and slugs use the "C" collation, so that every server sorts and pages them alike.

CREATE TYPE tenant_status AS ENUM ('active', 'suspended');
CREATE TYPE visibility AS ENUM ('internal', 'tenant', 'external');
CREATE TYPE public_card AS ENUM ('off', 'redacted', 'full');
CREATE TYPE credential_kind AS ENUM ('api_key', 'client');
CREATE TYPE key_state AS ENUM ('pending', 'active', 'retiring', 'retired', 'revoked');
CREATE TYPE delivery_status AS ENUM ('pending', 'delivered', 'failed');

CREATE TABLE installation (id text PRIMARY KEY);
INSERT INTO installation VALUES (gen_random_uuid());

CREATE TABLE token_keys (
  id text COLLATE "C" PRIMARY KEY,
  public_jwk jsonb NOT NULL,
  sealed text NOT NULL,
  created_at timestamptz(3) NOT NULL
);

CREATE TABLE operator_events (
  id text COLLATE "C" PRIMARY KEY,
  type text NOT NULL,
  subject text NOT NULL,
  at timestamptz(3) NOT NULL
);

CREATE TABLE tenants (
  id text COLLATE "C" PRIMARY KEY,
  name text NOT NULL,
  status tenant_status NOT NULL DEFAULT 'active',
  max_agents integer NOT NULL DEFAULT 10000,
  public_extensions text[] DEFAULT ARRAY[]::text[],
  require_signed_cards boolean NOT NULL DEFAULT false,
  require_approval boolean NOT NULL DEFAULT false,
  agent_count integer NOT NULL DEFAULT 0,
  listing_bytes bigint NOT NULL DEFAULT 0,
  version integer NOT NULL DEFAULT 0,
  agents_version integer NOT NULL DEFAULT 0,
  credentials_version integer NOT NULL DEFAULT 0,
  signing_version integer NOT NULL DEFAULT 0,
  created_at timestamptz(3) NOT NULL
);

CREATE TABLE agents (
  tenant_id text COLLATE "C" NOT NULL REFERENCES tenants ON DELETE CASCADE ON UPDATE CASCADE,
  id text COLLATE "C" PRIMARY KEY,
  slug text COLLATE "C" NOT NULL,
  visibility visibility NOT NULL,
  public_card public_card NOT NULL,
  public_url text,
  invokers text[] DEFAULT ARRAY[]::text[],
  routes jsonb NOT NULL DEFAULT '[]',
  reachable boolean,
  revision integer NOT NULL,
  name text NOT NULL,
  description text NOT NULL,
  skills text[],
  tags text[],
  input_modes text[],
  output_modes text[],
  listing_bytes integer NOT NULL,
  version integer NOT NULL,
  created_at timestamptz(3) NOT NULL,
  updated_at timestamptz(3) NOT NULL
);
CREATE UNIQUE INDEX agents_tenant_id_id_key ON agents (tenant_id, id);
CREATE UNIQUE INDEX agents_tenant_id_slug_key ON agents (tenant_id, slug);

CREATE TABLE revisions (
  tenant_id text COLLATE "C" NOT NULL,
  agent_id text COLLATE "C" NOT NULL,
  revision integer NOT NULL,
  stored text NOT NULL,
  source text NOT NULL,
  adjustments text NOT NULL,
  digest text NOT NULL,
  publisher_signature jsonb NOT NULL,
  actor text NOT NULL,
  created_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, agent_id, revision),
  FOREIGN KEY (tenant_id, agent_id) REFERENCES agents (tenant_id, id) ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE credentials (
  tenant_id text COLLATE "C" NOT NULL REFERENCES tenants ON DELETE CASCADE ON UPDATE CASCADE,
  id text COLLATE "C" PRIMARY KEY,
  kind credential_kind NOT NULL,
  name text NOT NULL,
  scopes text[],
  secret_hash text NOT NULL,
  expires_at timestamptz(3),
  created_at timestamptz(3) NOT NULL
);
CREATE INDEX credentials_tenant_id_kind_id_idx ON credentials (tenant_id, kind, id);

CREATE TABLE signing_keys (
  tenant_id text COLLATE "C" NOT NULL REFERENCES tenants ON DELETE CASCADE ON UPDATE CASCADE,
  id text COLLATE "C" PRIMARY KEY,
  state key_state NOT NULL,
  public_key text NOT NULL,
  sealed text,
  due_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  activated_at timestamptz(3),
  replaced_at timestamptz(3),
  withdrawn_at timestamptz(3),
  CONSTRAINT private_key_only_while_needed CHECK ((sealed IS NOT NULL) = (state IN ('pending', 'active')))
);
CREATE INDEX signing_keys_tenant_id_id_idx ON signing_keys (tenant_id, id);
CREATE INDEX signing_keys_due_at_idx ON signing_keys (due_at);
CREATE UNIQUE INDEX one_active_and_one_pending_key ON signing_keys (tenant_id, state) WHERE state IN ('pending', 'active');

CREATE TABLE fleet_secrets (
  tenant_id text COLLATE "C" NOT NULL REFERENCES tenants ON DELETE CASCADE ON UPDATE CASCADE,
  id text COLLATE "C" PRIMARY KEY,
  sealed text NOT NULL,
  expires_at timestamptz(3),
  created_at timestamptz(3) NOT NULL
);
CREATE INDEX fleet_secrets_tenant_id_idx ON fleet_secrets (tenant_id);

CREATE TABLE publisher_keys (
  tenant_id text COLLATE "C" NOT NULL REFERENCES tenants ON DELETE CASCADE ON UPDATE CASCADE,
  id text COLLATE "C" PRIMARY KEY,
  name text NOT NULL,
  keys text NOT NULL,
  jwks_url text,
  etag text,
  last_modified text,
  error text,
  checked_at timestamptz(3),
  due_at timestamptz(3),
  created_at timestamptz(3) NOT NULL
);
CREATE INDEX publisher_keys_tenant_id_id_idx ON publisher_keys (tenant_id, id);
CREATE INDEX publisher_keys_due_at_idx ON publisher_keys (due_at);

CREATE EXTENSION IF NOT EXISTS pg_trgm;

CREATE FUNCTION search_terms(fields text[]) RETURNS tsvector LANGUAGE sql IMMUTABLE AS $$
  SELECT setweight(to_tsvector('english', fields[1]), 'A') || setweight(to_tsvector('english', fields[2]), 'B')
    || setweight(to_tsvector('english', fields[3]), 'C') || setweight(to_tsvector('english', fields[4]), 'D')
$$;

CREATE TABLE search_entries (
  tenant_id text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  terms tsvector NOT NULL,
  words text NOT NULL,
  summary_chars integer NOT NULL,
  summary_words integer NOT NULL,
  all_words integer NOT NULL,
  PRIMARY KEY (tenant_id, id),
  FOREIGN KEY (tenant_id, id) REFERENCES agents (tenant_id, id) ON DELETE CASCADE ON UPDATE CASCADE
);
-- Every search reads a GIN index's pending list whole, so it is kept short.
CREATE INDEX search_entries_terms_idx ON search_entries USING gin (terms) WITH (gin_pending_list_limit = 128);
CREATE INDEX search_entries_words_idx ON search_entries USING gin (words gin_trgm_ops) WITH (gin_pending_list_limit = 512);

CREATE TABLE sources (
  tenant_id text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  url text NOT NULL,
  card_url text NOT NULL,
  header_name text,
  sealed text,
  etag text,
  last_modified text,
  fingerprint text NOT NULL,
  error text,
  checked_at timestamptz(3) NOT NULL,
  due_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, id),
  FOREIGN KEY (tenant_id, id) REFERENCES agents (tenant_id, id) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX sources_due_at_idx ON sources (due_at);
CREATE INDEX sources_tenant_id_due_at_idx ON sources (tenant_id, due_at);

CREATE TABLE proposals (
  tenant_id text COLLATE "C" NOT NULL REFERENCES tenants ON DELETE CASCADE ON UPDATE CASCADE,
  id text COLLATE "C" PRIMARY KEY,
  slug text COLLATE "C" NOT NULL,
  sealed text NOT NULL,
  digest text NOT NULL,
  reasons text[],
  from_refresh boolean NOT NULL,
  actor text NOT NULL,
  created_at timestamptz(3) NOT NULL
);
CREATE INDEX proposals_tenant_id_slug_idx ON proposals (tenant_id, slug);

CREATE TABLE webhooks (
  tenant_id text COLLATE "C" NOT NULL REFERENCES tenants ON DELETE CASCADE ON UPDATE CASCADE,
  id text COLLATE "C" PRIMARY KEY,
  url text NOT NULL,
  events text[],
  sealed text NOT NULL,
  cursor integer NOT NULL,
  created_at timestamptz(3) NOT NULL
);
CREATE UNIQUE INDEX webhooks_tenant_id_id_key ON webhooks (tenant_id, id);

CREATE TABLE deliveries (
  tenant_id text COLLATE "C" NOT NULL,
  id text COLLATE "C" PRIMARY KEY,
  webhook_id text COLLATE "C" NOT NULL,
  event_id text NOT NULL,
  type text NOT NULL,
  payload text NOT NULL,
  status delivery_status NOT NULL DEFAULT 'pending',
  attempts integer NOT NULL DEFAULT 0,
  last_status integer,
  last_error text,
  last_attempt_at timestamptz(3),
  due_at timestamptz(3),
  created_at timestamptz(3) NOT NULL,
  FOREIGN KEY (tenant_id, webhook_id) REFERENCES webhooks (tenant_id, id) ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX deliveries_tenant_id_webhook_id_id_idx ON deliveries (tenant_id, webhook_id, id);
CREATE INDEX deliveries_tenant_id_webhook_id_due_at_idx ON deliveries (tenant_id, webhook_id, due_at);
CREATE INDEX deliveries_due_at_idx ON deliveries (due_at);

CREATE TABLE events (
  tenant_id text COLLATE "C" NOT NULL REFERENCES tenants ON DELETE CASCADE ON UPDATE CASCADE,
  sequence integer NOT NULL,
  id text COLLATE "C" NOT NULL,
  type text NOT NULL,
  actor text NOT NULL,
  subject text COLLATE "C" NOT NULL,
  details jsonb NOT NULL,
  at timestamptz(3) NOT NULL,
  PRIMARY KEY (tenant_id, sequence)
);
CREATE UNIQUE INDEX events_id_key ON events (id);
CREATE INDEX events_tenant_id_subject_sequence_idx ON events (tenant_id, subject, sequence);

-- Row-level security. Tenant transactions run under a role that owns nothing, with fleetcard.tenant_id set.

ALTER TABLE tenants ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_rows ON tenants USING (id = current_setting('fleetcard.tenant_id', true));

DO $$
DECLARE
  own constant text := $own$tenant_id = current_setting('fleetcard.tenant_id', true)$own$;
  name text;
BEGIN
  FOREACH name IN ARRAY ARRAY[
    'agents', 'search_entries', 'sources', 'proposals', 'credentials',
    'signing_keys', 'fleet_secrets', 'publisher_keys', 'webhooks', 'deliveries'
  ] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY', name);
    EXECUTE format('CREATE POLICY own_rows ON %I USING (%s)', name, own);
  END LOOP;

  -- With no policy for UPDATE or DELETE these rows are append-only, and go only with their parent.
  FOREACH name IN ARRAY ARRAY['revisions', 'events'] LOOP
    EXECUTE format('ALTER TABLE %I ENABLE ROW LEVEL SECURITY', name);
    EXECUTE format('CREATE POLICY read_own_rows ON %I FOR SELECT USING (%s)', name, own);
    EXECUTE format('CREATE POLICY append_own_rows ON %I FOR INSERT WITH CHECK (%s)', name, own);
  END LOOP;
END $$;

-- A list of all tenants' agents asks for this, and still cannot reach another tenant's hidden ones.
CREATE POLICY external_rows ON agents FOR SELECT
  USING (visibility = 'external' AND current_setting('fleetcard.across_tenants', true) = 'on');
