import type { Context, SQSBatchResponse, SQSRecord } from 'aws-lambda';
import { GunimemError } from '../lib/core/index.ts';
import { logFault, type Services, TASKS, type Task, type TaskContext } from '../lib/service/index.ts';
import { isUnavailable, type JobLease, type JobMessage, LeaseLost } from '../lib/store/index.ts';

/** Outside Lambda nothing ends a run, and the local queue breaks the leases of a process that died. */
const LOCAL_LEASE_MS = 12 * 3_600_000;

type WorkerHandler = (
  event: { readonly Records: readonly Pick<SQSRecord, 'messageId' | 'body'>[] },
  context?: Pick<Context, 'getRemainingTimeInMillis'>,
) => Promise<SQSBatchResponse>;

/** Runs the jobs that a batch of messages names, and reports the messages that must be delivered again. */
export function createWorkerHandler(services: Services, tasks: ReadonlyMap<string, Task> = TASKS): WorkerHandler {
  return async ({ Records: records }, context) => {
    const batchItemFailures: SQSBatchResponse['batchItemFailures'] = [];
    for (const { messageId, body } of records) {
      try {
        // A task can compute for minutes without a pause for a heartbeat, so its lease lasts as long as its Lambda.
        const leaseUntil = Date.now() + (context?.getRemainingTimeInMillis() ?? LOCAL_LEASE_MS);
        const lease = await services.jobs.claim(readMessage(body), leaseUntil);
        // The worker that has it may yet be killed, and then only this message can start the job again.
        if (lease === 'busy') batchItemFailures.push({ itemIdentifier: messageId });
        else if (lease !== 'over') await run(lease, tasks, services);
      } catch (error) {
        if (error instanceof LeaseLost) continue;
        logFault(services.logger, error);
        batchItemFailures.push({ itemIdentifier: messageId });
      }
    }
    return { batchItemFailures };
  };
}

async function run(lease: JobLease, tasks: ReadonlyMap<string, Task>, services: Services): Promise<void> {
  try {
    const task = tasks.get(lease.job.kind);
    if (!task) throw new Error('No task does this kind of job.');
    await lease.succeed(await task(lease.job, taskContext(lease, services)));
  } catch (error) {
    if (error instanceof LeaseLost) throw error;
    if (isUnavailable(error)) {
      await lease.release();
      throw error;
    }
    if (error instanceof GunimemError) return lease.fail(error.message);
    logFault(services.logger, error);
    await lease.fail('The job met an internal error.');
  }
}

function taskContext(lease: JobLease, services: Services): TaskContext {
  const { accountId, payerKeyId } = lease.job;
  return {
    services,
    progress: (done, total) => lease.progress(done, total),
    async bill(model, units) {
      if (payerKeyId === undefined) return;
      const payer = await services.accounts.payer(accountId, payerKeyId);
      await lease.billOnce(() => services.meter.bill(payer, new Map([[model, units]])));
    },
  };
}

function readMessage(body: string): JobMessage {
  const { accountId, jobId }: Record<string, unknown> = JSON.parse(body);
  if (typeof accountId === 'string' && typeof jobId === 'string') return { accountId, jobId };
  throw new Error('A message names no job.');
}
