const QUERY_AND_FRAGMENT = /[?#].*/s;
/** Keeps out what the WHATWG parser would quietly repair or drop: spaces, backslashes, missing slashes, user names. */
const HTTP_URI = /^https?:\/\/[\w.~%:[\]-]+(\/[\x21-\x5b\x5d-\x7e]*)?$/i;
const PERCENT_ENCODED = /%[0-9a-f]{2}/gi;
const UNRESERVED = /[\w.~-]/;

export const withoutQuery = (uri: string): string => uri.replace(QUERY_AND_FRAGMENT, '');

/** RFC 9449 section 4.3: compares without query and fragment, after RFC 3986 sections 6.2.2 and 6.2.3. */
export function isSameTarget(htu: string, url: string): boolean {
  if (htu === url) return true;
  const claimed = withoutQuery(htu);
  const requested = withoutQuery(url);
  if (claimed === requested) return true;
  const normalised = normalise(claimed);
  return normalised !== undefined && normalised === normalise(requested);
}

/** `URL` deals with case, dot segments, default ports and the empty path, but leaves percent-encoding alone. */
function normalise(uri: string): string | undefined {
  if (!HTTP_URI.test(uri)) return undefined;
  return URL.parse(uri)?.href.replace(PERCENT_ENCODED, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return UNRESERVED.test(character) ? character : escape.toUpperCase();
  });
}
