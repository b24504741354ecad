export type Config = ReturnType<typeof readConfig>;

/** The settings of a Lambda function, read from its environment in this one place. */
export function readConfig(env: NodeJS.ProcessEnv = process.env) {
  if (!env.GUNIMEM_TABLE) throw new Error('Set GUNIMEM_TABLE to the name of the DynamoDB table.');
  if (!env.GUNIMEM_QUEUE_URL) throw new Error('Set GUNIMEM_QUEUE_URL to the URL of the job queue.');
  return {
    tableName: env.GUNIMEM_TABLE,
    queueUrl: env.GUNIMEM_QUEUE_URL,
    operatorSecretArn: env.GUNIMEM_OPERATOR_SECRET_ARN || undefined,
    corsOrigins: readCorsOrigins(env),
    dynamoDbEndpoint: env.DYNAMODB_ENDPOINT || undefined,
    sqsEndpoint: env.SQS_ENDPOINT || undefined,
  };
}

/** Origins whose pages may call the API; `*` allows all. */
export function readCorsOrigins(env: NodeJS.ProcessEnv): readonly string[] {
  return (env.GUNIMEM_CORS_ORIGINS || '*').split(',').map((origin) => origin.trim());
}
