import { Duration, Names, Stack } from 'aws-cdk-lib';
import type { HttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import {
  Alarm,
  AlarmStatusWidget,
  ComparisonOperator,
  Dashboard,
  GraphWidget,
  type IMetric,
  MathExpression,
  Metric,
  TreatMissingData,
} from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { FilterPattern } from 'aws-cdk-lib/aws-logs';
import { Topic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import type { FunctionName, ServiceFunction } from './service-function.ts';

interface MonitoringProps {
  readonly api: HttpApi;
  readonly table: ITable;
  readonly queue: IQueue;
  readonly deadLetters: IQueue;
  readonly functions: Readonly<Record<FunctionName, ServiceFunction>>;
}

interface Watch {
  readonly metric: IMetric;
  readonly threshold: number;
  /** Periods of five minutes in a row. */
  readonly periods?: number;
  /** How many periods to look back for them. */
  readonly among?: number;
  readonly meaning: string;
}

const SUM = { statistic: 'Sum', period: Duration.minutes(5) };

/** Alarms that publish to one topic, and a dashboard. */
export class Monitoring extends Construct {
  readonly topic: Topic;
  /** Tells this deployment's metrics from those of other stages in the same AWS account. */
  readonly #namespace: string;

  constructor(scope: Construct, id: string, props: MonitoringProps) {
    super(scope, id);
    this.#namespace = `Gunimem/${Names.uniqueResourceName(scope, { maxLength: 100 })}`;
    for (const { lambda } of [props.functions.graphql, props.functions.worker]) {
      lambda.addEnvironment('POWERTOOLS_METRICS_NAMESPACE', this.#namespace);
    }
    this.topic = new Topic(this, 'Alarms', { enforceSSL: true });
    // A topic with a policy of its own loses the default one, which lets the account's alarms publish.
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
        actions: ['sns:Publish'],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    const faults = this.#countFaults(props.functions);
    const alarms = Object.entries(this.#watches(props, faults)).map(([name, watch]) => this.#alarm(name, watch));
    new Dashboard(this, 'Dashboard', {
      widgets: [[new AlarmStatusWidget({ alarms, title: 'Alarms', width: 24 })], this.#graphs(props, faults)],
    });
  }

  /** A handler answers its faults with an error and logs them, so Lambda's own Errors metric never sees them. */
  #countFaults({ graphql, worker }: MonitoringProps['functions']): Metric {
    const metric = { metricNamespace: this.#namespace, metricName: 'Faults' };
    const filterPattern = FilterPattern.stringValue('$.level', '=', 'ERROR');
    for (const { logGroup } of [graphql, worker]) logGroup.addMetricFilter('Faults', { ...metric, filterPattern });
    return new Metric({ namespace: this.#namespace, metricName: metric.metricName, label: 'Faults logged', ...SUM });
  }

  #emitted(metricName: string): Metric {
    return new Metric({ namespace: this.#namespace, metricName, dimensionsMap: { service: 'graphql' }, ...SUM });
  }

  #watches({ api, table, queue, deadLetters, functions }: MonitoringProps, faults: Metric): Record<string, Watch> {
    const ofLambdas = (name: string): Metric[] =>
      Object.values(functions).map(({ lambda }) => lambda.metric(name, SUM));
    return {
      ServerErrors: { metric: api.metricServerError(SUM), threshold: 5, meaning: 'The API is answering with 5xx.' },
      Latency: {
        metric: api.metricLatency({ statistic: 'p99' }),
        threshold: 10_000,
        periods: 3,
        meaning: 'One request in a hundred takes 10 s or more.',
      },
      Faults: { metric: faults, threshold: 1, meaning: 'A handler logged an unexpected fault. See its log group.' },
      Crashes: {
        metric: total('crashes', ofLambdas('Errors')),
        threshold: 1,
        // Lambda dates an error at its invocation's start, so a worker's timeout arrives 15 minutes old.
        among: 5,
        meaning: 'A function crashed, timed out or ran out of memory.',
      },
      LambdaThrottles: {
        metric: total('throttles', ofLambdas('Throttles')),
        threshold: 1,
        meaning: "The AWS account's Lambda concurrency is used up.",
      },
      TableThrottles: {
        metric: total('throttled', [table.metric('ReadThrottleEvents', SUM), table.metric('WriteThrottleEvents', SUM)]),
        threshold: 10,
        meaning: 'DynamoDB is throttling, perhaps for one very busy account or model.',
      },
      UnconfirmedUnits: {
        metric: this.#emitted('UnconfirmedUnits'),
        threshold: 1,
        meaning: 'Predictions were answered while storage could not confirm their charge. They may be unbilled.',
      },
      StuckJobs: {
        metric: queue.metricApproximateAgeOfOldestMessage(),
        threshold: Duration.hours(1).toSeconds(),
        meaning: 'A job has been waiting for an hour.',
      },
      DeadLetters: {
        metric: deadLetters.metricApproximateNumberOfMessagesVisible(),
        threshold: 1,
        meaning: 'The worker gave up on a job. Its message is in the dead-letter queue.',
      },
    };
  }

  #alarm(name: string, { metric, threshold, periods = 1, among = periods, meaning }: Watch): Alarm {
    const alarm = new Alarm(this, name, {
      metric,
      threshold,
      evaluationPeriods: among,
      datapointsToAlarm: periods,
      comparisonOperator: ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      alarmDescription: meaning,
    });
    alarm.addAlarmAction(new SnsAction(this.topic));
    return alarm;
  }

  #graphs({ api, table, queue, deadLetters, functions }: MonitoringProps, faults: Metric): GraphWidget[] {
    const each = (metricName: string, statistic: string): Metric[] =>
      Object.entries(functions).map(([label, { lambda }]) => lambda.metric(metricName, { label, statistic }));
    const graphs: Record<string, IMetric[]> = {
      Predictions: [this.#emitted('Units'), this.#emitted('UnconfirmedUnits')],
      Requests: [api.metricCount(SUM), api.metricClientError(SUM), api.metricServerError(SUM)],
      Latency: ['p50', 'p99'].map((statistic) => api.metricLatency({ statistic, label: statistic })),
      'Faults and crashes': [faults, ...each('Errors', 'Sum')],
      'Function duration, p99': each('Duration', 'p99'),
      'Function concurrency': each('ConcurrentExecutions', 'Maximum'),
      'Table capacity': [table.metricConsumedReadCapacityUnits(), table.metricConsumedWriteCapacityUnits()],
      Jobs: Object.entries({ waiting: queue, 'given up': deadLetters }).map(([label, source]) =>
        source.metricApproximateNumberOfMessagesVisible({ label }),
      ),
    };
    return Object.entries(graphs).map(([title, left]) => new GraphWidget({ title, left, width: 6 }));
  }
}

function total(name: string, metrics: readonly IMetric[]): MathExpression {
  const usingMetrics = Object.fromEntries(metrics.map((metric, index) => [`${name}${index}`, metric]));
  const expression = Object.keys(usingMetrics).map((id) => `FILL(${id}, 0)`);
  return new MathExpression({ expression: expression.join(' + '), usingMetrics, label: name });
}
