import { createDeployedServices, readConfig } from '../lib/service/index.ts';
import { createWorkerHandler } from './handler.ts';

export const handler = createWorkerHandler(createDeployedServices(readConfig(), 'worker'));
