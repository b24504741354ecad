import { type GraphQLResolveInfo, responsePathAsArray } from 'graphql';

interface Charge {
  readonly path: readonly (string | number)[];
  readonly model: string;
  readonly units: number;
}

/** The predictions that resolvers made. Only those that reach the final response are billed. */
export class UnitLedger {
  /** Of every prediction made, whether it reaches the response or not. */
  total = 0;
  private readonly charges: Charge[] = [];

  record(info: GraphQLResolveInfo, model: string, units: number, index?: number): void {
    if (units === 0) return;
    this.total += units;
    const path = responsePathAsArray(info.path);
    this.charges.push({ path: index === undefined ? path : [...path, index], model, units });
  }

  /** Units by model name, leaving out each answer that an error below it turned into null. */
  answeredIn(data: unknown): Map<string, number> {
    const byModel = new Map<string, number>();
    for (const { path, model, units } of this.charges) {
      if (path.reduce(valueAt, data)) byModel.set(model, (byModel.get(model) ?? 0) + units);
    }
    return byModel;
  }
}

function valueAt(parent: unknown, key: string | number): unknown {
  return typeof parent === 'object' && parent !== null ? Reflect.get(parent, key) : null;
}
