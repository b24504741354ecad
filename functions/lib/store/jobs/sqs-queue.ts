import type { SQSClient } from '@aws-sdk/client-sqs';
import { clientSettings, type Deadline, fromSdkError } from '../table/index.ts';
import type { JobMessage, JobQueue } from './job.ts';

/** The deployed queue. Few requests submit a job, so the SDK is loaded on first use and not in every cold start. */
export class SqsJobQueue implements JobQueue {
  private client: SQSClient | undefined;

  constructor(
    private readonly url: string,
    private readonly endpoint?: string,
    private readonly deadline?: Deadline,
  ) {}

  async send(message: JobMessage): Promise<void> {
    const { SendMessageCommand, SQSClient } = await import('@aws-sdk/client-sqs');
    this.client ??= new SQSClient({ ...clientSettings(this.endpoint), useQueueUrlAsEndpoint: false });
    try {
      const command = new SendMessageCommand({ QueueUrl: this.url, MessageBody: JSON.stringify(message) });
      await this.client.send(command, this.deadline?.options());
    } catch (error) {
      throw fromSdkError(error);
    }
  }
}
