import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { FeatureInput } from '../../generated/api.ts';
import { billed, found } from '../api.ts';
import { featuresParam, go, linkedStrategy, linkWith, parseFeatures, useRoute } from '../route.ts';
import { goalNames, type Model } from '../shell/workspace.ts';
import { Button, Select } from '../widgets/controls.tsx';
import { FeaturePicker } from '../widgets/feature-picker.tsx';
import { useDraft } from '../widgets/hooks.ts';
import { Loaded } from '../widgets/states.tsx';
import { STRATEGIES } from '../wording.ts';
import { Answer, type Prediction } from './answer.tsx';
import { PREDICT } from './operations.ts';

/** Answers the question in the link, if it has one. */
export function usePrediction(model: Model, version: number): UseQueryResult<Prediction> {
  const { params } = useRoute();
  const ask = params.getAll('ask');
  const given = parseFeatures(params.get('given'));
  const input = { model: model.name, version, ask, given, strategy: linkedStrategy(params) };
  return useQuery({
    ...billed(PREDICT, ask.length > 0 ? { input } : null, model.id),
    select: ({ predict }) => found(predict, 'The model'),
  });
}

interface Props {
  readonly model: Model;
  readonly prediction: UseQueryResult<Prediction>;
  onAsk(): void;
}

export function Question({ model, prediction, onAsk }: Props) {
  const { params } = useRoute();
  const goals = goalNames(model);
  const causes = model.vocabulary.filter(({ kind }) => kind !== 'GOAL');
  const asked = { ask: params.get('ask'), given: params.get('given') ?? '', strategy: linkedStrategy(params) };
  const [ask, setAsk] = useDraft(asked.ask ?? goals[0]);
  const [given, setGiven] = useDraft(asked.given);
  const [strategy, setStrategy] = useDraft(asked.strategy);
  const isAnswered = ask === asked.ask && given === asked.given && strategy === asked.strategy;
  const submit = (features: readonly FeatureInput[]): void => {
    onAsk();
    go(linkWith({ ask, given: featuresParam(features), by: strategy, node: null }));
  };
  return (
    <>
      <div className="row question">
        <Select label="Goal" value={ask} options={goals} onChange={setAsk} />
        <Select label="Decide by" value={strategy} options={STRATEGIES} onChange={setStrategy} />
      </div>
      <FeaturePicker
        label="Given"
        vocabulary={[...causes, ...model.vocabulary.filter(({ kind, name }) => kind === 'GOAL' && name !== ask)]}
        features={parseFeatures(given).filter(({ name }) => name !== ask)}
        onChange={(features) => setGiven(featuresParam(features))}
      >
        {(take) => (
          <Button look="primary" busy={prediction.isFetching} onClick={() => submit(take())}>
            Predict and light the path
          </Button>
        )}
      </FeaturePicker>
      {isAnswered && (
        <Loaded from={prediction} what="the prediction">
          {(data) => <Answer prediction={data} strategy={strategy} given={parseFeatures(given)} />}
        </Loaded>
      )}
    </>
  );
}
