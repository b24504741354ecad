export type { Job, JobMessage, JobQueue, JobSummary } from './job.ts';
export { type JobOptions, JobStore } from './job-store.ts';
export { JobLease, LeaseLost } from './lease.ts';
export { type JobEvent, LocalJobQueue } from './local-queue.ts';
export { SqsJobQueue } from './sqs-queue.ts';
