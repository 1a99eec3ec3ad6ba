/** Follows `nextCursor` to the end, and returns each page's body. `path` must have a query already. */
export async function allPages(get, path) {
  const pages = [(await get(path).expect(200)).body];
  while (pages.at(-1).nextCursor) {
    pages.push((await get(`${path}&cursor=${encodeURIComponent(pages.at(-1).nextCursor)}`).expect(200)).body);
  }
  return pages;
}
