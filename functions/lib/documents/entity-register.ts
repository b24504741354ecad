import type { CastMember } from '../mandarin/index.ts';
import type { DocumentEntity } from './types.ts';

/** What is known of an entity so far, without its mentions. */
type Identity = Omit<DocumentEntity, 'mentions'>;

/** With the caller's own, these stay within what a cast may hold. */
const MAX_CAST_NAMES = 2_000;
/** A single character is as often a piece of another word, and a long name is seldom repeated whole. */
const NAME_LENGTHS = { least: 2, most: 32 };
const MAX_ALIASES = 40;

/** The entities of a work that is read in windows, under ids that hold for all of it. */
export class EntityRegister {
  private readonly given: ReadonlySet<string>;
  private readonly identities = new Map<string, Identity>();
  /** Who bears each proper name. The first to be called so keeps it. */
  private readonly bearers = new Map<string, string>();

  constructor(private readonly cast: readonly CastMember[]) {
    this.given = new Set(cast.flatMap(({ name, aliases }) => [name, ...(aliases ?? [])]));
  }

  /** The caller's cast, and those whom `content` names and of whom earlier windows told a gender or another name. */
  castFor(content: string): CastMember[] {
    const named = new Map<string, string[]>();
    for (const [name, id] of this.namesIn(content)) named.set(id, [...(named.get(id) ?? []), name]);
    let room = MAX_CAST_NAMES - this.cast.reduce((sum, { aliases }) => sum + 1 + (aliases?.length ?? 0), 0);
    const carried = [...named].flatMap(([id, names]): CastMember[] => {
      const { name, gender } = this.get(id);
      const aliases = names.filter((each) => each !== name);
      // NEUTER is a guess from the kind of noun, which the next window makes as well.
      const told = gender === 'NEUTER' ? 'UNKNOWN' : gender;
      if (this.given.has(name) || !isCarried(name) || (told === 'UNKNOWN' && aliases.length === 0)) return [];
      room -= 1 + aliases.length;
      return room < 0 ? [] : [{ name, aliases, gender: told }];
    });
    return [...this.cast, ...carried];
  }

  /** Files a window's entity under the one that bears its name, or else the one that it `continues`, or as a new one. */
  join(entity: DocumentEntity, continues?: string): Identity {
    const earlier = continues === undefined ? undefined : this.get(continues);
    const bearer = entity.named ? this.bearers.get(entity.name) : undefined;
    const known = bearer
      ? this.get(bearer)
      : (this.shortenedBy(entity) ?? (earlier?.named && entity.named ? undefined : earlier));
    const identity = known ? merge(known, entity) : merge({ ...entity, id: `e${this.identities.size + 1}` }, entity);
    this.identities.set(identity.id, identity);
    for (const name of identity.named ? [identity.name, ...identity.properAliases] : [])
      if (!this.bearers.has(name)) this.bearers.set(name, identity.id);
    return identity;
  }

  get(id: string): Identity {
    const identity = this.identities.get(id);
    if (!identity) throw new Error(`There is no entity ${id}.`);
    return identity;
  }

  /** 桂兰 of an earlier window, when this one has 何桂兰 and calls her 桂兰 too. */
  private shortenedBy({ named, properAliases }: DocumentEntity): Identity | undefined {
    const bearers = named ? properAliases.flatMap((alias) => this.bearers.get(alias) ?? []) : [];
    return bearers.map((id) => this.get(id)).find(({ name }) => properAliases.includes(name));
  }

  /** Looks up stretches of the content, so that the work does not grow with the number of names. */
  private *namesIn(content: string): Generator<[name: string, id: string]> {
    const seen = new Set(this.given);
    if (this.bearers.size === 0) return;
    for (const { index } of content.matchAll(/\p{Script=Han}|\b\p{L}/gu)) {
      for (let length = NAME_LENGTHS.least; length <= NAME_LENGTHS.most; length++) {
        const name = content.slice(index, index + length);
        const id = this.bearers.get(name);
        if (id && !seen.has(name) && isCarried(name) && seen.add(name)) yield [name, id];
      }
    }
  }
}

function isCarried(name: string): boolean {
  return [...name.trim()].length >= NAME_LENGTHS.least && name.length <= NAME_LENGTHS.most;
}

/** A proper name beats a description, and a longer proper name a shorter. A gender that was told stands. */
function merge(known: Identity, next: Identity): Identity {
  const isFuller = next.named && (!known.named || next.name.length > known.name.length);
  const name = isFuller ? next.name : known.name;
  const others = (names: readonly string[]): string[] =>
    [...new Set(names)].filter((each) => each !== name).slice(0, MAX_ALIASES);
  const properAliases = others([known, next].flatMap((each) => (each.named ? [each.name, ...each.properAliases] : [])));
  return {
    id: known.id,
    name,
    named: known.named || next.named,
    aliases: others([...properAliases, ...known.aliases, ...next.aliases]),
    properAliases,
    gender:
      known.gender === 'FEMALE' || known.gender === 'MALE' || next.gender === 'UNKNOWN' ? known.gender : next.gender,
  };
}
