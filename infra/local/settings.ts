import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { badInput, quote } from '../../functions/lib/core/index.ts';
import { readCorsOrigins } from '../../functions/lib/service/index.ts';

export type LocalSettings = ReturnType<typeof readLocalSettings>;

export function readLocalSettings(env: NodeJS.ProcessEnv = process.env) {
  return {
    /** 0 takes any free port. */
    port: readPort(env.PORT || '4000'),
    dataDir: resolve(env.GUNIMEM_DATA_DIR || '.gunimem'),
    /** Absent: the key kept in `dataDir`, generated on the first start. */
    key: env.GUNIMEM_KEY ? readKey(env.GUNIMEM_KEY) : undefined,
    /** Absent: the embedded database. */
    dynamoDbEndpoint: env.DYNAMODB_ENDPOINT ? readEndpoint(env.DYNAMODB_ENDPOINT) : undefined,
    corsOrigins: readCorsOrigins(env),
  };
}

function readPort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw badInput(`PORT is ${quote(text)}. Use a whole number from 0 to 65535.`);
}

function readKey(text: string): string {
  if (/^[!-~]+$/.test(text.trim())) return text.trim();
  throw badInput('GUNIMEM_KEY travels in an HTTP header, so it must be printable ASCII with no spaces.');
}

function readEndpoint(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text;
  throw badInput(`DYNAMODB_ENDPOINT is ${quote(text)}. Use a URL such as http://127.0.0.1:8000.`);
}

/** The key that an earlier start generated, if one did. */
export function keptKey(dataDir: string): string | undefined {
  const file = join(dataDir, 'key');
  return (existsSync(file) && readFileSync(file, 'utf8').trim()) || undefined;
}

export function generateKey(dataDir: string): string {
  const key = `gm_local_${randomBytes(24).toString('hex')}`;
  writeFileSync(join(dataDir, 'key'), `${key}\n`, { mode: 0o600 });
  return key;
}
