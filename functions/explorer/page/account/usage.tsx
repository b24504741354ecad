import { useMutation, useQuery } from '@tanstack/react-query';
import { scaleLinear } from 'd3-scale';
import type { UsageQuery } from '../../generated/api.ts';
import { client, found, live } from '../api.ts';
import { linkTo } from '../route.ts';
import { useWorkspace } from '../shell/workspace.ts';
import { download } from '../widgets/export.tsx';
import { Bar, Stat, Table } from '../widgets/layout.tsx';
import { Plot } from '../widgets/plot.tsx';
import { Empty, Failure, Loaded } from '../widgets/states.tsx';
import { counted, date, monthText, number } from '../wording.ts';
import { STATEMENT, STATEMENT_FILES, USAGE } from './operations.ts';

/** Other programs spend the quota too. Polling stops while the view or the tab is hidden. */
const POLLED = { refetchInterval: 15_000 };

export function Usage({ month }: { month: string }) {
  const { scopes } = useWorkspace().viewer;
  return (
    <Loaded from={useQuery({ ...live(USAGE, { month }), ...POLLED })} what="usage">
      {({ usage }) => (
        <>
          <dl className="stats">
            <Stat label="Predictions" value={number(usage.predictions)}>
              in {monthText(usage.month)}
            </Stat>
            <Stat label="Quota left" value={usage.remaining === null ? 'No limit' : number(usage.remaining)}>
              {usage.quota !== null && `of ${number(usage.quota)}, until ${date(usage.resetsAt)}`}
            </Stat>
            {scopes.includes('ADMIN') && <Statement month={month} />}
          </dl>
          {usage.predictions === 0 ? (
            <Empty title="No predictions in this month">
              <a href={linkTo('try')}>Resolve a sentence</a>, and it shows up here.
            </Empty>
          ) : (
            <div className="columns">
              <Days usage={usage} />
              <section className="card stack shares">
                <Shares by="Model" total={usage.predictions} lines={usage.byModel.nodes} />
                <Shares by="Key" total={usage.predictions} lines={usage.byKey.nodes} />
              </section>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

function money(minorUnits: number, currency: string): string {
  const format = new Intl.NumberFormat('en-US', { style: 'currency', currency });
  return format.format(minorUnits / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2));
}

function Statement({ month }: { month: string }) {
  const { data, error } = useQuery({ ...live(STATEMENT, { month }), ...POLLED });
  const save = useMutation({
    mutationFn: async (format: 'csv' | 'json') => {
      const { statement } = found((await client.read(STATEMENT_FILES, { month })).account, 'The account');
      download(`statement-${month}.${format}`, [statement[format]]);
    },
  });
  const bill = data?.account?.statement;
  return (
    <Stat label={bill?.final ? 'Owed' : 'Owed so far'} value={bill ? money(bill.amount, bill.currency) : '…'}>
      {bill && `${number(bill.billablePredictions)} at ${money(bill.pricePerMillion, bill.currency)} a million · `}
      {(['csv', 'json'] as const).map((format) => (
        <button
          key={format}
          type="button"
          className="link"
          aria-label={`Statement as ${format.toUpperCase()}`}
          onClick={() => save.mutate(format)}
        >
          {format.toUpperCase()}
        </button>
      ))}
      <Failure error={error ?? save.error} />
    </Stat>
  );
}

function Days({ usage }: UsageQuery) {
  const lines = usage.byDay.nodes.map(({ day, predictions }) => ({ day: Number(day?.slice(-2)), predictions }));
  const { format } = Intl.NumberFormat('en-US', { notation: 'compact' });
  const days = new Date(Date.parse(usage.resetsAt) - 1).getUTCDate();
  const y = scaleLinear([0, Math.max(5, ...lines.map(({ predictions }) => predictions))], [0, 1]).nice(4);
  return (
    <section className="card stack tight">
      <h2>By day</h2>
      <Plot
        label={`Predictions by day. ${lines.map(({ day, predictions }) => `${day}: ${predictions}`).join('; ')}`}
        x={{ title: 'Day of the month', domain: [0.5, days + 0.5], format: String }}
        y={{ title: 'Predictions', domain: y.domain(), format }}
      >
        {(left, top) =>
          lines.map(({ day, predictions }) => (
            <rect
              key={day}
              className="column"
              x={left(day - 0.4)}
              width={left(0.8) - left(0)}
              y={top(predictions)}
              height={top(0) - top(predictions)}
              rx="2"
            >
              <title>{`Day ${day}: ${counted(predictions, 'prediction')}`}</title>
            </rect>
          ))
        }
      </Plot>
    </section>
  );
}

function Shares({ by, total, lines }: { by: string; total: number; lines: UsageQuery['usage']['byKey']['nodes'] }) {
  return (
    <Table label={`Predictions by ${by.toLowerCase()}`} columns={[by, 'Predictions', '']}>
      {lines.map(({ id, name, predictions }) => (
        <tr key={id}>
          <td>{name ?? id ?? 'Others'}</td>
          <td>{number(predictions)}</td>
          <td>
            <Bar share={predictions / total} />
          </td>
        </tr>
      ))}
    </Table>
  );
}
