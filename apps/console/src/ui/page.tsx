import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

export const focusHeading = (): void => document.querySelector('h1')?.focus({ preventScroll: true });

interface Headed {
  title: string;
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** Takes the focus when it appears, as a newly loaded page would. */
export function Page({ title, lead, actions, parent, children }: Headed & { parent?: [label: string, href: string] }) {
  useLayoutEffect(focusHeading, []);
  useLayoutEffect(() => {
    document.title = `${title} · Fleetcard`;
  }, [title]);
  return (
    <>
      <div class="heading">
        <div>
          {parent && (
            <a class="parent" href={parent[1]}>
              {parent[0]}
            </a>
          )}
          <h1 tabIndex={-1}>{title}</h1>
          {lead && <p class="lead">{lead}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </div>
      {children}
    </>
  );
}

export const Section = ({ title, lead, actions, children }: Headed) => (
  <section class="stack">
    <div class="heading">
      <div>
        <h2>{title}</h2>
        {lead && <p class="lead">{lead}</p>}
      </div>
      {actions && <div class="actions">{actions}</div>}
    </div>
    {children}
  </section>
);
