import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { clientSettings, type Deadline, unavailable } from '../store/index.ts';

// Ids start with a letter, so that no spreadsheet takes one for a number.
const ACCOUNT_ID = 'a[0-9a-f]{16}|operator';
const KEY_ID = 'k[0-9a-f]{12}';
const SECRET = new RegExp(`^gmk_(${ACCOUNT_ID})_(${KEY_ID})_[0-9a-f]{48}$`);

export function randomHex(bytes: number): string {
  return randomBytes(bytes).toString('hex');
}

export const newAccountId = (): string => `a${randomHex(8)}`;
export const newKeyId = (): string => `k${randomHex(6)}`;
export const isAccountId = (text: string): boolean => new RegExp(`^(${ACCOUNT_ID})$`).test(text);
export const isKeyId = (text: string): boolean => new RegExp(`^${KEY_ID}$`).test(text);

/** A secret names its account and key, so that one item both lists the key and checks it. */
export function newSecret(accountId: string, keyId: string): string {
  return `gmk_${accountId}_${keyId}_${randomHex(24)}`;
}

export function parseSecret(secret: string): { accountId: string; keyId: string } | null {
  const match = SECRET.exec(secret);
  return match && { accountId: match[1], keyId: match[2] };
}

export function bearerKey({ authorization = '' }: { readonly authorization?: string }): string | undefined {
  return /^bearer +(.+)$/i.exec(authorization.trim())?.[1];
}

/** A secret has 192 random bits, so a fast hash without salt is enough. */
export function sha256Hex(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function sameHash(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(a), Buffer.from(b));
}

/** Reads the operator's root key from Secrets Manager. No other key needs it, so the SDK is loaded on first use. */
export function operatorSecret(arn: string, deadline: Deadline): () => Promise<string> {
  return async () => {
    const { GetSecretValueCommand, SecretsManagerClient } = await import('@aws-sdk/client-secrets-manager');
    const client = new SecretsManagerClient(clientSettings());
    try {
      const { SecretString = '' } = await client.send(new GetSecretValueCommand({ SecretId: arn }), deadline.options());
      // A secret set from a file ends in a newline, which no header can carry.
      return SecretString.trim();
    } catch (error) {
      throw unavailable(error);
    } finally {
      client.destroy();
    }
  };
}
