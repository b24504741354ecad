import { expect, it } from 'vitest';
import { Memory } from '../../functions/lib/gunimem/index.ts';
import { findSite } from '../../functions/lib/mandarin/lessons/notes.ts';
import { readMarks, splitMarks } from '../../training/markup.ts';
import { readLabelled } from '../../training/rules/marks.ts';
import { documentInstances, learnAll } from '../../training/rules/train.ts';
import { textAt } from '../support/anaphora.ts';
import { encoder } from '../support/encoder.ts';

it('keeps the anaphor and antecedent of each trained instance, through saving, rebuilding and rebasing', async () => {
  const { text, marks } = splitMarks('天黑了。😀[妈妈#1f]做了饭，[她#1]很累。');
  const document = readMarks('test', 'fiction', text, marks);
  const trained = learnAll(documentInstances(document, await readLabelled(encoder, document)));
  const base = Memory.deserialize(trained.serialize()).asBase();
  const own = { goals: [{ name: 'ante', value: 'theme' }], causes: [], text };
  for (const memory of [base.rebuild({}), base.successorFrom(base)]) {
    const [id] = memory.instanceIds({ having: [{ name: 'pronounLink', value: 'yes' }] });
    const { anaphor, antecedent } = findSite(memory, id);
    const quoted = memory.instance(id).text;
    expect(quoted).not.toContain('天黑了');
    expect([textAt(quoted, anaphor), textAt(quoted, antecedent)]).toEqual(['她', '妈妈']);
    const correctedTo = (text) => memory.rebuild({ replace: new Map([[id, { ...own, text }]]) });
    expect(findSite(correctedTo(quoted), id)).toEqual({ anaphor, antecedent });
    expect(findSite(correctedTo(`后来${quoted}`), id)).toEqual({});
    expect(findSite(memory, memory.learn(own).id)).toEqual({});
  }
});
