import { readCard, toForm } from '../src/index.js';
import {
  AUTH,
  BEARER,
  DISCOVERY,
  FLOWS,
  SCHEMES,
  adjustedPaths,
  currentCard,
  needs,
  read,
  refusedPaths,
  skill,
  store,
} from './fixtures.js';

const securityOf = (extra) => {
  const { securitySchemes, securityRequirements } = read(currentCard(extra));
  return [securitySchemes, securityRequirements];
};
const HEADER_KEY = { apiKeySecurityScheme: { location: 'header', name: 'X-Key' } };

describe.each(SCHEMES)('%s', (_, older, current) => {
  const security = [{ my_Scheme: ['read_All'] }];
  const securityRequirements = [{ schemes: { my_Scheme: { list: ['read_All'] } } }];
  const written = currentCard({ securitySchemes: { my_Scheme: older }, security, skills: [skill('a', { security })] });
  const normal = currentCard({
    securitySchemes: { my_Scheme: current },
    securityRequirements,
    skills: [skill('a', { securityRequirements })],
  });

  test('is converted for the card and its skills', () => {
    expect(read(written)).toEqual(normal);
    expect(adjustedPaths(written)).toEqual(
      expect.arrayContaining(['securitySchemes.my_Scheme', 'security', 'skills[0].security']),
    );
  });

  test('is served in both shapes in the default form', () => {
    const card = toForm(store(normal), '0.3');
    expect(card.securitySchemes).toEqual({ my_Scheme: { ...older, ...current } });
    expect([card.security, card.skills[0].security]).toEqual([security, security]);
    expect(read(card)).toEqual(normal);
  });
});

test.each([
  [{ type: 'httpAuth', scheme: 'bearer' }, BEARER],
  [{ type: 'bearer', scheme: 'http' }, BEARER],
  ['bearer', BEARER],
  [{ http_auth_security_scheme: { scheme: 'bearer' } }, BEARER],
  [{ scheme: { $case: 'httpAuthSecurityScheme', value: { scheme: 'bearer', description: '' } } }, BEARER],
  [{ type: 'api_key', name: 'X-Key' }, HEADER_KEY],
  [{ type: 'apiKey', name: 'Our key', header: 'X-Key' }, HEADER_KEY],
  [
    { type: 'oauth2', flows: { client_credentials: { token_url: AUTH, scopes: ['a_b'] } } },
    { oauth2SecurityScheme: { flows: { clientCredentials: { tokenUrl: AUTH, scopes: { a_b: '' } } } } },
  ],
  [{ type: 'oauth2', oauth2MetadataUrl: AUTH }, { oauth2SecurityScheme: { flows: {}, oauth2MetadataUrl: AUTH } }],
])('the scheme %j has an obvious meaning', (s, expected) => {
  expect(securityOf({ securitySchemes: { s } })).toEqual([{ s: expected }, undefined]);
});

test.each([
  [{ securityRequirements: [{ s: ['read'] }] }, [{ schemes: { s: { list: ['read'] } } }]],
  [{ securityRequirements: [{ schemes: { s: ['read'] } }] }, [{ schemes: { s: { list: ['read'] } } }]],
  [{ securityRequirements: [{ schemes: { s: { list: [] } } }] }, [needs('s')]],
  [{ securityRequirements: [{ schemes: ['s'] }] }, [needs('s')]],
  [{ securityRequirements: [], security: [{ s: null }] }, [needs('s')]],
  [{ securityRequirements: [needs('s')], security: [{ s: [] }] }, [needs('s')]],
  [{ security: { s: [] } }, [needs('s')]],
  [{ security: ['s', {}] }, [needs('s'), {}]],
  [{ security: [] }, undefined],
])('the requirements %j survive', (extra, expected) => {
  expect(securityOf({ securitySchemes: { s: BEARER }, ...extra })[1]).toEqual(expected);
});

test('a requirement survives beside supportedInterfaces, even when its scheme is not declared', () => {
  const { stored, adjustments } = readCard(currentCard({ security: [{ g: ['openid'] }] }));
  expect(stored.card.securityRequirements).toEqual([{ schemes: { g: { list: ['openid'] } } }]);
  expect(adjustments[0]).toEqual({ path: 'security[0].g', message: expect.stringContaining('does not declare') });
});

test('a scheme with several flows becomes alternatives, for the card and its skills', () => {
  const { authorizationCode, clientCredentials } = FLOWS;
  const security = [{ o: [], tls: [] }];
  const card = read(
    currentCard({
      securitySchemes: {
        o: { type: 'oauth2', flows: { clientCredentials, authorizationCode } },
        tls: { type: 'mutualTLS' },
      },
      security,
      skills: [skill('a', { security })],
    }),
  );
  expect(card.securitySchemes.o.oauth2SecurityScheme.flows).toEqual({ authorizationCode });
  expect(card.securitySchemes['o-clientCredentials'].oauth2SecurityScheme.flows).toEqual({ clientCredentials });
  const alternatives = [needs('o', 'tls'), needs('o-clientCredentials', 'tls')];
  expect([card.securityRequirements, card.skills[0].securityRequirements]).toEqual([alternatives, alternatives]);
});

describe('authentication', () => {
  test('gives one scheme and one requirement for each name', () => {
    const stored = store(currentCard({ authentication: { schemes: ['bearer', 'dpop'] } }));
    expect(stored.card.securitySchemes).toEqual({
      bearer: BEARER,
      dpop: { httpAuthSecurityScheme: { scheme: 'dpop' } },
    });
    expect(stored.card.securityRequirements).toEqual([needs('bearer'), needs('dpop')]);
    expect(toForm(stored, '0.3').authentication).toEqual({ schemes: ['bearer', 'dpop'] });
  });

  test.each([
    ['none'],
    [{ type: 'none' }],
    [{ schemes: ['public'], credentials: null }],
    [{ schemes: [] }],
    [{}],
    [{ required: false }],
    [false],
  ])('%j asks for nothing', (authentication) => {
    expect(securityOf({ authentication })).toEqual([undefined, undefined]);
  });

  test.each([
    ['bearer', { bearer: BEARER }],
    [[{ type: 'bearer' }, { type: 'bearer' }], { bearer: BEARER }],
    [{ schemes: [], type: 'bearer' }, { bearer: BEARER }],
    [{ schemes: ['bearer'], credentials: 'a secret' }, { bearer: BEARER }],
    [{ schemes: ['apiKey'], apiKeyHeader: 'X-Key' }, { apiKey: HEADER_KEY }],
    [{ schemes: ['ApiKey'], credentials: '{"in":"header","name":"X-Key","value":"a secret"}' }, { apiKey: HEADER_KEY }],
    [
      { schemes: ['OAuth2', 'oauth'], credentials: DISCOVERY },
      { openIdConnect: { openIdConnectSecurityScheme: { openIdConnectUrl: DISCOVERY } } },
    ],
  ])('%j is converted', (authentication, schemes) => {
    expect(securityOf({ authentication })).toEqual([schemes, [needs(...Object.keys(schemes))]]);
  });

  test.each([[{ schemes: ['none', 'bearer'] }], [{ type: 'bearer', required: false }]])(
    '%j is optional',
    (authentication) => {
      expect(securityOf({ authentication })[1]).toEqual([needs('bearer'), {}]);
    },
  );

  test('takes its details from securitySchemes', () => {
    expect(securityOf({ authentication: { schemes: ['apiKey'] }, securitySchemes: { k: HEADER_KEY } })).toEqual([
      { k: HEADER_KEY },
      [needs('k')],
    ]);
  });

  test('never adds an alternative to stated requirements', () => {
    const extra = {
      authentication: { schemes: ['none', 'bearer'] },
      securitySchemes: { k: HEADER_KEY },
      security: [{ k: [] }],
    };
    expect(securityOf(extra)).toEqual([{ k: HEADER_KEY, bearer: BEARER }, [needs('k')]]);
  });
});

test.each([
  [{ type: 'magic' }, '.type'],
  [{}, ''],
  [{ type: 'http' }, '.scheme'],
  [{ type: 'bearer', scheme: 'basic' }, '.scheme'],
  [{ type: 'apiKey', in: 'header' }, '.name'],
  [{ type: 'apiKey', name: 'key' }, '.location'],
  [{ type: 'apiKey', name: 'key', in: 'body' }, '.in'],
  [{ type: 'oauth2', flows: ['clientCredentials'] }, '.flows'],
  [{ type: 'oauth2', flow: 'magic', tokenUrl: DISCOVERY }, '.flow'],
  [{ type: 'openIdConnect', openIdConnectUrl: '//other.example/oidc' }, '.openIdConnectUrl'],
  [{ type: 'oauth2', flows: { magic: {} } }, '.flows.magic'],
  [{ type: 'oauth2', flows: { password: {} } }, '.flows.password.tokenUrl'],
  [{ type: 'openIdConnect', openIdConnectUrl: 'javascript:alert(1)' }, '.openIdConnectUrl'],
  [{ ...BEARER, type: 'apiKey' }, '.type'],
  [{ ...BEARER, ...HEADER_KEY }, ''],
])('the scheme %j is refused rather than guessed at', (s, path) => {
  expect(refusedPaths(currentCard({ securitySchemes: { s } }))).toEqual([`securitySchemes.s${path}`]);
});

test.each([
  [{ authentication: { schemes: ['writeKey'] } }, 'authentication.schemes[0]'],
  [{ authentication: { schemes: ['oauth2'] } }, 'authentication.flows'],
  [{ authentication: { required: true } }, 'authentication'],
  [{ authentication: { token: 'Ask us' } }, 'authentication'],
  [{ authentication: true }, 'authentication'],
  [{ security: 'high' }, 'security'],
  [{ security: { type: 'magic' } }, 'security.type'],
  [{ security: [{ s: [1] }] }, 'security[0].s[0]'],
  [{ securitySchemes: 'bearer' }, 'securitySchemes'],
  [{ securityRequirements: [{}], security: [{ s: [] }] }, 'security'],
  [{ securityRequirements: [], security_requirements: [needs('s')] }, 'security_requirements'],
  [{ skills: [skill('a', { security: [true] })] }, 'skills[0].security[0]'],
])('%j is refused rather than dropped', (extra, path) => {
  expect(refusedPaths(currentCard(extra))).toEqual([path]);
});

test('an unknown key that sounds like security is reported first, however many others there are', () => {
  const noise = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`x${index}`, 1]));
  expect(adjustedPaths(currentCard({ ...noise, requiresAuth: true }))[0]).toBe('requiresAuth');
});
