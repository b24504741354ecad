// Prints what the encoder learns from, as JSON lines: the labels of its heads, then the examples. `train.py` runs this.
import { fileURLToPath } from 'node:url';
import { seededRandom, shuffled } from '../../functions/lib/core/index.ts';
import { LABELS } from '../../functions/lib/mandarin/encoder/labels.ts';
import { loadCorpus } from '../corpus.ts';
import { SHARED_DATA, sharedCollection } from '../shared-text.ts';
import { loadEveryday } from '../syntax/everyday.ts';
import { loadTreebank, TRAINING_TREEBANKS } from '../syntax/treebanks.ts';
import { documentExample, drafted } from './from-documents.ts';
import { translatedExample, treeExample } from './from-sentences.ts';
import { wordLists } from './word-labels.ts';

const seed = Number(process.argv[2]);
const random = seededRandom(seed);
const treebanks = fileURLToPath(new URL('treebanks', SHARED_DATA));
const documents = loadCorpus('encoder').map(documentExample);

const examples = [
  ...TRAINING_TREEBANKS.flatMap((name) => {
    const annotated = loadTreebank(treebanks, name, { keepClauses: true });
    return loadTreebank(treebanks, name).map((gold, at) => treeExample('treebanks', gold, annotated[at]));
  }),
  ...loadEveryday().map((gold) => treeExample('everyday', gold)),
  ...wordLists((items) => shuffled(items, random)),
  ...[...sharedCollection('tatoeba').values()].map((sentence) => translatedExample(sentence, random)),
  ...documents,
  ...documents.map((example) => drafted(example, seededRandom(seed + example.tokens.length))),
];
for (const row of [LABELS, ...examples]) if (row) console.log(JSON.stringify(row));
