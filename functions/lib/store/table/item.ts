import type { AttributeValue } from '@aws-sdk/client-dynamodb';
import { marshall } from '@aws-sdk/util-dynamodb';

export type Value = string | number | boolean | Uint8Array | readonly Value[] | ReadonlyMap<string, Value>;

export interface Key {
  readonly pk: string;
  readonly sk: string;
}

/** Attributes that are `undefined` are left out. */
export type Attributes = Readonly<Record<string, Value | undefined>>;

export interface Parts {
  readonly id: string;
  readonly count: number;
}

/** Bytes of any length that an item holds: in itself when they are few, and otherwise in parts that it names. */
export type Payload = Uint8Array | Parts;

type WireItem = Record<string, AttributeValue>;

/** A stored item. Each reader throws if the attribute is absent or of another type. */
export class Item implements Key {
  readonly pk: string;
  readonly sk: string;
  readonly #wire: WireItem;

  constructor(wire: WireItem) {
    this.#wire = wire;
    this.pk = wire.pk?.S ?? '';
    this.sk = wire.sk?.S ?? '';
  }

  has(name: string): boolean {
    return Object.hasOwn(this.#wire, name);
  }

  names(): string[] {
    return Object.keys(this.#wire);
  }

  string(name: string): string {
    return this.#wire[name]?.S ?? this.#missing(name);
  }

  number(name: string): number {
    return Number(this.#wire[name]?.N ?? this.#missing(name));
  }

  optionalString(name: string): string | undefined {
    return this.has(name) ? this.string(name) : undefined;
  }

  optionalNumber(name: string): number | undefined {
    return this.has(name) ? this.number(name) : undefined;
  }

  boolean(name: string): boolean {
    return this.#wire[name]?.BOOL ?? this.#missing(name);
  }

  bytes(name: string): Uint8Array {
    return this.#wire[name]?.B ?? this.#missing(name);
  }

  strings(name: string): string[] {
    return (this.#wire[name]?.L ?? this.#missing(name)).map((element) => element.S ?? this.#missing(name));
  }

  /** What `payloadAttributes` wrote. */
  payload(name: string): Payload {
    return this.has(name) ? this.bytes(name) : { id: this.string(`${name}Id`), count: this.number(`${name}Parts`) };
  }

  /** A map attribute, read with the same methods as an item. */
  map(name: string): Item {
    return new Item(this.#wire[name]?.M ?? this.#missing(name));
  }

  #missing(name: string): never {
    throw new Error(`A stored item has no attribute "${name}" of the expected type.`);
  }
}

export function toWire(attributes: Attributes): WireItem {
  return marshall(attributes, { removeUndefinedValues: true });
}

/** An item's size as DynamoDB counts it, in UTF-8 bytes. The embedded server counts characters, and would accept more. */
export function itemBytes(wire: WireItem): number {
  return Object.entries(wire).reduce((sum, [name, value]) => sum + Buffer.byteLength(name) + valueSize(value), 0);
}

function valueSize(value: AttributeValue): number {
  if (value.S !== undefined) return Buffer.byteLength(value.S);
  if (value.B !== undefined) return value.B.length;
  if (value.N !== undefined) return Math.ceil(value.N.length / 2) + 1;
  if (value.L !== undefined) return value.L.reduce((sum, element) => sum + 1 + valueSize(element), 3);
  if (value.M !== undefined) return 3 + Object.keys(value.M).length + itemBytes(value.M);
  return 1;
}
