// How many real passages stand alone after STANDALONE. MISSES=1 lists the studied set's; the held-out set's stay unread.
import { loadEncoder } from '../../functions/lib/mandarin/index.ts';
import { SETS } from './standalone/passages.ts';
import { type Outcome, scoreSet } from './standalone/scoring.ts';

const RUNS = [
  { passages: 'service turns', collection: 'service', hasTitle: false },
  { passages: 'Wikipedia sentences', collection: 'wikipedia', hasTitle: false },
  { passages: 'the same, with `title`', collection: 'wikipedia', hasTitle: true },
];

function share(outcomes: readonly Outcome[], verdict: Outcome['verdict']): string {
  return `${outcomes.filter((outcome) => outcome.verdict === verdict).length} of ${outcomes.length}`;
}

const encoder = await loadEncoder();
const misses: Outcome[] = [];
console.log('| set | passages | now stand alone | got a wrong name | stood alone, made worse | no name would mend |');
console.log('|---|---|--:|--:|--:|--:|');
for (const set of SETS)
  for (const { passages, collection, hasTitle } of RUNS) {
    const outcomes = await scoreSet(encoder, set, collection, hasTitle);
    const lacking = outcomes.filter(({ needs }) => needs?.length);
    const whole = outcomes.filter(({ needs }) => needs?.length === 0);
    const unscored = outcomes.length - lacking.length - whole.length;
    const figures = [share(lacking, 'right'), share(lacking, 'wrong'), share(whole, 'wrong'), unscored];
    console.log(outcomes.length > 0 ? `| ${set} | ${passages} | ${figures.join(' | ')} |` : `No ${collection}.jsonl.`);
    if (set === 'studied' && !hasTitle)
      misses.push(...[...lacking, ...whole].filter((each) => each.verdict !== 'right'));
  }
if (process.env.MISSES)
  for (const { verdict, needs, restored } of misses)
    console.log(
      verdict,
      needs?.map(([name]) => name),
      restored,
    );
