// Compares what the migrations build with prisma/schema.prisma. On drift it prints the SQL for the next migration and
// exits with 1. Checks, policies and triggers are not compared. Run it after `npm run build`.
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils';
import * as schemaEngine from '@prisma/schema-engine-wasm/schema_engine_bg';
import { openEmbeddedDatabase } from '#embedded-db';
import { migrate } from '../dist/apps/api/src/platform/database/migrate.js';

const OID = { char: 18, name: 19, text: 25, charArray: 1002, nameArray: 1003, textArray: 1009 };

/** Introspection reads catalog types that Prisma's adapter refuses. Their values are plain text. */
const READ_AS = new Map([
  [OID.char, OID.text],
  [OID.name, OID.text],
  [OID.charArray, OID.textArray],
  [OID.nameArray, OID.textArray],
]);

class CatalogReadingPrismaPg extends PrismaPg {
  async connect() {
    const adapter = await super.connect();
    return Object.assign(Object.create(adapter), { queryRaw: (query) => queryCatalog(adapter, query) });
  }
}

async function queryCatalog(adapter, query) {
  const result = await adapter.performIO(query);
  const oids = result.fields.map((field) => field.dataTypeID);
  for (const field of result.fields) field.dataTypeID = READ_AS.get(field.dataTypeID) ?? field.dataTypeID;

  const adapterWithResult = Object.assign(Object.create(adapter), { performIO: async () => result });
  const answer = await adapterWithResult.queryRaw(query);
  const columnTypes = answer.columnTypes.map((type, at) => (oids[at] === OID.char ? ColumnTypeEnum.Character : type));
  return { ...answer, columnTypes };
}

/** The package's own entry point imports the WebAssembly file as a module, which Node 20 does only behind a flag. */
async function loadSchemaEngine() {
  const bindingsUrl = import.meta.resolve('@prisma/schema-engine-wasm/schema_engine_bg');
  const binary = await readFile(new URL('schema_engine_bg.wasm', bindingsUrl));
  const { instance } = await WebAssembly.instantiate(binary, { './schema_engine_bg.js': schemaEngine });
  globalThis.PRISMA_WASM_PANIC_REGISTRY = { set_message: console.error };
  schemaEngine.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
}

/** Returns the SQL that would bring the database in line with the schema, or nothing if it already is. */
async function findDrift(pool, schema) {
  await loadSchemaEngine();
  const files = [{ path: 'schema.prisma', content: schema }];
  const engine = await schemaEngine.SchemaEngine.new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => undefined,
    bindMigrationAwareSqlAdapterFactory(new CatalogReadingPrismaPg(pool)),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: 'schemaDatasource', files, configDir: '.' },
    to: { tag: 'schemaDatamodel', files },
    filters: { externalTables: [], externalEnums: [] },
    script: true,
    exitCode: true,
  });
  return exitCode === 0 ? undefined : stdout;
}

async function withMigratedDatabase(use) {
  const dataDir = await mkdtemp(join(tmpdir(), 'fleetcard-schema-'));
  let database;
  try {
    database = await openEmbeddedDatabase(dataDir);
    const pool = database.createPool();
    await migrate(pool);
    return await use(pool);
  } finally {
    await database?.close();
    await rm(dataDir, { recursive: true });
  }
}

const schema = await readFile(new URL('../prisma/schema.prisma', import.meta.url), 'utf8');
const drift = await withMigratedDatabase((pool) => findDrift(pool, schema));
if (drift === undefined) {
  console.log('The migrations match prisma/schema.prisma.');
} else {
  console.error('The migrations do not match prisma/schema.prisma. The next migration would be:\n');
  console.log(drift);
  process.exitCode = 1;
}
