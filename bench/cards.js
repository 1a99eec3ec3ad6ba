const WORDS =
  `invoice ledger parcel route stock price refund ticket contract payroll tax audit claim policy patient dose
  flight hotel weather sensor crop grid meter permit lease survey résumé translation 翻译 shipment customs fraud`.split(
    /\s+/,
  );

/** The same varied card for the same number. By default it has 1 to 8 skills, and is 1 to 4 KB when served. */
export function variedCard(number, skillCount = 1 + (number % 8)) {
  let state = number + 1;
  const word = () => WORDS[(state = (state * 48_271) % 2_147_483_647) % WORDS.length];
  const words = (count) => Array.from({ length: count }, word).join(' ');
  const url = `https://agents.example/${number}`;
  const endpoint =
    number % 3
      ? { url, authentication: { schemes: ['bearer'] } }
      : { supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }] };
  return {
    name: `${words(2)} ${number}`,
    description: words(8 + (number % 30)),
    version: `1.${number % 10}.0`,
    ...endpoint,
    capabilities: { streaming: number % 2 === 0 },
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain', 'application/json'].slice(number % 2),
    skills: Array.from({ length: skillCount }, (_, place) => ({
      id: `${word()}-${place}`,
      name: words(2),
      description: words(14),
      tags: [word(), word()],
      examples: [words(8)],
    })),
  };
}
