/** Every route of a server's OpenAPI document. `at` fills in the path's parameters. */
export async function routesOf(server) {
  const { paths } = (await server.get('/openapi.json').expect(200)).body;
  return Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({
      name: `${method.toUpperCase()} ${path}`,
      method: method.toUpperCase(),
      path,
      access: operation['x-access'],
      operation,
      at: (values = {}, otherwise = '1') => path.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? otherwise),
    })),
  );
}
