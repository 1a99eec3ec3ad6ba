export { DataDirInUseError } from './data-dir.js';
export { writeFileDurably } from './durable-files.js';
export { type EmbeddedDatabase, openEmbeddedDatabase } from './embedded-database.js';
