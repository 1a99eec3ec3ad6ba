import { indented } from '../data/json-text.js';
import { Choice, Field } from '../ui/form.js';
import type { Draft } from './drafts.js';

const ORIGINS = {
  json: { label: 'Write or paste JSON', hint: 'An A2A card, 1.0 or older.' },
  url: { label: 'Import from a URL', hint: 'Fleetcard keeps it up to date.' },
};

const EXAMPLE = JSON.stringify(
  {
    name: 'My agent',
    description: 'What it does, in a sentence.',
    version: '1.0.0',
    supportedInterfaces: [{ url: 'https://agent.example.com/a2a', protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
    capabilities: { streaming: false },
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain'],
    skills: [{ id: 'answer', name: 'Answer questions', description: 'What this skill does.', tags: ['example'] }],
  },
  null,
  2,
);

export function selectInCard(offset: number): void {
  const editor = document.querySelector<HTMLTextAreaElement>('textarea.card');
  editor?.setSelectionRange(offset, offset + 1);
  editor?.focus();
}

export function CardFields({ draft, edit }: { draft: Draft; edit: (edits: Partial<Draft>) => void }) {
  const isNew = draft.exposure !== undefined;
  const typed = (name: 'slug' | 'text' | 'sourceUrl' | 'headerName' | 'headerValue') => ({
    value: draft[name],
    spellcheck: false,
    autocapitalize: 'off' as const,
    autocomplete: 'off',
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      // Text from a file that was saved on Windows can begin with a byte-order mark.
      edit({ [name]: currentTarget.value.replace(/^\uFEFF/, '') }),
  });
  return (
    <div class="panel stack">
      {isNew && (
        <Field
          label="Slug"
          hint="The agent's name in URLs: lower-case letters, digits and hyphens. It cannot change later."
        >
          <input required maxLength={63} placeholder="invoice-checker" {...typed('slug')} />
        </Field>
      )}
      <Choice label="Card" options={ORIGINS} value={draft.from} onChange={(from) => edit({ from })} />
      {draft.from === 'json' ? (
        <div class="card-editor">
          <Field label="Card JSON">
            <textarea class="card" rows={18} placeholder="Paste an agent card here." required {...typed('text')} />
          </Field>
          <button
            type="button"
            class="more"
            onClick={() => edit({ text: draft.text.trim() ? indented(draft.text) : EXAMPLE })}
          >
            {draft.text.trim() ? 'Tidy indentation' : 'Start from an example'}
          </button>
        </div>
      ) : (
        <>
          <Field label="Source URL" hint="The agent's origin or endpoint, or the card's own address.">
            <input required inputMode="url" placeholder="https://agent.example.com" {...typed('sourceUrl')} />
          </Field>
          <Field label="Header name" hint="Only for a protected card, such as Authorization.">
            <input {...typed('headerName')} />
          </Field>
          <Field
            label="Header value"
            hint={`Sent only to the source's origin.${draft.liveSource?.headerName ? ' Leave it empty to keep the stored header.' : ''}`}
          >
            <input type="password" {...typed('headerValue')} autocomplete="new-password" />
          </Field>
        </>
      )}
    </div>
  );
}
