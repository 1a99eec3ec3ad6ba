import { Fragment } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { discardDraftsOf, useDraftAddresses } from '../agents/drafts.js';
import { DialogButton } from '../ui/dialog.js';
import { Empty, Notice } from '../ui/notices.js';
import { focusHeading, Page } from '../ui/page.js';
import { replaceAddress, useAddress } from './address.js';
import { Brand } from './brand.js';
import { SECTIONS } from './sections.js';
import { signOut, useSession } from './session.js';

const ROLES = { operator: 'Manages all tenants', admin: 'Tenant admin', publisher: 'Can publish agents' };

const NoSuchPage = () => (
  <Page title="Page not found">
    <Empty title="There is nothing here" action={<a href="#/">Go to the start</a>}>
      The address is wrong, or your key does not open this page.
    </Empty>
  </Page>
);

export function Frame() {
  const { api, role, tenantName } = useSession();
  const sections = SECTIONS[role];
  const { segments } = useAddress();
  const [path = sections[0].path, id, part] = segments;
  const here = `#/${segments.join('/')}`;
  const drafts = useDraftAddresses();
  // In braces, since newer browsers return a promise from this.
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [path, id]);
  function leave() {
    discardDraftsOf(api.ownTenantId);
    replaceAddress('#/');
    signOut();
  }

  return (
    <div class="frame">
      <header class="sidebar">
        <button class="skip" onClick={focusHeading}>
          Skip to content
        </button>
        <Brand />
        <nav aria-label="Sections">
          {sections.map((section) => (
            <a key={section.path} href={`#/${section.path}`} aria-current={section.path === path && 'page'}>
              <svg viewBox="0 0 24 24" aria-hidden="true">
                <path d={section.icon} />
              </svg>
              {section.label}
            </a>
          ))}
        </nav>
        <div class="account">
          <div>
            <strong>{tenantName ?? (role === 'operator' ? 'Operator' : 'Publisher')}</strong>
            <span class="muted small">{ROLES[role]}</span>
          </div>
          {drafts.length ? (
            <DialogButton
              label="Sign out"
              title="Sign out and lose your draft?"

              onDone={leave}
            >
              <p>A card that you were editing has not been published.</p>
            </DialogButton>
          ) : (
            <button onClick={leave}>Sign out</button>
          )}
        </div>
      </header>
      <main>
        {drafts
          .filter(({ address }) => address !== here)
          .map(({ address, name }) => (
            <Notice key={address} tone="warning">
              You have an unpublished draft of {name}. <a href={address}>Continue editing</a>
            </Notice>
          ))}
        <Fragment key={`${path}/${id ?? ''}`}>
          {sections.find((section) => section.path === path)?.screen(id, part) ?? <NoSuchPage />}
        </Fragment>
      </main>
    </div>
  );
}
