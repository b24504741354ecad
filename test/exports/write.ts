// Writes exports, and small files with our coreference scores on them, into a folder for check.py.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { scoreCoreference } from '../../functions/lib/evaluation/text/coreference.ts';
import { exportPage } from './export.ts';

const save = (name: string, content: string) => writeFileSync(join(process.argv[2], name), content);

const { page, entities, annotations } = await exportPage();
save('page.txt', page);
save('page.ann', annotations('BRAT'));
save('page.conllu', annotations('COREFUD'));
save('page.conll', annotations('CONLL_2012'));
save('entities.json', JSON.stringify(entities));

// Each of 30 mentions is in one of six chains, or in none.
const chains = fc
  .array(fc.integer({ min: 0, max: 7 }), { minLength: 30, maxLength: 30 })
  .map((owners) => [0, 1, 2, 3, 4, 5].map((chain) => [...owners.keys()].filter((mention) => owners[mention] === chain)))
  .map((all) => all.filter(({ length }) => length > 1));
const pairs = fc.sample(fc.record({ key: chains, response: chains }), { seed: 1992, numRuns: 200, unbiased: true });
save('scores.json', JSON.stringify(pairs.map((pair) => ({ ...pair, ...scoreCoreference([pair]) }))));
