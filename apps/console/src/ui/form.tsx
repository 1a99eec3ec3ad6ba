import { cloneElement, type ComponentChildren, type VNode } from 'preact';
import { useId } from 'preact/hooks';

export const textOf = (form: FormData, name: string): string => ((form.get(name) as string | null) ?? '').trim();

export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** The page's policy lets no form submit itself, so nothing typed can end up in a URL. */
export function Form({
  onSubmit,
  ...props
}: {
  onSubmit: (form: FormData) => void;
  class?: string;
  children: ComponentChildren;
}) {
  return (
    <form
      class={`stack ${props.class ?? ''}`}
      // After a quick answer, the second half of a double click would submit again, or submit the next dialog.
      onClick={(event) => {
        if (event.detail > 1 && event.target instanceof HTMLButtonElement) event.preventDefault();
      }}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
      }}
    >
      {props.children}
    </form>
  );
}

export function Field({ label, hint, children }: { label: string; hint?: ComponentChildren; children: VNode }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {cloneElement(children, { id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} class="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

interface CheckProps {
  name: string;
  value?: string;
  label: string;
  hint: string;
  checked?: boolean;
}

export const Check = ({ name, value, label, hint, checked }: CheckProps) => (
  <label class="check">
    <input type="checkbox" name={name} value={value} defaultChecked={checked} />
    <span>
      {label} <span class="muted small">{hint}</span>
    </span>
  </label>
);

interface ChoiceProps<T extends string> {
  label: string;
  options: Record<T, { label: string; hint: string }>;
  value: T;
  onChange: (value: T) => void;
}

export function Choice<T extends string>({ label, options, value, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset>
      <legend>{label}</legend>
      <div class="choices">
        {(Object.keys(options) as T[]).map((option) => (
          <label key={option} class="check">
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>
              {options[option].label} <span class="muted small">{options[option].hint}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SelectProps {
  label: string;
  options: (readonly [value: string, label: string])[];
  value: string | undefined;
  onChange: (value: string) => void;
}

export const Select = ({ label, options, value = '', onChange }: SelectProps) => (
  <Field label={label}>
    <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  </Field>
);

/** A `datetime-local` field's value, which is in the browser's zone, as the API takes a time. */
export const instantOf = (local = ''): string | undefined =>
  Number.isNaN(Date.parse(local)) ? undefined : new Date(local).toISOString();

interface SearchFieldProps {
  placeholder: string;
  value: string;
  onInput: (text: string) => void;
}

export const SearchField = ({ placeholder, value, onInput }: SearchFieldProps) => (
  <Field label="Search">
    <input
      type="search"
      placeholder={placeholder}
      maxLength={200}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  </Field>
);
