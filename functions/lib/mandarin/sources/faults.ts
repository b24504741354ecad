import { type ErrorCode, GunimemError } from '../../core/index.ts';

/** An error at a line of a file. */
export function fault(line: number, message: string, field?: string, code: ErrorCode = 'BAD_USER_INPUT'): GunimemError {
  return new GunimemError(code, `Line ${line}: ${message}`, field ? { field: [field], line } : { line });
}
