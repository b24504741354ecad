import { runAccountDeletion } from './account-deletion.ts';
import { runEvaluation, runTextEvaluation } from './evaluation-jobs.ts';
import { runRebase } from './rebasing.ts';
import type { Task } from './services.ts';

/** What the worker does, by the kind of job. */
export const TASKS: ReadonlyMap<string, Task> = new Map<string, Task>([
  ['rebuild', async (job, { services }) => ({ version: await services.models.runRebuild(job) })],
  ['rebase', runRebase],
  ['snapshot', (job, { services }) => services.models.runSnapshot(job)],
  ['purge', (job, { services }) => services.models.runPurge(job)],
  ['delete-account', runAccountDeletion],
  ['evaluate', runEvaluation],
  ['evaluate-text', runTextEvaluation],
]);
