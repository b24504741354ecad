import { type InputHTMLAttributes, type ReactNode, useId, useState } from 'react';
import { go, linkWith } from '../route.ts';
import { optionText } from '../wording.ts';
import { useDraft } from './hooks.ts';

interface ButtonProps {
  readonly look?: 'plain' | 'primary' | 'quiet';
  readonly submit?: boolean;
  readonly busy?: boolean;
  /** It keeps the keyboard's focus, which a disabled button would drop. */
  readonly unavailable?: boolean;
  /** For screen readers, when the text alone does not say what it acts on. */
  readonly label?: string;
  readonly children: ReactNode;
  onClick?(): void;
}

export function Button({ look = 'plain', submit, busy, unavailable, label, children, onClick }: ButtonProps) {
  const inert = busy || unavailable;
  return (
    <button
      type={submit ? 'submit' : 'button'}
      className={`button ${look}`}
      aria-label={label}
      aria-disabled={inert}
      data-busy={busy || undefined}
      onClick={(event) => (inert ? event.preventDefault() : onClick?.())}
    >
      {children}
    </button>
  );
}

const COPIED_MS = 2000;

export function CopyButton({ label, text }: { label: string; text: () => string }) {
  const [outcome, setOutcome] = useState<string>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome('Copied');
    } catch {
      setOutcome('Copy it by hand');
    }
    setTimeout(() => setOutcome(undefined), COPIED_MS);
  };
  return (
    <Button look="quiet" onClick={copy}>
      <span aria-live="polite">{outcome ?? label}</span>
    </Button>
  );
}

interface FormProps {
  readonly className?: string;
  readonly children: ReactNode;
  onSubmit(): void;
  /** Called when the focus leaves the form, so that what was typed need not wait for Enter. */
  onLeave?(): void;
}

export function Form({ className = 'row', children, onSubmit, onLeave }: FormProps) {
  return (
    <form
      className={className}
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || onLeave?.()}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

interface TextFieldProps extends Omit<InputHTMLAttributes<HTMLInputElement>, 'onChange'> {
  readonly label: string;
  onChange(text: string): void;
}

export function TextField({ label, onChange, ...input }: TextFieldProps) {
  return (
    <label className="field">
      <span>{label}</span>
      <input {...input} onChange={(event) => onChange(event.target.value)} />
    </label>
  );
}

/** Its text is applied, trimmed, on Enter or when the focus leaves it. */
export function DraftField({ value, onChange, children, ...field }: TextFieldProps & { value: string }) {
  const [draft, setDraft] = useDraft(value);
  const apply = (): void => {
    if (draft.trim() !== value) onChange(draft.trim());
  };
  return (
    <Form onSubmit={apply} onLeave={apply}>
      <TextField {...field} value={draft} onChange={setDraft} />
      {children}
    </Form>
  );
}

export function ProgressField({ label, share }: { label: string; share: number }) {
  return (
    <label className="field">
      <span>{label}</span>
      <progress value={share} />
    </label>
  );
}

interface SelectProps<Value> {
  readonly label: string;
  readonly value: Value;
  /** A value by itself is its own text. */
  readonly options: readonly (Value | readonly [value: Value, text: string])[];
  onChange(value: NoInfer<Value>): void;
}

export function Select<Value extends string>({ label, value, options: given, onChange }: SelectProps<Value>) {
  const id = useId();
  const options = given.map((option) => (typeof option === 'string' ? ([option, option] as const) : option));
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        title={optionText(options, value)}
        value={value}
        onChange={(event) => onChange(options[event.target.selectedIndex][0])}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Edits a parameter of the link. */
export function LinkSelect({ param, ...select }: Omit<SelectProps<string>, 'onChange'> & { param: string }) {
  return <Select {...select} onChange={(next) => go(linkWith({ [param]: next }))} />;
}

interface CheckboxProps {
  readonly checked: boolean;
  readonly children: ReactNode;
  onChange(checked: boolean): void;
}

export function Checkbox({ checked, children, onChange }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      <span>{children}</span>
    </label>
  );
}
