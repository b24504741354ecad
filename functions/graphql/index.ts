import { createDeployedServices, readConfig } from '../lib/service/index.ts';
import { createGraphqlHandler } from './handler.ts';

const config = readConfig();

export const handler = createGraphqlHandler(createDeployedServices(config, 'graphql'), config.corsOrigins);
