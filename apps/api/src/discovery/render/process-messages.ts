import { createPrivateKey, type JsonWebKey } from 'node:crypto';
import type { Signer } from '#a2a-card';
import type { EncodedJson } from '../../platform/http/encoded-json.js';
import type { Task } from './tasks.js';

/** A key object cannot cross to another process, so it goes as a JWK. */
interface PackedTask {
  name: Task['name'];
  input: { signer?: Omit<Signer, 'privateKey'> & { privateKey: JsonWebKey } };
}

export interface Order {
  id: number;
  task: PackedTask;
}

export type Outcome = { id: number; result: unknown } | { id: number; error: Error };

export function packTask({ name, input }: Task): PackedTask {
  if (!('signer' in input)) return { name, input: { ...input, signer: undefined } };
  const privateKey = input.signer.privateKey.export({ format: 'jwk' });
  return { name, input: { ...input, signer: { ...input.signer, privateKey } } };
}

export function unpackTask({ name, input }: PackedTask): Task {
  const signer = input.signer && {
    ...input.signer,
    privateKey: createPrivateKey({ format: 'jwk', key: input.signer.privateKey }),
  };
  return { name, input: { ...input, signer } } as Task;
}

/** An answer crosses only as its compressed copy, since all that crosses is copied twice on the server's main thread. */
export function packResult(result: unknown): unknown {
  const encoded = result as Partial<EncodedJson>;
  return encoded.gzipped ? { ...encoded, body: undefined } : result;
}
