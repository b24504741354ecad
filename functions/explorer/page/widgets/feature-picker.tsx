import { type ReactNode, useId, useState } from 'react';
import type { FeatureInput } from '../../generated/api.ts';
import { featuresParam, go, linkWith } from '../route.ts';
import type { Model } from '../shell/workspace.ts';
import { featureText } from '../wording.ts';
import { Button, Form, Select, TextField } from './controls.tsx';

interface Props {
  readonly label: string;
  readonly vocabulary: Model['vocabulary'];
  readonly features: readonly FeatureInput[];
  onChange(features: readonly FeatureInput[]): void;
  /** A control that acts on the features. `take` adds a value that was only typed, and returns them all. */
  children?(take: () => readonly FeatureInput[]): ReactNode;
}

/** Builds a list of features, with one value to a name. A value that is typed counts, with or without Add. */
export function FeaturePicker({ label, vocabulary, features, onChange, children }: Props) {
  const suggestions = useId();
  const [picked, setPicked] = useState<string>();
  const [typed, setTyped] = useState('');
  const names = [...new Set(vocabulary.map((entry) => entry.name))];
  const named = (wanted?: string): Model['vocabulary'][number] | undefined =>
    vocabulary.find(({ name }) => name === wanted);
  const entry = named(picked) ?? vocabulary.at(0);
  if (!entry) return children?.(() => features);
  const without = (name: string): FeatureInput[] => features.filter((feature) => feature.name !== name);
  const isKnown = (text: string, { values } = entry): boolean => values.some(({ value }) => value === text);
  const take = (): readonly FeatureInput[] => {
    const value = isKnown(typed) ? typed : typed.trim();
    if (!value) return features;
    const all = [...without(entry.name), { name: entry.name, value }];
    setTyped('');
    onChange(all);
    return all;
  };
  // Moving on to the next name keeps this one's value, unless the value was typed first and belongs to the next.
  const pick = (name: string): void => {
    if (isKnown(typed) || !isKnown(typed, named(name))) take();
    setPicked(name);
  };
  return (
    <div className="stack tight picker">
      <Form onSubmit={take} onLeave={children ? undefined : take}>
        <Select label={label} value={entry.name} options={names} onChange={pick} />
        <TextField
          label="Value"
          required
          list={suggestions}
          placeholder={`e.g. ${entry.values.at(0)?.value}`}
          value={typed}
          onChange={setTyped}
        />
        <datalist id={suggestions}>
          {entry.values.map((known) => (
            <option key={known.value} value={known.value} />
          ))}
        </datalist>
        <Button submit>Add</Button>
      </Form>
      {features.length > 0 && (
        <p className="chips">
          {features.map((feature) => (
            <button
              type="button"
              key={featureText(feature)}
              className="chip removable"
              data-kind={named(feature.name)?.kind ?? 'DOMINANT'}
              aria-label={`Remove ${featureText(feature)}`}
              onClick={() => onChange(without(feature.name))}
            >
              {featureText(feature)}
            </button>
          ))}
        </p>
      )}
      {children?.(take)}
    </div>
  );
}

/** Edits the link's `having`: the features that every listed item must have. */
export function FeatureFilter({ model, having }: { model: Model; having: readonly FeatureInput[] }) {
  const apply = (features: readonly FeatureInput[]): void => go(linkWith({ having: featuresParam(features) }));
  return <FeaturePicker label="With feature" vocabulary={model.vocabulary} features={having} onChange={apply} />;
}
