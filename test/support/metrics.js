/** One scrape. `value` adds up the samples that have these labels, and is undefined when there are none. */
export async function scrape(server) {
  const { text } = await server.operator('GET', '/metrics').expect(200);
  const samples = [...text.matchAll(/^fleetcard_(\w+)(?:\{(.*)\})? (\S+)$/gm)].map(([, name, labels = '', value]) => ({
    name,
    labels: Object.fromEntries([...labels.matchAll(/(\w+)="([^"]*)"/g)].map(([, label, given]) => [label, given])),
    value: Number(value),
  }));
  const value = (name, labels = {}) =>
    samples
      .filter((sample) => sample.name === name)
      .filter((sample) => Object.entries(labels).every(([label, wanted]) => sample.labels[label] === wanted))
      .reduce((sum, sample) => (sum ?? 0) + sample.value, undefined);
  return { text, samples, value };
}
