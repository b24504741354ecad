import { Duration, Token, Validations } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import {
  CorsHttpMethod,
  type CorsPreflightOptions,
  HttpApi,
  HttpMethod,
  LogGroupLogDestination,
  type ThrottleSettings,
} from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, type LogGroupProps } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';

interface HttpFrontProps {
  readonly graphql: IFunction;
  readonly explorer: IFunction;
  readonly throttle: ThrottleSettings;
  readonly corsOrigins: readonly string[];
  readonly logs: LogGroupProps;
}

/** No header, query string or body: those hold keys and users' text. */
const ACCESS_LOG = {
  requestId: '$context.requestId',
  time: '$context.requestTime',
  ip: '$context.identity.sourceIp',
  method: '$context.httpMethod',
  route: '$context.routeKey',
  status: '$context.status',
  bytes: '$context.responseLength',
  milliseconds: '$context.responseLatency',
  integrationError: '$context.integrationErrorMessage',
};

/** One origin for the API, at /graphql, and the explorer, at every other path. */
export class HttpFront extends Construct {
  readonly api: HttpApi;

  constructor(scope: Construct, id: string, { graphql, explorer, throttle, corsOrigins, logs }: HttpFrontProps) {
    super(scope, id);
    this.api = new HttpApi(this, 'Api', {
      apiName: scope.node.path.replaceAll('/', '-'),
      description: 'The Gunimem GraphQL API and its explorer',
      corsPreflight: gatewayCors(corsOrigins),
      createDefaultStage: false,
      defaultIntegration: new HttpLambdaIntegration('Explorer', explorer),
    });
    this.api.addRoutes({
      path: '/graphql',
      methods: [HttpMethod.ANY],
      integration: new HttpLambdaIntegration('Graphql', graphql),
    });
    this.api.addStage('Stage', {
      stageName: '$default',
      autoDeploy: true,
      throttle,
      accessLogSettings: {
        destination: new LogGroupLogDestination(new LogGroup(this, 'AccessLogs', logs)),
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
      },
    });
    Validations.of(this.api).acknowledge({
      id: 'AwsSolutions-APIG4',
      reason:
        'The GraphQL handler checks the key of every request itself, which spares an authorizer call and lets it ' +
        'answer in GraphQL. The explorer serves only public static files.',
    });
  }
}

/**
 * The handler cannot put CORS headers on an answer that the gateway makes itself, such as a 429. AWS documents only
 * web origins here, so with any other, such as `capacitor://localhost`, the handler's headers must do.
 */
function gatewayCors(origins: readonly string[]): CorsPreflightOptions | undefined {
  if (!origins.every((origin) => Token.isUnresolved(origin) || /^(\*$|https?:)/.test(origin))) return undefined;
  return {
    allowOrigins: origins.includes('*') ? ['*'] : [...origins],
    allowMethods: [CorsHttpMethod.GET, CorsHttpMethod.POST],
    // A wildcard does not cover Authorization.
    allowHeaders: ['authorization', '*'],
    exposeHeaders: ['retry-after', 'idempotent-replayed'],
    maxAge: Duration.hours(2),
  };
}
