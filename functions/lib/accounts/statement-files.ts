import { toSafeCsv } from '../formats/index.ts';
import type { Statement } from './usage.ts';

const JSON_FORMAT = 1;
const HEADER = 'account,name,month,item,day,key,model,predictions,price_per_million,amount,currency,key_name';

export function statementJson(statement: Statement): string {
  return `${JSON.stringify({ format: JSON_FORMAT, ...statement }, null, 2)}\n`;
}

/** One table: a `usage` row for each day, key and model, then `free` and `billable`, which split their sum. */
export function statementCsv(statement: Statement): string {
  const { accountId, accountName, month, lines, pricePerMillion, amount, currency } = statement;
  const rows = [
    ...lines.map((line) => ['usage', line.day, line.keyId, line.model, line.predictions, '', '', '', line.keyName]),
    ['free', '', '', '', statement.freePredictions, 0, 0, currency, ''],
    ['billable', '', '', '', statement.billablePredictions, pricePerMillion, amount, currency, ''],
  ];
  const cells = rows.map((row) => [accountId, accountName, month, ...row].map((cell) => `${cell ?? ''}`));
  return toSafeCsv([HEADER.split(','), ...cells]);
}
