import pg from 'pg';
import { StartupError } from '../errors/startup-error.js';

/** Roles are shared by a whole server, so each login gets its own: owners of other databases gain nothing from it. */
export const TENANT_ROLE_SQL = `(session_user || '_tenant')::name`;

const INSUFFICIENT_PRIVILEGE = '42501';

// Postgres 16 gives a role's creator a membership that cannot SET ROLE, so 'MEMBER' no longer tells.
const ENSURE_ROLE = `
  DO $$
  DECLARE
    tenant_role constant name := ${TENANT_ROLE_SQL};
    switching constant text := CASE WHEN current_setting('server_version_num')::int >= 160000 THEN 'SET' ELSE 'MEMBER' END;
    guarded regclass;
  BEGIN
    IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = tenant_role) THEN
      BEGIN
        EXECUTE format('CREATE ROLE %I NOLOGIN', tenant_role);
      EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL; -- Another database on this server was first.
      END;
    END IF;
    -- Names are cut at 63 bytes, so for a login that long this role is the tables' owner itself.
    IF EXISTS (
      SELECT FROM pg_roles WHERE rolname = tenant_role AND (rolbypassrls OR pg_has_role(oid, session_user, 'USAGE'))
    ) THEN
      RAISE 'Row-level security would not bind the role %. It must be a role of its own, without special rights.', tenant_role;
    END IF;
    IF NOT pg_has_role(session_user, tenant_role, switching) THEN
      EXECUTE format('GRANT %I TO %I', tenant_role, session_user);
    END IF;
    IF NOT has_schema_privilege(tenant_role, current_schema(), 'USAGE') THEN
      EXECUTE format('GRANT USAGE ON SCHEMA %I TO %I', current_schema(), tenant_role);
    END IF;
    FOR guarded IN
      SELECT oid FROM pg_class
      WHERE relrowsecurity AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
        AND NOT has_table_privilege(tenant_role, oid, 'SELECT')
    LOOP
      EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO %I', guarded, tenant_role);
    END LOOP;
  END $$`;

/** Makes the role that tenant transactions run under. It reaches only tables with row-level security. */
export async function ensureTenantRole(client: pg.PoolClient): Promise<void> {
  const { rows } = await client.query<{ login: string; role: string }>(
    `SELECT quote_ident(session_user) AS login, quote_ident(${TENANT_ROLE_SQL}) AS role`,
  );
  try {
    await client.query(ENSURE_ROLE);
  } catch (error) {
    if (!(error instanceof pg.DatabaseError && error.code === INSUFFICIENT_PRIVILEGE) || !rows[0]) throw error;
    const { login, role } = rows[0];
    throw new StartupError(
      `The user in DATABASE_URL may not create the role that row-level security needs. ` +
        `Have an administrator run: CREATE ROLE ${role} NOLOGIN; GRANT ${role} TO ${login};`,
    );
  }
}
