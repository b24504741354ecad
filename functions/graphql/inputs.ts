type WithoutNulls<Value> = Value extends object
  ? { [Key in keyof Value]: WithoutNulls<Value[Key]> }
  : Value extends null
    ? undefined
    : Value;

/** An input in the library's terms. To GraphQL an optional field may be null, which here means that it is left out. */
export function withoutNulls<Input>(input: Input): WithoutNulls<Input>;
export function withoutNulls(input: unknown): unknown {
  if (typeof input !== 'object' || input === null) return input;
  if (Array.isArray(input)) return input.map(withoutNulls);
  const given = Object.entries(input).filter(([, value]) => value !== null && value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, withoutNulls(value)]));
}
