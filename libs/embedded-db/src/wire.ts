// The few messages of the PostgreSQL frontend/backend protocol, version 3, that are read or written outside Postgres.

const typeCode = (letter: string) => letter.charCodeAt(0);
const HEADER_BYTES = 5;

function message(type: string, body: string): Buffer {
  const bytes = Buffer.from(`${type}\0\0\0\0${body}`);
  bytes.writeInt32BE(bytes.length - 1, 1);
  return bytes;
}

/** AuthenticationOk, then ReadyForQuery. */
export const WELCOME = Buffer.concat([message('R', '\0\0\0\0'), message('Z', 'I')]);

export const simpleQuery = (sql: string) => message('Q', `${sql}\0`);

/** After an error in the extended protocol Postgres skips everything up to a Sync, hence the second ROLLBACK. */
export const ABANDON_TRANSACTION = Buffer.concat([simpleQuery('ROLLBACK'), message('S', ''), simpleQuery('ROLLBACK')]);

export const fatalError = (sqlState: string, text: string) =>
  message('E', `SFATAL\0VFATAL\0C${sqlState}\0M${text}\0\0`);

export const isTerminate = (request: Buffer) => request[0] === typeCode('X');

export interface Reply {
  bytes: Buffer;
  notifications: Buffer[];
  /** The exchange is complete and left no transaction open. */
  idle: boolean;
}

export function readReply(bytes: Buffer): Reply {
  const reply: Reply = { bytes, notifications: [], idle: false };
  for (let start = 0, end; start < bytes.length; start = end) {
    end = start + 1 + bytes.readInt32BE(start + 1);
    if (bytes[start] === typeCode('A')) reply.notifications.push(bytes.subarray(start, end));
    if (bytes[start] === typeCode('Z')) reply.idle = bytes[start + HEADER_BYTES] === typeCode('I');
  }
  return reply;
}
