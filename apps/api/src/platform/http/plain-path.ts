/** The characters of a path in RFC 3986, without ";", which some servers cut a segment at. */
const PATH = /^(?:[\w.~!$&'()*+,=:@/-]|%[0-9a-f]{2})+$/i;
/** Empty and dot segments. */
const COLLAPSIBLE = /\/\/|\/\.\.?(?:\/|$)/;
/** What never needs an escape, or changes a path's meaning if a server decodes it. */
const MUST_NOT_BE_ESCAPED = /[\w.~/\\;?#%\p{Cc}-]/u;

function hidesSyntax(path: string): boolean {
  try {
    return (path.match(/(?:%[0-9a-f]{2})+/gi) ?? []).some((escapes) =>
      MUST_NOT_BE_ESCAPED.test(decodeURIComponent(escapes)),
    );
  } catch {
    // Not UTF-8. Some decoders read an overlong sequence as "/" or ".".
    return true;
  }
}

/** True for a path that every server reads alike, whether or not it decodes and normalises before routing. */
export const isPlainPath = (path: string): boolean =>
  path.startsWith('/') && PATH.test(path) && !COLLAPSIBLE.test(path) && !hidesSyntax(path);

export function withoutQuery(target: string): string {
  const queryStart = target.indexOf('?');
  return queryStart < 0 ? target : target.slice(0, queryStart);
}
