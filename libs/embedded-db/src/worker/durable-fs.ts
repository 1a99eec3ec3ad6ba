import { fsyncSync } from 'node:fs';
import type { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { CAN_SYNC_DIRECTORIES } from '../durable-files.js';

/** The parts of Emscripten's runtime that are changed here. PGlite's types leave them out. */
interface Runtime {
  FS: { isDir(mode: number): boolean };
  NODEFS: {
    stream_ops: { fsync?: (stream: { nfd: number; node: { mode: number } }) => number };
    tryFSOperation(operation: () => void): void;
    convertNodeCode: (error: { code: string }) => number;
  };
}

const OTHER_WAYS_TO_BE_FULL = new Set(['EDQUOT', 'EFBIG']);

/** PGlite's Node file system with a real fsync, in place before Postgres starts so that crash recovery has it too. */
export class DurableFs extends NodeFS {
  override async init(pglite: PGlite, options: Parameters<NodeFS['init']>[1]): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(pglite, options);
    emscriptenOpts.preRun?.push((runtime: unknown) => {
      addFsync(runtime as Runtime);
      reportLimitsAsDiskFull(runtime as Runtime);
    });
    return { emscriptenOpts };
  }
}

function addFsync({ FS, NODEFS }: Runtime): void {
  NODEFS.stream_ops.fsync = ({ nfd, node }) => {
    if (CAN_SYNC_DIRECTORIES || !FS.isDir(node.mode)) NODEFS.tryFSOperation(() => fsyncSync(nfd));
    return 0;
  };
}

/** Postgres would report a quota or a file size limit as an internal error, not as SQLSTATE 53100. */
function reportLimitsAsDiskFull({ NODEFS }: Runtime): void {
  const toErrno = NODEFS.convertNodeCode;
  NODEFS.convertNodeCode = (error) => toErrno(OTHER_WAYS_TO_BE_FULL.has(error.code) ? { code: 'ENOSPC' } : error);
}
