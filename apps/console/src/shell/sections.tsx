import type { ComponentChild } from 'preact';
import { AgentList } from '../agents/agent-list.js';
import { AgentScreen } from '../agents/agent-screen.js';
import { ApprovalList, ApprovalScreen } from '../agents/approvals.js';
import { EditAgent, NewAgent } from '../agents/editor.js';
import { OperatorAudit } from '../operator/operator-audit.js';
import { Tenants } from '../operator/tenants.js';
import { Audit } from '../tenant/audit.js';
import { Credentials } from '../tenant/credentials.js';
import { Deliveries } from '../tenant/deliveries.js';
import { TenantSettings } from '../tenant/settings.js';
import { SigningKeys } from '../tenant/signing-keys.js';
import { Webhooks } from '../tenant/webhooks.js';
import type { Role } from './session.js';

interface Section {
  path: string;
  label: string;
  /** A path in a 24 by 24 box. */
  icon: string;
  /** Gets the segments after `path`. */
  screen: (id?: string, part?: string) => ComponentChild;
}

const agents: Section = {
  path: 'agents',
  label: 'Agents',
  icon: 'M3 6h18v13H3zM7 11h4M7 15h10M16 11h1',
  screen(slug, part) {
    if (!slug) return <AgentList />;
    // No slug has an underscore.
    if (slug === '_new') return <NewAgent />;
    return part === 'edit' ? <EditAgent slug={slug} /> : <AgentScreen slug={slug} tab={part} />;
  },
};

const CLOCK = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 2';

/** What each kind of key can open. It lands on the first. */
export const SECTIONS: Record<Role, [Section, ...Section[]]> = {
  publisher: [agents],
  admin: [
    agents,
    {
      path: 'approvals',
      label: 'Approvals',
      icon: 'M4 4h16v16H4zM8 12l3 3 5-6',
      screen: (id) => (id ? <ApprovalScreen id={id} /> : <ApprovalList />),
    },
    {
      path: 'keys',
      label: 'Signing keys',
      icon: 'M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6z',
      screen: () => <SigningKeys />,
    },
    {
      path: 'credentials',
      label: 'Credentials',
      icon: 'M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M11.5 12.5 20 4M16 8l3 3',
      screen: () => <Credentials />,
    },
    {
      path: 'webhooks',
      label: 'Webhooks',
      icon: 'M13 3 5 14h6l-1 7 9-11h-7z',
      screen: (id) => (id ? <Deliveries id={id} /> : <Webhooks />),
    },
    { path: 'audit', label: 'Audit', icon: CLOCK, screen: () => <Audit /> },
    { path: 'settings', label: 'Settings', icon: 'M4 8h16M4 16h16M9 5v6M15 13v6', screen: () => <TenantSettings /> },
  ],
  operator: [
    {
      path: 'tenants',
      label: 'Tenants',
      icon: 'M4 21V4h10v17M14 10h6v11M2 21h20M8 9h2M8 14h2',
      screen: () => <Tenants />,
    },
    { path: 'audit', label: 'Audit', icon: CLOCK, screen: () => <OperatorAudit /> },
  ],
};
