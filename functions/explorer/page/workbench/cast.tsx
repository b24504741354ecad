import { type ReactNode, useState } from 'react';
import type { Gender } from '../../../lib/documents/index.ts';
import type { CastMember } from '../../../lib/mandarin/index.ts';
import { Button, Form, Select, TextField } from '../widgets/controls.tsx';
import { number } from '../wording.ts';
import { Section } from './lists.tsx';
import { tint } from './marked-text.tsx';
import type { Entity } from './reading.ts';

const SHOWN_AT_FIRST = 8;
const MAX_NAME_LENGTH = 64;
const GENDERS: readonly (readonly [Gender, string])[] = [
  ['UNKNOWN', 'Not known'],
  ['FEMALE', 'she 她'],
  ['MALE', 'he 他'],
  ['NEUTER', 'it 它'],
];

/** An entity that the model found, what the user said of one, or both. */
interface Role {
  readonly entity?: Entity;
  readonly member?: CastMember;
}

interface Props {
  readonly cast: readonly CastMember[];
  readonly entities: ReadonlyMap<string, Entity>;
  /** `names` are those that the change bears on. */
  onChange(cast: readonly CastMember[], names: readonly string[]): void;
  onLight(entity: string | undefined): void;
  onSeek(entity: string): void;
}

function listNames(member: CastMember | undefined): string[] {
  return member ? [member.name, ...(member.aliases ?? [])] : [];
}

export function Cast({ cast, entities, onChange, onLight, onSeek }: Props) {
  const [editing, setEditing] = useState<string>();
  const found = [...entities.values()].sort(
    (a, b) => Number(b.named) - Number(a.named) || b.mentionCount - a.mentionCount,
  );
  const roles: Role[] = [
    ...cast.filter(({ name }) => !found.some((entity) => entity.name === name)).map((member) => ({ member })),
    ...found.map((entity) => ({ entity, member: cast.find(({ name }) => name === entity.name) })),
  ];
  const edit = (key?: string, entity?: Entity): void => {
    setEditing(key);
    onLight(entity?.id);
  };
  const save = ({ entity, member }: Role, next?: CastMember): void => {
    const names = listNames(next);
    // Someone whose name is now another's alias has been joined to that other.
    const joined = cast.filter((each) => each !== member && names.includes(each.name));
    const aliases = [...new Set([...names, ...joined.flatMap(listNames)])].slice(1);
    const others = cast.filter((each) => each !== member && !joined.includes(each));
    const touched = [...names, ...aliases, ...listNames(member), ...listNames(entity)];
    onChange(next ? [...others, { ...next, aliases }] : others, touched);
    edit();
  };
  const adding =
    editing === '' ? (
      <RoleForm role={{}} onSave={(next) => save({}, next)} />
    ) : (
      <button type="button" className="link" onClick={() => edit('')}>
        Add someone
      </button>
    );
  return (
    <Section
      title="Cast"
      items={roles}
      atFirst={SHOWN_AT_FIRST}
      empty="No one is named or mentioned twice."
      footer={adding}
    >
      {(role) => {
        const { entity, member } = role;
        const key = entity?.id ?? `cast ${member?.name}`;
        const { name, gender = 'UNKNOWN' } = { ...member, ...entity };
        const aliases = entity?.aliases ?? member?.aliases ?? [];
        return (
          <li key={key} className="role" {...tint(entity)}>
            <button
              type="button"
              className="item"
              aria-expanded={editing === key}
              onClick={() => (editing === key ? edit() : edit(key, entity))}
            >
              <span>
                <bdi lang="zh" className="role-name">
                  {name}
                </bdi>{' '}
                {gender !== 'UNKNOWN' && (
                  <i className="note">{GENDERS.find(([each]) => each === gender)?.[1].split(' ')[0]}</i>
                )}
              </span>
              <span className="note figure" title="Mentions">
                {number(entity?.mentionCount ?? 0)}
              </span>
              {aliases.length > 0 && (
                <span lang="zh" className="note clamped">
                  {aliases.join('、')}
                </span>
              )}
            </button>
            {editing === key && (
              <RoleForm role={role} onSave={(next) => save(role, next)}>
                {entity && <Button onClick={() => onSeek(entity.id)}>Next mention</Button>}
                {member && <Button onClick={() => save(role)}>Reset</Button>}
              </RoleForm>
            )}
          </li>
        );
      }}
    </Section>
  );
}

interface FormProps {
  readonly role: Role;
  readonly children?: ReactNode;
  onSave(member: CastMember): void;
}

function RoleForm({ role: { entity, member }, children, onSave }: FormProps) {
  const known = member?.name ?? entity?.name ?? '';
  const [name, setName] = useState(known);
  const [aliases, setAliases] = useState((member?.aliases ?? entity?.properAliases ?? []).join('、'));
  const [gender, setGender] = useState(member?.gender ?? entity?.gender ?? 'UNKNOWN');
  const save = (): void => {
    // The text still calls them by the old name.
    const typed = [name, ...aliases.split(/[,，、;；]/), entity ? known : ''].map((each) => each.trim());
    const [own, ...others] = new Set(typed.filter(Boolean));
    onSave({ name: own, aliases: others, gender });
  };
  return (
    <Form className="stack tight role-form" onSubmit={save}>
      <TextField
        label="Name"
        lang="zh"
        required
        pattern=".*\S.*"
        maxLength={MAX_NAME_LENGTH}
        value={name}
        onChange={setName}
      />
      <TextField
        label="Also called"
        lang="zh"
        pattern={`[^,，、;；]{0,${MAX_NAME_LENGTH}}([,，、;；][^,，、;；]{0,${MAX_NAME_LENGTH}})*`}
        title={`Names of up to ${MAX_NAME_LENGTH} characters, with commas between them`}
        placeholder="老何, 桂兰"
        value={aliases}
        onChange={setAliases}
      />
      <Select label="Gender" value={gender} options={GENDERS} onChange={setGender} />
      <div className="export">
        <Button submit look="primary">
          Save
        </Button>
        {children}
      </div>
    </Form>
  );
}
