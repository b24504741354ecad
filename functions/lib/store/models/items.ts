import { Payloads, partitions, type Table, type Warn } from '../table/index.ts';
import { ModelLog } from './log.ts';
import { Snapshots } from './snapshots.ts';

/** What a model is, whatever its version. */
export interface ModelRecord {
  readonly accountId: string;
  readonly id: string;
  readonly name: string;
  readonly createdAt: string;
  /** The learner's version when the model was created. */
  readonly learnerVersion: number;
}

/** The stored items of one model. They are keyed by its id, which is never reused. */
export class ModelItems {
  readonly log: ModelLog;
  readonly payloads: Payloads;
  readonly snapshots: Snapshots;

  constructor(
    table: Table,
    readonly record: ModelRecord,
    warn: Warn,
  ) {
    const pk = partitions.model(record.id);
    this.log = new ModelLog(table, pk);
    this.payloads = new Payloads(table, pk);
    this.snapshots = new Snapshots(table, pk, this.log, this.payloads, warn);
  }
}
