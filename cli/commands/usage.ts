import { collect, nodes, present } from '../../client/index.ts';
import { UsageError } from '../failure.ts';
import type { StatementQuery, UsageDimension, UsageQuery } from '../generated/operations.ts';
import { count, counted, spelled, table } from '../layout.ts';
import { Destination, type DestinationOptions } from '../save.ts';
import type { Session } from '../session.ts';

interface UsageOptions extends DestinationOptions {
  readonly month?: string;
  readonly by?: UsageDimension[];
  readonly statement?: 'CSV' | 'JSON';
}

const USAGE = /* GraphQL */ `
  query Usage($month: String, $by: [UsageDimension!]!, $after: String) {
    usage(month: $month) {
      month predictions quota remaining resetsAt
      breakdown(by: $by, first: 500, after: $after) {
        nodes { day keyId model predictions } pageInfo { hasNextPage endCursor }
      }
    }
  }`;

const STATEMENT = /* GraphQL */ `
  query Statement($month: String, $csv: Boolean!) {
    account { statement(month: $month) { csv @include(if: $csv) json @skip(if: $csv) } }
  }`;

const FIELDS = { DAY: 'day', KEY: 'keyId', MODEL: 'model' } as const;

export async function usage(session: Session, options: UsageOptions): Promise<void> {
  const { month, by = ['MODEL'], statement } = options;
  if (options.output !== undefined && !statement) throw new UsageError('--output applies only to --statement.');
  if (statement) {
    const destination = new Destination(session, options);
    const { account } = await session.client.read<StatementQuery>(STATEMENT, { month, csv: statement === 'CSV' });
    const { csv, json } = present(account).statement;
    await destination.write(present(csv ?? json), { isTable: statement === 'CSV' });
    return;
  }
  const read = async (page: object) => (await session.client.read<UsageQuery>(USAGE, { by, ...page })).usage;
  const { breakdown: first, ...totals } = await read({ month });
  const lines = nodes(async (after) => (after ? (await read({ month: totals.month, after })).breakdown : first));
  const breakdown = await collect(lines);

  const { predictions, quota, remaining, resetsAt } = totals;
  const limit =
    quota === null ? 'with no quota' : `of ${count(quota)}; ${count(remaining ?? 0)} left until ${resetsAt}`;
  const rows = breakdown.map((line) => [...by.map((part) => line[FIELDS[part]] ?? 'other'), count(line.predictions)]);
  await session.output.result({ ...totals, breakdown }, () => [
    `${totals.month}: ${counted(predictions, 'prediction')} ${limit}.`,
    ...(rows.length > 0 ? ['', ...table([...by.map(spelled), 'predictions'], rows)] : []),
  ]);
}
