import { risksOf } from '../src/index.js';
import { AUTH, BEARER, currentCard, ENDPOINT, jsonRpc, needs, read, skill } from './fixtures.js';

const risks = (before, after) => risksOf(read(currentCard(before)), read(currentCard(after)));
const at = (...urls) => ({ supportedInterfaces: urls.map((url) => jsonRpc(url)) });

const oauth = (tokenUrl, scopes = { read: 'Read', write: 'Write' }) => ({
  oauth2SecurityScheme: { flows: { clientCredentials: { tokenUrl, scopes } } },
});
const securitySchemes = {
  token: BEARER,
  key: { apiKeySecurityScheme: { location: 'header', name: 'X-Key' } },
  oauth: oauth(AUTH),
};
const asking = (...securityRequirements) => ({ securitySchemes, securityRequirements });
const scoped = (...list) => asking({ schemes: { oauth: { list } } });
const withScheme = (card, schemes) => ({ ...card, securitySchemes: { ...securitySchemes, ...schemes } });
const withSkill = (card, ...securityRequirements) => ({ ...card, skills: [skill('audit', { securityRequirements })] });
const TOKEN = asking(needs('token'));

test.each([
  ['https://other.example.com', at('https://other.example.com/a2a')],
  ['https://other.example.com', at(ENDPOINT, 'https://other.example.com/a2a')],
  ['https://agents.example.com:8443', at('https://agents.example.com:8443/a2a')],
  ['http://agents.example.com', at('http://agents.example.com/a2a')],
])('%s is a new origin', (origin, after) => {
  expect(risks({}, after)).toEqual([`It has an endpoint on a new origin, ${origin}.`]);
});

test.each([
  ['dropping all security', TOKEN, {}],
  ['dropping the requirement but not the scheme', TOKEN, { securitySchemes }],
  ['dropping schemes that stood alone', { securitySchemes }, {}],
  ['adding an anonymous way in', TOKEN, asking(needs('token'), {})],
  ['adding another way in', TOKEN, asking(needs('token'), needs('key'))],
  ['asking for one of two credentials', asking(needs('token', 'key')), TOKEN],
  ['asking for fewer scopes', scoped('read', 'write'), scoped('read')],
  ['redefining a scheme', TOKEN, withScheme(TOKEN, { token: securitySchemes.key })],
  [
    'moving the token endpoint',
    scoped('read'),
    withScheme(scoped('read'), { oauth: oauth('https://other.example.com') }),
  ],
  ["dropping a skill's own requirement", withSkill(TOKEN, needs('token', 'key')), TOKEN],
  ['giving a skill another way in', TOKEN, withSkill(TOKEN, needs('key'))],
])('%s weakens security', (_, before, after) => {
  expect(risks(before, after)).toEqual(['It lets callers in with less, or with other credentials, than before.']);
});

test.each([
  ['no change', TOKEN, TOKEN],
  ['another path on the same origin', {}, at('https://AGENTS.example.com:443/v2')],
  ['dropping an endpoint', at(ENDPOINT, 'https://other.example.com/a2a'), {}],
  ['adding security', {}, TOKEN],
  ['asking for a second credential', TOKEN, asking(needs('token', 'key'))],
  ['closing a way in', asking(needs('token'), needs('key')), TOKEN],
  ['asking for more scopes', scoped('read'), scoped('read', 'write')],
  ['renaming a scheme', TOKEN, withScheme(asking(needs('renamed')), { renamed: BEARER })],
  ['rewording a scope', scoped('read'), withScheme(scoped('read'), { oauth: oauth(AUTH, { read: 'Look' }) })],
  ['guarding a skill further', TOKEN, withSkill(TOKEN, needs('token', 'key'))],
])('%s is no risk', (_, before, after) => {
  expect(risks(before, after)).toEqual([]);
});
