import { quote } from '../findings.js';
import type { Field } from './field.js';
import { readToken } from './values.js';

const BINDINGS = new Map([
  ['jsonrpc', 'JSONRPC'],
  ['jsonrpc2', 'JSONRPC'],
  ['jsonrpc20', 'JSONRPC'],
  ['grpc', 'GRPC'],
  ['rest', 'HTTP+JSON'],
  ['httpjson', 'HTTP+JSON'],
]);

const MAX_BINDING_LENGTH = 256;

export function readBinding(field: Field): string | undefined {
  const written = readToken(field);
  if (written && written.length > MAX_BINDING_LENGTH) {
    field.refuse(`Name the binding in at most ${MAX_BINDING_LENGTH} characters, such as "JSONRPC" or a URI.`);
    return undefined;
  }
  const binding =
    BINDINGS.get(
      written
        ?.normalize('NFKC')
        .toLowerCase()
        .replace(/[\s_+./-]/g, '') ?? '',
    ) ?? written;
  if (binding && binding !== written) field.adjust(`Read as ${quote(binding)}.`);
  return binding;
}

/** A2A 3.6: only Major.Minor takes part in negotiation. */
export function readProtocolVersion(field: Field): string | undefined {
  const written = readToken(field);
  if (written === undefined) return undefined;
  const [, major, minor = '0'] = /^(?:a2a[/ -]?)?v?(\d{1,2})(?:\.(\d{1,3}))?(?:$|[.+-])/i.exec(written) ?? [];
  if (major === undefined) {
    field.adjust('Left out: it is not a version such as "1.0".');
    return undefined;
  }
  const version = `${Number(major)}.${Number(minor)}`;
  if (version !== written) field.adjust(`Read as "${version}".`);
  return version;
}
