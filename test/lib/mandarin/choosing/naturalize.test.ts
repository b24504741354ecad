import { describe, expect, it } from 'vitest';
import { Memory } from '../../../../functions/lib/gunimem/index.ts';
import { replaceSpans } from '../../../../functions/lib/mandarin/doc/index.ts';
import {
  builtInMemory,
  type Encoder,
  type LessonInput,
  loadEncoder,
  type NaturalizeOptions,
  naturalize,
  prepareLesson,
} from '../../../../functions/lib/mandarin/index.ts';
import { before, spanOf, textAt } from '../../../support/anaphora.ts';
import { preferring } from './preferring.ts';

const encoder = await loadEncoder();
// These two want a lighter form everywhere, so only the checks of meaning can keep a noun.
const dropping = preferring('zero', 'pronoun', 'noun');
const pronouncing = preferring('pronoun', 'zero', 'noun');

async function natural(draft: string, options: NaturalizeOptions = {}): Promise<string> {
  const { text, edits } = await naturalize(encoder, draft, { memory: dropping, ...options });
  expect(replaceSpans([...draft], edits)).toBe(text);
  return text;
}

const men = (...names: string[]) => names.map((name) => ({ name, gender: 'MALE' as const }));

describe('what naturalize writes', () => {
  it('drops a chain of subjects with the built-in model, and lists its edits', async () => {
    const draft = '小李回到家，小李洗了澡，小李换了衣服。';
    const { text, edits, mentionsWeighed } = await naturalize(encoder, draft);
    expect(text).toBe('小李回到家，洗了澡，换了衣服。');
    expect(edits.map(({ span, form, antecedent }) => [textAt(draft, span), span.start, form, antecedent.span])).toEqual(
      [
        ['小李', 6, 'ZERO', { start: 0, end: 2 }],
        ['小李', 12, 'ZERO', { start: 0, end: 2 }],
      ],
    );
    expect(mentionsWeighed).toBe(2);
  });

  it.each([
    ['😀我回到家, 我打開電視!', '😀我回到家, 打開電視!'],
    ['他回到家，他洗了澡。', '他回到家，洗了澡。'],
    ['大伟刷了大伟的牙。', '大伟刷了牙。'],
    ['小王喝了小王的牛奶。', '小王喝了自己的牛奶。'],
    ['小王卖了小王的汽车。', '小王卖了自己的汽车。'],
    ['\ufeff小李回到家，小李洗了澡。\r\n', '\ufeff小李回到家，洗了澡。\r\n'],
  ])('%j becomes %j', async (draft, expected) => {
    expect(await natural(draft)).toBe(expected);
  });

  it.each([
    ['姐姐回到家。姐姐打开了电视。', '姐姐回到家。她打开了电视。'],
    ['孩子們回到家。孩子們打開了電視。', '孩子們回到家。他們打開了電視。'],
    ['小王以为小王会赢。', '小王以为自己会赢。'],
    ['华星公司成立于1998年。华星公司主要生产电池。', '华星公司成立于1998年。该公司主要生产电池。'],
    ['華星銀行成立於1998年。華星銀行有三百名員工。', '華星銀行成立於1998年。該行有三百名員工。'],
    ['华星公司成立于1998年，华星公司的总部位于上海。', '华星公司成立于1998年，其总部位于上海。'],
  ])('%j becomes %j where a pronoun is wanted', async (draft, expected) => {
    expect(await natural(draft, { memory: pronouncing })).toBe(expected);
  });

  it('takes a gender from the cast, and never from a name', async () => {
    const draft = '刘敏走进办公室。刘敏打开了电脑。';
    const memory = preferring('pronoun', 'noun');
    expect(await natural(draft, { memory })).toBe(draft);
    expect(await natural(draft, { memory, cast: men('刘敏') })).toBe('刘敏走进办公室。他打开了电脑。');
  });

  it('edits nothing before `from`', async () => {
    expect(await natural('小李回到家，小李洗了澡，小李换了衣服。', { from: 12 })).toBe(
      '小李回到家，小李洗了澡，换了衣服。',
    );
  });

  it.each(['', '\ufeff', 'No Chinese here.'])('leaves %j alone', async (text) => {
    expect(await naturalize(encoder, text)).toEqual({ text, edits: [], mentionsWeighed: 0 });
  });
});

describe('the meaning of a draft', () => {
  const cast = men('张三', '李四', '经理', '小李', '小王');

  it.each([
    ['other labels', '患者A服了药，患者B出现了皮疹。'],
    ['other labels', '1号选手赢了比赛，2号选手受了伤。'],
    ['other labels', '被告1承认了事实，被告2否认了指控。'],
    ['other labels', '被告甲承认了事实，被告乙否认了指控。'],
    ['other owners', '小王的妈妈是医生，小李的妈妈是老师。'],
    ['other modifiers', '大儿子去了北京，小儿子去了上海。'],
    ['two indefinites', '一个人在唱歌，一个人在跳舞。'],
    ['quantifiers', '有的学生在看书，有的学生在写字。'],
    ['a pivot', '经理叫小李去北京，经理留在上海。'],
    ['a patient', '张三打了李四，张三住院了。'],
    ['one who is told', '经理通知小李，经理要参加一个会议。'],
    ['a patient', '张三打了李四，后来张三住院了。'],
    ['an open pronoun', '张三打了李四，他住院了。'],
    ['a reported subject', '小王说小李病了，小王不能来。'],
    ['a change of subject', '张三看见了李四，李四笑了。'],
    ['a borrowed predicate', '小王喜欢小王的老师，小李也是。'],
    ['a focus', '只有小王以为小王会赢。'],
    ['a name as such', '小王来了，大家都叫他小王。'],
    ['this and that', '这本书比那本书厚，那本书更贵。'],
    ['a later subject', '小王把杯子放在桌上，桌子裂了，杯子也倒了。'],
    ['two companies', '华星公司收购了远大公司。华星公司主要生产电池。'],
  ])('stays with %s: %s', async (_, draft) => {
    for (const memory of [dropping, pronouncing]) expect(await natural(draft, { memory, cast })).toBe(draft);
  });

  it('keeps a subject whose place the next one would take', async () => {
    expect(await natural('小王来了。小王走的时候，小李哭了。')).toBe('小王来了。小王走的时候，小李哭了。');
  });

  it('keeps a subject whose predicate could describe the object before', async () => {
    expect(await natural('小芳买了一条裙子，小芳很漂亮。')).not.toContain('，很漂亮');
  });

  it.each([
    ['a conjunct', '海军和陆军突袭了港口，但是海军和陆军遭到了抵抗。', '但是和陆军'],
    ['the end of a name', '冠军暨遮打杯是一项赛事，冠军暨遮打杯为一级赛。', '暨为'],
    ['a goal', '这种鸟如今只住在千里达，它们很晚才被带到千里达。', '带到。'],
    ['a thing after its new product', '华星公司推出了一款手机，华星公司很有名。', '，很有名'],
    ['a person after a team', '白磊打进一球。后来厦门队宣布解散，白磊转投广州队。', '，转投'],
    ['a subject after a patient', '张三打了李四，打得很重，张三住院了。', '，住院'],
    ['a subject after a recipient', '张三给李四打了针，张三不疼了。', '，不疼'],
    ['an author', '小王喜欢小王的小说。', '喜欢小说'],
    ['an owner that nobody would miss', '小王去了北京，小王喜欢北京的天气。', '喜欢天气'],
    ['the subject of a sentence in a story', '小王睡着了。天黑了。小王醒了。', '。醒了'],
    ['an object', '猫输了，猫很生气。老鼠哈哈大笑。猫张开嘴，猫一口把老鼠吞了下去。', '把自己'],
    ['one of two siblings', '大儿子去了北京，小儿子去了上海，大儿子很高兴。', '，很高兴'],
  ])('does not drop %s: %s', async (_, draft, misreading) => {
    expect(await natural(draft)).not.toContain(misreading);
  });

  it("keeps a name inside another's thought", async () => {
    for (const memory of [dropping, pronouncing])
      expect(await natural('小王以为小王会赢，小李也以为小王会赢。', { memory, cast })).toMatch(
        /小李也以为小王会赢。$/,
      );
  });

  it('writes at most one 他 in a clause', async () => {
    const text = await natural('哥哥来了。弟弟也来了。弟弟谢了哥哥。', { memory: pronouncing });
    expect(text).not.toMatch(/他谢了他/);
  });

  it('gives up only the edit that is in doubt', async () => {
    expect(await natural('张三打了李四，张三住院了。小李回到家，小李洗了澡。')).toBe(
      '张三打了李四，张三住院了。小李回到家，洗了澡。',
    );
  });
});

describe('a taught model', () => {
  const [draft, dropped] = ['小李回到家，小李洗了澡。', '小李回到家，洗了澡。'];

  it.each<[string, LessonInput]>([
    [
      'reads the zero as the speaker',
      { text: dropped, links: [{ anaphor: before(dropped, '洗'), reference: 'SPEAKER' }] },
    ],
    [
      'wants the noun',
      { text: dropped, forms: [{ referent: spanOf(dropped, '小李'), predicate: spanOf(dropped, '洗'), form: 'NOUN' }] },
    ],
  ])('keeps a name where a lesson %s', async (_, lesson) => {
    const memory = Memory.deserialize(builtInMemory().serialize());
    expect(await natural(draft, { memory })).toBe(dropped);
    memory.teach(await prepareLesson(encoder, lesson, memory));
    expect(await natural(draft, { memory })).toBe(draft);
  });
});

describe('markup', () => {
  it.each([
    '**小王**走进教室，**小王**放下书包。',
    '小王走进教室，<b>小王</b>放下书包。',
    '小王走进教室，_小王_放下书包。',
    '小王走进教室，[小王](https://example.com/a)放下书包。',
    '小王走进教室，`小王放下书包`。',
    '@小王 走进教室，@小王 放下书包。',
    '小王走进教室，@小王放下书包。',
    '小王走进教室，#小王放下书包#',
    '小王走进教室，https://example.com/小王放下书包',
  ])('comes through whole in plain text and in Markdown: %s', async (draft) => {
    for (const format of ['PLAIN', 'MARKDOWN'] as const)
      expect(await natural(draft, { format, cast: men('小王') })).toBe(draft);
  });

  it.each([
    ['PLAIN', '<b>老王打开门，</b><b>老王走了出去。</b>', '<b>老王打开门，</b><b>走了出去。</b>'],
    ['PLAIN', '**老王**打开门，老王走了出去。', '**老王**打开门，走了出去。'],
    ['HTML', '<p title="老王">老王打开门，老王走了出去。</p>', '<p title="老王">老王打开门，走了出去。</p>'],
    ['MARKDOWN', '# 老王\n\n*老王*打开门，老王走了出去。\n', '# 老王\n\n*老王*打开门，走了出去。\n'],
    ['CHAT', '小芳：我回到家，我洗了澡。\n小李：我还在路上。', '小芳：我回到家，洗了澡。\n小李：我还在路上。'],
    [
      'SRT',
      '1\r\n00:00:01,000 --> 00:00:02,000\r\n老王打开门，老王走了出去\r\n',
      '1\r\n00:00:01,000 --> 00:00:02,000\r\n老王打开门，走了出去\r\n',
    ],
  ] as const)('is kept around an edit in %s: %j', async (format, draft, expected) => {
    expect(await natural(draft, { format })).toBe(expected);
  });
});

describe('the work of naturalizing', () => {
  async function countTokens(draft: string): Promise<number> {
    let count = 0;
    const counting: Encoder = {
      layout: encoder.layout,
      run(tokens, drafted) {
        count += tokens.length;
        return encoder.run(tokens, drafted);
      },
    };
    const { edits } = await naturalize(counting, draft, { memory: dropping });
    expect(edits).not.toEqual([]);
    return count;
  }

  it('is three readings at most, however many edits there are', async () => {
    const draft = '小李回到家，小李洗了澡，小李换了衣服，小李打开电视，小李看了一会儿，小李就睡着了。';
    expect(await countTokens(draft)).toBeLessThan(3 * draft.length);
  });

  it('reads again only what is near an edit', async () => {
    const short =
      '小李回到家，小李洗了澡。\n今天天气很好。河边的柳树绿了。远处传来了钟声。街上的商店陆续开了门。山顶还有积雪。燕子从南方飞了回来。';
    const long = `${short}田里的麦苗长高了。火车准时进了站。学校下周开学。池塘里有几条鱼。夜里下过一场小雨。桥头停着一辆卡车。`;
    expect((await countTokens(long)) - (await countTokens(short))).toBeLessThan(2 * (long.length - short.length));
  });
});
