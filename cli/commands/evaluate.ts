import type { EvaluateInput } from '../../client/generated/operations.ts';
import { present } from '../../client/index.ts';
import { GunimemError, LIMITS } from '../../functions/lib/core/index.ts';
import { describeEvaluation } from '../evaluation-report.ts';
import type { ResultQuery } from '../generated/operations.ts';
import { Input } from '../input.ts';
import type { ModelOptions, Session } from '../session.ts';
import { readText } from '../text/source.ts';

type Passed = 'goal' | 'withhold' | 'protocol' | 'folds' | 'seed' | 'strategy' | 'hierarchy' | 'minProbability';

interface EvaluateOptions extends ModelOptions, Pick<EvaluateInput, Passed | 'testContingent'> {
  readonly test?: string;
  readonly testModel?: string;
  readonly testShare?: number;
  readonly encoding?: string;
  readonly curve?: boolean;
  readonly sizes?: number[];
  readonly misses?: number;
}

const RESULT = /* GraphQL */ `
  query Result($id: ID!, $misses: Int!, $listsMisses: Boolean!) { job(id: $id) { evaluation { ...Evaluation } } }
  fragment Evaluation on Evaluation {
    model { name version } goal protocol description testedOnTrainingData strategy hierarchy warnings
    score { ...Score }
    baselines { baseline score { ...Score } pValue }
    values { value tested precision recall }
    confusion { expected predicted count }
    calibration { error bins { from to count probability accuracy } }
    misses(first: $misses) @include(if: $listsMisses) { nodes { expected predicted probability notation text } }
    curve {
      size
      results { hierarchy strategy score { ...Score } rules conflictsLeft }
      baselines { baseline score { ...Score } }
    }
    contingentTest { all { ...TTest } features { name test { ...TTest } } makeDominant advice }
  }
  fragment Score on Score { tested covered correct accuracy coveredAccuracy coverage interval { low high } }
  fragment TTest on TTest { accuracyWith accuracyWithout t pValue significant }`;

export async function evaluate(session: Session, options: EvaluateOptions): Promise<void> {
  const { modelVersion, test, testModel, testShare, encoding, curve, sizes, misses, ...passed } = options;
  const content = test === undefined ? undefined : await readWhole(Input.named(test, session.host), encoding);
  const { client } = session;
  const id = await client.startEvaluation({
    ...passed,
    version: modelVersion,
    heldOut:
      (test ?? testModel ?? testShare) === undefined ? undefined : { content, model: testModel, fraction: testShare },
    curve: curve || sizes ? { sizes } : undefined,
  });
  await client.waitForJob(id, session.showing('Evaluating'));
  const { job } = await client.read<ResultQuery>(RESULT, { id, misses: misses ?? 1, listsMisses: Boolean(misses) });
  const evaluation = present(job?.evaluation);
  await session.output.result(evaluation, () => describeEvaluation(evaluation));
}

function readWhole(input: Input, encoding: string | undefined): Promise<string> {
  return input.use(async () => {
    let content = '';
    for await (const piece of readText(input, encoding)) {
      content += piece;
      if (content.length <= LIMITS.requestBytes) continue;
      throw new GunimemError('LIMIT_EXCEEDED', 'It is too large for one request. Import it, and use --test-model.');
    }
    return content;
  });
}
