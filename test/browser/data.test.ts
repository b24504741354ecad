import { beforeAll, describe, expect, it } from 'vitest';
import { button, downloaded, eventually, SAMPLE, useExplorer } from './explorer.ts';

const explorer = useExplorer();
beforeAll(() => explorer.train('sample', SAMPLE));

const read = async (name, fields) => (await explorer.query(`{ model(name: "${name}") { ${fields} } }`)).model;
const entries = (page, name) => page.getByRole('region', { name, exact: true }).getByRole('listitem');

async function drop(page, name, content) {
  await page.locator('.drop-zone, [aria-label=Import]').waitFor();
  await page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, Buffer.from(content).toString('base64')],
  );
}

describe('rules', () => {
  it('are filtered by feature, in a link', async () => {
    const page = await explorer.open('rules', { model: 'sample' });
    await page.getByLabel('With feature').selectOption('type');
    await page.getByLabel('Value').fill('pronoun');
    // Leaving the field is enough.
    await page.getByRole('heading', { level: 1 }).click();
    await button(page, 'Remove type(pronoun)').waitFor();
    await page.reload();
    const { rules } = await read(
      'sample',
      'rules(status: [ACTIVE, CONFLICTING], having: [{ name: "type", value: "pronoun" }]) { totalCount }',
    );
    await eventually(() => entries(page, 'rules').filter({ hasText: 'type(pronoun)' }).count()).toBe(rules.totalCount);
    expect(await entries(page, 'rules').count()).toBe(rules.totalCount);
    const exported = (await downloaded(page, 'Export as CSV')).trim().split('\n');
    expect(exported).toHaveLength(1 + rules.totalCount);
  });

  it('that conflict stand side by side, with what separates them', async () => {
    await explorer.train('clashing', `type,f1,h\n${'nil,agent,nonhm\n'.repeat(3)}${'pronoun,agent,hm\n'.repeat(2)}`);
    const page = await explorer.open('rules', { model: 'clashing', show: 'conflicts' });
    await page.getByText('0 of 1 conflict matter').waitFor();
    await page.getByText('No conflict matches').waitFor();
    await page.getByLabel('Show').selectOption('minor');
    const conflict = entries(page, 'conflicts').first();
    expect(await conflict.locator('.separator').first().textContent()).toBe('h(nonhm)3 of 30 of 2');
    const [left, right] = await Promise.all([0, 1].map((side) => conflict.locator('.side').nth(side).boundingBox()));
    expect(left.y).toBe(right.y);
  });
});

describe('instances', () => {
  it('marks the anaphor and the antecedent of an instance from text', async () => {
    await explorer.mutate('createModel', { name: 'marked' });
    await explorer.mutate('teach', { model: 'marked', markup: '😀[林涛#1]关上门，[#1]坐下了。' });
    const page = await explorer.open('instances', { model: 'marked' });
    const sentence = page.locator('.sentence', { has: page.locator('u', { hasText: '林涛' }) }).first();
    expect(await sentence.innerText()).toContain('林涛关上门，∅坐下了');
    expect(await sentence.locator('mark').allInnerTexts()).toEqual(['∅']);
  });

  it('are searched, exported and removed', async () => {
    await explorer.train('searched', SAMPLE);
    const page = await explorer.open('instances', { model: 'searched' });
    const { exportInstances, instanceCount } = await read(
      'searched',
      'instanceCount exportInstances(format: JSONL) { content }',
    );
    expect(await downloaded(page, 'Export as JSONL')).toBe(exportInstances.content);
    await page.getByLabel('Text contains').fill('爷爷戴上');
    await page.keyboard.press('Enter');
    await eventually(() => entries(page, 'instances').count()).toBe(1);
    expect((await downloaded(page, 'Export as JSONL')).trim().split('\n')).toEqual([
      expect.stringContaining('爷爷戴上'),
    ]);
    await button(page, 'Remove').click();
    await page.getByText('No instance matches').waitFor();
    expect(await read('searched', 'instanceCount')).toEqual({ instanceCount: instanceCount - 1 });
  });

  it('come a page at a time, and stay in place after a removal', async () => {
    await explorer.train('paged', `n,form\n${Array.from({ length: 70 }, (_, n) => `n${n},zero\n`).join('')}`);
    const page = await explorer.open('instances', { model: 'paged' });
    await button(page, 'Show more').click();
    const last = entries(page, 'instances').nth(59);
    await last.scrollIntoViewIfNeeded();
    const scrolled = await page.evaluate(() => scrollY);
    await button(last, 'Remove').click();
    await page.getByText('60 of 69 instances').waitFor();
    expect(await page.evaluate(() => scrollY)).toBe(scrolled);
  });
});

describe('a dropped file', () => {
  it('in GB18030 becomes a new model when the built-in one is open', async () => {
    const page = await explorer.open('instances');
    const chinese = Buffer.from('ced2c3c7cac7d6d0b9fac8cb', 'hex');
    await drop(
      page,
      'my cases.csv',
      Buffer.concat([Buffer.from('text,role,form\r\n'), chinese, Buffer.from(',agent,zero\r\n')]),
    );
    await button(page, 'Import 1 instance').click();
    await eventually(() => entries(page, 'instances').allTextContents()).toEqual([
      expect.stringContaining('我们是中国人form(zero)role(agent)'),
    ]);
    expect(await page.getByLabel('Model', { exact: true }).inputValue()).toBe('my-cases');
  });

  it('takes other columns as its goals', async () => {
    await explorer.train('goals');
    const page = await explorer.open('instances', { model: 'goals' });
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from('size,colour\nbig,red\n') });
    await page.getByLabel('Goal columns').fill('size');
    await page.keyboard.press('Enter');
    await eventually(() => page.locator('[data-kind=GOAL]').textContent()).toBe('size(big)');
    await button(page, 'Import 1 instance').click();
    await page.getByText('learned 1 instance').waitFor();
    expect((await read('goals', 'instances { nodes { goals { name } } }')).instances.nodes).toEqual([
      { goals: [{ name: 'size' }] },
    ]);
  });

  it('keeps the goal that the model has', async () => {
    await explorer.train('kept', 'goal:size,colour\nbig,red\n');
    const page = await explorer.open('instances', { model: 'kept' });
    await drop(page, 'second.csv', 'size,colour\nsmall,blue\n');
    expect(await page.getByRole('region', { name: 'Import' }).locator('[data-kind=GOAL]').innerText()).toBe(
      'size(small)',
    );
  });

  it('with bad lines names each, teaches nothing, and gives way to the next file', async () => {
    await explorer.train('strict');
    const page = await explorer.open('instances', { model: 'strict' });
    const good = '[(g,type(nil)),(c,f1(agent))]\n';
    await drop(page, 'bad.txt', `${good}[(x,f1(agent))]\n${good.repeat(5000)}[(c,f1(agent))]\n`);
    await eventually(() => page.getByRole('alert').getByRole('listitem').allInnerTexts()).toEqual([
      expect.stringMatching(/^Line 2: /),
      expect.stringMatching(/^Line 5003: /),
    ]);
    expect(await button(page, /^Import/).count()).toBe(0);
    expect(await read('strict', 'version')).toEqual({ version: 0 });
    await drop(page, 'mended.txt', good);
    await button(page, 'Import 1 instance').waitFor();
  });

  it('resumes after a lost reply with nothing doubled, and is undone as one', async () => {
    await explorer.train('resumed');
    const page = await explorer.open('instances', { model: 'resumed' });
    let [batches, mended] = [0, false];
    await page.route('**/graphql', async (route) => {
      if (!route.request().postData().includes('mutation ImportInstances') || ++batches < 2 || mended) {
        return route.continue();
      }
      await route.fetch();
      return route.abort();
    });
    await drop(page, 'many.csv', `role,form\n${'agent,zero\n'.repeat(4500)}`);
    await button(page, 'Import 4,500 instances').click();
    await button(page, 'Resume').waitFor();
    expect(await page.getByLabel('Learned 2,000 of 4,500').count()).toBe(1);
    mended = true;
    await button(page, 'Resume').click();
    await page.getByText('learned 4,500 instances').waitFor();
    expect(await read('resumed', 'instanceCount')).toEqual({ instanceCount: 4500 });

    await explorer.mutate('importInstances', { model: 'resumed', content: 'role,form\ntheme,noun' });
    await page.getByRole('link', { name: 'Imports and changes' }).click();
    const imported = entries(page, 'versions').filter({ hasText: 'Imported 4,500 instances from “many.csv”' });
    await button(imported, 'Undo import').click();
    await imported.getByText('Removed', { exact: true }).waitFor();
    expect(await read('resumed', 'instanceCount')).toEqual({ instanceCount: 1 });
  });
});

it('evaluates a model, plots the result, and lists the misses of a cell', async () => {
  const page = await explorer.open('evaluate', { model: 'sample' });
  await button(page, 'Run evaluation').click();
  await page.getByRole('img', { name: /^Learning curve.*Commonest value.*This model/ }).waitFor();
  await page.reload();
  expect(await page.locator('header', { hasText: 'Predicting' }).innerText()).toMatch(
    /with sample, version 1\s+Weigh all evidence/,
  );
  await page.getByRole('img', { name: /^Calibration/ }).waitFor();
  const [{ evaluation }] = (
    await read(
      'sample',
      'evaluations { nodes { evaluation { score { accuracy } confusion { expected predicted count } } } }',
    )
  ).evaluations.nodes;
  expect(await page.locator('.stat-value').first().innerText()).toBe(
    `${(evaluation.score.accuracy * 100).toFixed(1)}%`,
  );
  const { expected, predicted, count } = evaluation.confusion.findLast(
    (cell) => cell.predicted && cell.expected !== cell.predicted,
  );
  await button(page, `${count}: ${expected} taken for ${predicted}`).click();
  await eventually(() => entries(page, 'misses').count()).toBe(count);
});

it.each([12, 40])('shows all %i classes of a goal in the confusion matrix', async (classes) => {
  const model = `classes${classes}`;
  await explorer.train(
    model,
    `x,y\n${Array.from({ length: 2 * classes }, (_, n) => `x${n % 7},y${n % classes}\n`).join('')}`,
  );
  const { job } = await explorer.mutate('evaluate', { model, folds: 2 }, 'job { id }');
  const page = await explorer.open('evaluate', { model, job: job.id });
  await eventually(() => page.locator('.matrix tbody tr').count()).toBe(classes);
  const cells = await page.locator('.matrix tbody :is(td:not(.tallies), span)').allInnerTexts();
  expect(cells.reduce((sum, text) => sum + Number(text.split(' ').at(-1)), 0)).toBe(2 * classes);
});

it('leaves a column named d dominant, until the settings make it contingent', async () => {
  await explorer.train('letters', 'a,d,result\nx,y,z\n');
  const page = await explorer.open('models');
  await button(page, 'Settings of letters').click();
  const settings = page.getByRole('region', { name: 'Settings' }).filter({ hasText: 'letters' });
  const box = settings.getByRole('checkbox', { name: 'd', exact: true });
  expect(await box.isChecked()).toBe(false);
  await box.check();
  await settings.getByLabel('Hierarchy').selectOption('CAUSE_GOAL');
  await button(page, 'Save and rebuild').click();
  await page.getByText('was rebuilt').waitFor();
  expect(await read('letters', 'contingent hierarchy')).toEqual({ contingent: ['d'], hierarchy: 'CAUSE_GOAL' });
});

it('creates and deletes a model', async () => {
  const page = await explorer.open('models');
  await page.getByLabel('Name', { exact: true }).fill('second');
  await page.getByLabel('Start from').selectOption({ label: 'A copy of sample' });
  await button(page, 'Create model').click();
  await entries(page, 'instances').first().waitFor();
  expect(await read('second', 'instanceCount')).toEqual(await read('sample', 'instanceCount'));
  await page.getByRole('link', { name: 'Models' }).click();
  await button(page, 'Delete second').click();
  await page.getByText('Deleted “second”.').waitFor();
  expect(await read('second', 'id')).toBeNull();
});
