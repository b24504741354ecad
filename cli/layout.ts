import stringWidth from 'string-width';
import type { ExplanationFragment } from '../client/generated/operations.ts';
import { badInput, quote } from '../functions/lib/core/index.ts';
import type { Feature } from '../functions/lib/gunimem/index.ts';
import { faint, type Line } from './output.ts';
import { printable } from './printable.ts';

type Row = readonly string[];

const NUMBER = /^[-+]?[\d,.]+%?$|^-$/;
const REASONS_SHOWN = 5;
const REASON_INDENT = '      ';

export function count(value: number): string {
  return value.toLocaleString('en-US');
}

export function counted(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function percent(share: number | null, digits = 1): string {
  return share === null ? '-' : `${(100 * share).toFixed(digits)}%`;
}

/** `GOAL_CAUSE` as it is typed on the command line. */
export function spelled(name: string): string {
  return name.toLowerCase().replaceAll('_', '-');
}

export function terms(features: readonly Feature[]): string {
  return features.map(({ name, value }) => `${name}(${value})`).join(' ');
}

/** One line for each row, in columns that allow for wide characters. A column of numbers is set to the right. */
export function aligned(rows: readonly Row[], headings?: Row): string[] {
  const cells = [...(headings ? [headings] : []), ...rows].map((row) => row.map(printable));
  const columns = (cells[0] ?? []).map((_, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, stringWidth(row[column])), 0),
    isNumeric: rows.every((row) => NUMBER.test(row[column])),
  }));
  return cells.map((row) => {
    const padded = row.map((cell, column) => {
      const padding = ' '.repeat(columns[column].width - stringWidth(cell));
      return columns[column].isNumeric ? padding + cell : cell + padding;
    });
    return padded.join('  ').trimEnd();
  });
}

export function table(headings: Row, rows: readonly Row[]): Line[] {
  const [heading, ...body] = aligned(rows, headings);
  return [[faint(heading)], ...body];
}

/** Reads `name=value`, or `name(value)` as the command prints it. */
export function parsePair(pair: string): Feature {
  const [, name, value] = /^([^=()]+)\((.+)\)$/s.exec(pair) ?? /^([^=]+)=(.+)$/s.exec(pair) ?? [];
  if (name === undefined) throw badInput(`${quote(pair)} is no feature. Write one as NAME=VALUE.`);
  return { name, value };
}

/** The weightiest rules and evidence behind an answer. JSON has them all. */
export function explanationLines(explanation: Partial<ExplanationFragment> | null | undefined): Line[] {
  const { rules = [], evidence = [] } = explanation ?? {};
  const lines = [
    ...rules
      .slice(0, REASONS_SHOWN)
      .map(({ horn, confidence }) => ` rule  ${horn}  (${counted(confidence, 'instance')})`),
    ...evidence
      .slice(0, REASONS_SHOWN)
      .map(
        ({ kind, weight, description, reason }) =>
          `${weight < 0 ? '' : '+'}${weight.toFixed(2)}  ${description}${reason && kind !== 'LESSON' ? `: ${reason}` : ''}`,
      ),
  ];
  const omitted = rules.length + evidence.length - lines.length;
  if (omitted > 0) lines.push(`and ${omitted} more, which --json shows`);
  return lines.map((line) => [faint(REASON_INDENT + line)]);
}
