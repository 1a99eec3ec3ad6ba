// An agent's settings as options.
import { type Command, Option } from 'commander';
import type { Output } from '#client';
import { listed, repeated, withoutNone } from './define.js';

type Agent = Output<'GET /v1/admin/agents/{slug}'>;
export type Settings = Partial<Pick<Agent, 'a2aVisibility' | 'publicCard' | 'publicUrl' | 'invokers' | 'routes'>>;

export interface SettingOptions {
  visibility?: Agent['a2aVisibility'];
  publicCard?: Agent['publicCard'];
  publicUrl?: string;
  invoker?: string[];
  route?: string[];
}

export const visibilityOption = (description = 'who can find it; a new agent is internal'): Option =>
  new Option('--visibility <level>', description).choices(['internal', 'tenant', 'external']);

export const publicCardOption = (): Option =>
  new Option('--public-card <form>', 'what anonymous callers get of an external agent').choices([
    'off',
    'redacted',
    'full',
  ]);

export const withSettingOptions = (command: Command): Command =>
  command
    .addOption(visibilityOption())
    .addOption(publicCardOption())
    .option('--public-url <url>', 'its address on a gateway, or none')
    .option('--invoker <tenant>', 'another tenant that may call it; repeat it, or give none', listed)
    .option('--route <path[=required]>', 'a path that the gateway opens to anyone; repeat it, or give none', repeated);

function routeOf(text: string): Agent['routes'][number] {
  return {
    path: text.replace(/=(optional|required)$/, ''),
    auth: text.endsWith('=required') ? 'required' : 'optional',
  };
}

/** Only those that were given, so that the rest stay as the file or the server has them. */
export function settingsOf({ visibility, publicCard, publicUrl, invoker, route }: SettingOptions): Settings {
  const settings: Settings = {
    a2aVisibility: visibility,
    publicCard,
    publicUrl: publicUrl === 'none' ? null : publicUrl,
    invokers: withoutNone(invoker),
    routes: withoutNone(route)?.map(routeOf),
  };
  return Object.fromEntries(Object.entries<unknown>(settings).filter(([, value]) => value !== undefined));
}
