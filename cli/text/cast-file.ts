import { badInput, quote } from '../../functions/lib/core/index.ts';
import type { Gender } from '../../functions/lib/documents/index.ts';
import type { CastMember } from '../../functions/lib/mandarin/index.ts';
import { Input } from '../input.ts';
import type { Host } from '../session.ts';
import { readText, readWhole } from './source.ts';

const GENDERS = new Map<string, Gender>([
  ['female', 'FEMALE'],
  ['女', 'FEMALE'],
  ['male', 'MALE'],
  ['男', 'MALE'],
  ['neuter', 'NEUTER'],
  ['unknown', 'UNKNOWN'],
]);
const COLUMNS = { name: /^(?:name|姓名|名字)$/i, gender: /^(?:gender|sex|性别)$/i, aliases: /^(?:alias|别名|昵称)/i };
const SEPARATOR = /[,，、;；|\t]/;
/** A row with nothing in it, a comment, or the fence of pasted code. */
const SKIPPED = /^\s*(?:#|\/\/|```|[\s,，、;；|"]*$)/;
const SHAPE = 'A cast is a JSON array of {"name", "aliases", "gender"}, or lines such as: 何桂兰, female, 桂兰, 老何';

/** Reads JSON, which may be what `--entities --json` printed, or a line for each member. */
export async function readCast(path: string | undefined, host: Host): Promise<CastMember[] | undefined> {
  if (path === undefined) return undefined;
  const input = Input.named(path, host);
  return input.use(async () => {
    const lines = (await readWhole(readText(input, undefined))).split(/\r\n?|\n/).filter((line) => !SKIPPED.test(line));
    if (lines.length === 0) throw badInput(`This is empty. ${SHAPE}`);
    return /^\s*[[{]/.test(lines[0]) ? readJson(lines.join('\n')) : readRows(lines);
  });
}

function splitCells(line: string, separator = SEPARATOR): string[] {
  return line.split(separator).map((cell) => cell.replace(/^[\s"]+|[\s"]+$/g, ''));
}

function findGender(cell: string): Gender | undefined {
  const word = cell.normalize('NFKC').toLowerCase();
  return GENDERS.get(word.replace(/[.。]$/, ''));
}

/** With no header, the name comes first, a cell that names a gender is the gender, and the rest are aliases. */
function readRows(lines: readonly string[]): CastMember[] {
  const header = lines.findIndex((line) => splitCells(line).some((cell) => COLUMNS.name.test(cell)));
  if (header >= 0) return readTable(lines[header], lines.slice(header + 1));
  return lines.map((line) => {
    const [name, ...others] = splitCells(line).filter(Boolean);
    return { name, gender: others.map(findGender).find(Boolean), aliases: others.filter((cell) => !findGender(cell)) };
  });
}

/** Other columns, such as notes, are passed over. Cells past the last column are more aliases. */
function readTable(header: string, rows: readonly string[]): CastMember[] {
  const first = SEPARATOR.exec(header)?.[0] ?? ',';
  const separator = new RegExp(`[${/[,，]/.test(first) ? ',，' : first}](?=(?:[^"]*"[^"]*")*[^"]*$)`);
  const columns = splitCells(header, separator);
  return rows.map((row) => {
    const cells = splitCells(row, separator);
    const under = (column: RegExp): string[] => cells.filter((cell, at) => cell && column.test(columns[at] ?? 'alias'));
    const [[name], [told = 'unknown']] = [under(COLUMNS.name), under(COLUMNS.gender)];
    const gender = findGender(told);
    if (!name || !gender) throw badInput(`The row ${quote(row)} has ${name ? 'no gender such as female' : 'no name'}.`);
    return { name, gender, aliases: under(COLUMNS.aliases).flatMap((cell) => splitCells(cell).filter(Boolean)) };
  });
}

function readJson(text: string): CastMember[] {
  const parsed = parseJson(text);
  const members: unknown = Array.isArray(parsed) ? parsed : (Object(parsed).entities ?? Object(parsed).cast);
  if (!Array.isArray(members)) throw badInput(SHAPE);
  return members.flatMap((member, index) => {
    const fields: Record<string, unknown> = typeof member === 'string' ? { name: member } : Object(member);
    // Of a list of entities, only proper names hold everywhere.
    if (fields.named === false) return [];
    const [name, aliases] = [fields.name, fields.properAliases ?? fields.aliases ?? []];
    const gender = findGender(String(fields.gender ?? 'unknown'));
    const fault = (what: string): Error => badInput(`Member ${index + 1} ${what}. ${SHAPE}`);
    if (typeof name !== 'string' || name.trim() === '') throw fault('has no name');
    if (!Array.isArray(aliases) || !aliases.every((alias) => typeof alias === 'string'))
      throw fault('has aliases that are not a list of names');
    if (!gender) throw fault(`has the gender ${quote(String(fields.gender))}, and not female, male, neuter or unknown`);
    return { name, aliases, gender };
  });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw badInput(`This is not JSON: ${cause instanceof Error ? cause.message : cause}. ${SHAPE}`, { cause });
  }
}
