import { badInput, GunimemError, quote } from '../core/index.ts';
import { checkInstance, checkLesson, checkPin, checkQuery, checkSettings } from './checks.ts';
import { Classifier } from './classifier.ts';
import { Predictor } from './evidence/predictor.ts';
import { RefitSchedule } from './evidence/refit-schedule.ts';
import { EvidenceState } from './evidence/state.ts';
import { Trainer } from './evidence/trainer.ts';
import { Gbm } from './gbm.ts';
import { type Inherited, Lessons } from './lessons.ts';
import { Pins } from './pins.ts';
import { type Finding, toPrediction } from './prediction.ts';
import { findIgnored, type Given, lookUp, noNameKnown, respell } from './query.ts';
import { RuleBook } from './rule-book.ts';
import { byConfidence } from './rule-generator.ts';
import { isRuleStrategy, predictByRule } from './rule-strategies.ts';
import { anteIsAnArgument, DEFAULT_SETTINGS, isPaperInstance, LEARNER_VERSION } from './settings.ts';
import { openSnapshot, SETTING_NAMES, writeSnapshot } from './snapshot.ts';
import { ByteReader, ByteWriter, ensure } from './storage/bytes.ts';
import { goalToken, inEitherRole, type Name } from './storage/feature-table.ts';
import { ABSENT } from './storage/pair-map.ts';
import { ROOT } from './storage/tree.ts';
import type {
  Abstention,
  Conflict,
  Edit,
  GenNode,
  Instance,
  InstanceFilter,
  Lesson,
  MemoryOptions,
  Pin,
  Prediction,
  Query,
  Rule,
  Settings,
  StoredInstance,
  StoredLesson,
  StoredPin,
  VocabularyEntry,
} from './types.ts';

/** EVIDENCE's weights, with what learns them and what answers from them. */
interface EvidenceStrategy {
  readonly state: EvidenceState;
  readonly trainer: Trainer;
  readonly predictor: Predictor;
}

/** A G-UNIMEM learner. The same instances in the same order always give the same memory and the same answers. */
export class Memory {
  /** The settings that were given. The others follow the data: the paper's for the paper's data, and otherwise none. */
  readonly chosenSettings: Partial<Settings>;
  private readonly gbm: Gbm;
  private readonly classifier: Classifier;
  private readonly book: RuleBook;
  private readonly schedule: RefitSchedule | undefined;
  private readonly weighs: boolean;
  private evidence: EvidenceStrategy;
  /** The size at which a refit last fell due, until it is done. Waiting spares an import all refits but its last. */
  private refitAt: number | undefined;
  private readonly pinned = new Pins();
  private readonly taught = new Lessons();
  private nextId = 1;

  constructor(
    { hierarchy, contingent, constraints }: Partial<Settings> = {},
    { refits = true, weighs = true }: MemoryOptions = {},
  ) {
    this.chosenSettings = {
      hierarchy: hierarchy ?? DEFAULT_SETTINGS.hierarchy,
      ...(contingent && { contingent: [...contingent] }),
      ...(constraints && { constraints: constraints.map(({ goal, causePrefix }) => ({ goal, causePrefix })) }),
    };
    const settings = { ...DEFAULT_SETTINGS, ...this.chosenSettings };
    checkSettings(settings);
    this.gbm = new Gbm(settings);
    this.classifier = new Classifier(this.gbm);
    this.book = new RuleBook(this.gbm);
    this.weighs = weighs;
    this.schedule = refits ? new RefitSchedule(this.gbm) : undefined;
    this.evidence = this.newEvidence();
  }

  /** Refuses, with the reason, any bytes that `serialize` could not have written. */
  static deserialize(bytes: Uint8Array): Memory {
    const { header, reader } = openSnapshot(bytes);
    const { settings, chosen } = header;
    const memory = new Memory(Object.fromEntries(chosen.map((key) => [key, settings[key]])));
    const { features, instances, tree } = memory.gbm;
    memory.carryOver(header.nextInstanceId, header.nextPinId, header.pins);
    memory.taught.load(header.lessons);
    features.contingent = new Set(settings.contingent);
    features.constraintsLapsed = !chosen.includes('constraints') && settings.constraints.length === 0;
    features.read(reader);
    instances.read(reader, header.nextInstanceId);
    if (header.learnerVersion > LEARNER_VERSION) return memory.rebuild({});
    tree.read(reader, instances, features.counts.length);
    memory.evidence.state.read(reader, features);
    ensure(reader.done, 'it goes on past its end');
    return memory;
  }

  serialize(): Uint8Array {
    const header = {
      learnerVersion: LEARNER_VERSION,
      settings: this.settings,
      chosen: SETTING_NAMES.filter((key) => key in this.chosenSettings),
      nextInstanceId: this.nextId,
      nextPinId: this.pinned.nextId,
      pins: this.pins(),
      lessons: this.taught.save(),
    };
    return writeSnapshot(header, [this.gbm.features, this.gbm.instances, this.gbm.tree, this.upToDate().state]);
  }

  /** The settings in force. An empty memory shows the paper's for those not chosen. */
  get settings(): Settings {
    const { settings, features } = this.gbm;
    return {
      hierarchy: settings.hierarchy,
      contingent: features.contingent.size > 0 ? settings.contingent : [],
      constraints: features.constraintsLapsed ? [] : settings.constraints,
    };
  }

  /** A small memory that is being given sorted data puts off its weights until they, or its size in bytes, are needed. */
  get awaitsRefit(): boolean {
    return this.refitAt !== undefined;
  }

  get size(): number {
    return this.gbm.instances.size;
  }

  /** The root included. */
  get nodeCount(): number {
    return this.gbm.tree.nodeCount;
  }

  get root(): GenNode {
    return this.gbm.node(ROOT);
  }

  /** Of heap, leaving out what is cached for exploring. It depends only on the contents. */
  get approximateBytes(): number {
    const { features, instances, tree } = this.gbm;
    const { weights, bodies } = this.upToDate().state;
    const text = 2 * (features.characters + instances.characters);
    const vocabulary = 400 * features.names.length + 130 * features.features.length;
    const hierarchy = 90 * instances.size + 5 * instances.tokens.length + 60 * tree.nodeCount + 30 * tree.tokenCount;
    const evidence = 60 * weights.lineCount + 30 * weights.entryCount + 50 * bodies.nodeCount;
    return (
      10_000 + text + vocabulary + hierarchy + evidence + this.pinned.approximateBytes + this.taught.approximateBytes
    );
  }

  learn(instance: Instance): StoredInstance {
    checkInstance(instance);
    return this.gbm.instance(this.add(this.nextId++, instance));
  }

  predict(query: Query): Prediction {
    const { features } = this.gbm;
    const spelled = respell(features, query);
    checkQuery(spelled);
    const given = lookUp(features, spelled.given);
    const outcome = this.consult(spelled, given, query);
    const isPinned = typeof outcome !== 'string' && outcome.pinned;
    return toPrediction(
      outcome,
      () => (isPinned ? [] : findIgnored(features, spelled.ask, given)),
      query.minProbability,
    );
  }

  /** As `predict`, but refuses a query of which it can use no name, where a person has surely mistyped. */
  answer(query: Query): Prediction {
    const prediction = this.predict(query);
    const unknown = prediction.ignored.filter(({ reason }) => reason === 'UNKNOWN_NAME').length;
    if (unknown === 0 || unknown < query.given.length || prediction.abstention === 'UNKNOWN_GOAL') return prediction;
    throw noNameKnown(this.gbm.features, respell(this.gbm.features, query));
  }

  pin(pin: Pin): StoredPin {
    checkPin(pin);
    return this.pinned.add(pin);
  }

  unpin(id: number): boolean {
    return this.pinned.remove(id);
  }

  findPin(id: number): StoredPin | undefined {
    return this.pinned.byId.get(id);
  }

  pins(): StoredPin[] {
    return this.pinned.all();
  }

  /** Learns a lesson's instances, and keeps its text and notes. `id` is for a lesson that had one before a rebase. */
  teach(lesson: Lesson, id: number = this.taught.nextId): StoredLesson {
    checkLesson(lesson);
    const { text, notes, instances } = lesson;
    const stored = this.taught.add({ id, text, notes, firstInstanceId: this.nextId, instanceCount: instances.length });
    for (const instance of instances) this.add(this.nextId++, instance);
    return stored;
  }

  /** In the order of teaching. */
  lessons(): readonly StoredLesson[] {
    return this.taught.all;
  }

  lesson(id: number): StoredLesson | undefined {
    return this.taught.get(id);
  }

  /** The lesson that an instance was derived from. */
  lessonWith(instanceId: number): StoredLesson | undefined {
    return this.taught.with(instanceId);
  }

  get inherited(): Inherited | undefined {
    return this.taught.inherited;
  }

  /** From now on, it and its copies can tell the instances that it has now from those that they learn later. */
  asBase(notes = this.inherited?.[2] ?? ''): this {
    this.taught.inherited = [1, this.nextId - 1, notes];
    return this;
  }

  /** A copy of `base` that has this memory's pins, and gives out no id that this memory has. */
  successorFrom(base: Memory): Memory {
    const memory = Memory.deserialize(base.serialize());
    const [{ ids }, shift] = [memory.gbm.instances, this.nextId - 1];
    for (let row = 0; row < memory.size; row++) ids.data[row] += shift;
    memory.carryOver(memory.nextId + shift, this.pinned.nextId, this.pins());
    memory.taught.nextId = this.taught.nextId;
    memory.taught.inherited = [shift + 1, memory.nextId - 1, base.inherited?.[2] ?? ''];
    return memory;
  }

  node(id: number): GenNode | undefined {
    return Number.isInteger(id) && id >= 0 && id < this.nodeCount ? this.gbm.node(id) : undefined;
  }

  /** Highest confidence first. */
  children(node: GenNode): readonly GenNode[] {
    const { tree } = this.gbm;
    return byConfidence(tree, tree.children(node.id)).map((child) => this.gbm.node(child));
  }

  /** The id that the next instance will get. Ids rise by one, and are never reused. */
  get nextInstanceId(): number {
    return this.nextId;
  }

  hasInstance(id: number): boolean {
    return this.gbm.instances.findRow(id) !== ABSENT;
  }

  instance(id: number): StoredInstance | undefined {
    const row = this.gbm.instances.findRow(id);
    return row === ABSENT ? undefined : this.gbm.instance(row);
  }

  *instances(): Generator<StoredInstance> {
    for (let row = 0; row < this.size; row++) yield this.gbm.instance(row);
  }

  /** Ascending. */
  instanceIds({ at, under, having = [], goal }: InstanceFilter = {}): readonly number[] {
    const { features, instances, tree } = this.gbm;
    const ids = having.map((feature) => features.find(feature));
    if (ids.includes(ABSENT)) return [];
    const wanted: (readonly number[])[] = ids.map(inEitherRole);
    if (goal !== undefined) {
      const values = this.vocabulary().find(({ name, kind }) => kind === 'GOAL' && name === goal)?.values;
      if (!values) return [];
      wanted.push(values.map(({ value }) => goalToken(features.find({ name: goal, value }))));
    }
    let rows = at && tree.rowsAt(at.id);
    if (under && under.id !== ROOT)
      rows = rows?.filter((row) => tree.isUnder(row, under.id)) ?? tree.rowsUnder(under.id);
    rows = rows?.filter((row) => instances.hasOneOfEach(row, wanted)).sort((a, b) => a - b);
    return instances.toIds(rows ?? instances.rowsWith(wanted));
  }

  /** Of every status, in the order of generation. */
  rules(): readonly Rule[] {
    return this.book.rules();
  }

  ruleAt(node: GenNode): Rule | undefined {
    return node.id === ROOT ? undefined : this.book.ruleAt(node.id);
  }

  conflicts(): readonly Conflict[] {
    return this.book.conflicts();
  }

  /** Goals first, and then causes, each in order of first use. */
  vocabulary(): VocabularyEntry[] {
    return this.gbm.features.vocabulary();
  }

  /** A new memory that has learned the edited instances in their order. Ids, pins and lessons are kept. */
  rebuild(edit: Edit): Memory {
    const { instances } = this.gbm;
    const removed = new Set(edit.remove);
    for (const id of [...removed, ...(edit.replace?.keys() ?? [])]) {
      if (instances.findRow(id) === ABSENT) throw new GunimemError('NOT_FOUND', `There is no instance ${id}.`);
    }
    for (const instance of edit.replace?.values() ?? []) checkInstance(instance);
    const memory = new Memory(edit.settings ?? this.chosenSettings);
    memory.carryOver(this.nextId, this.pinned.nextId, this.pins());
    const forgotten = new Set(edit.forget);
    const { nextId, all, inherited } = this.taught;
    memory.taught.load({ nextId, inherited, all: all.filter(({ id }) => !forgotten.has(id)) });
    for (let row = 0; row < this.size; row++) {
      const id = instances.ids.data[row];
      if (removed.has(id) || forgotten.has(this.taught.with(id)?.id ?? 0)) continue;
      memory.add(id, edit.replace?.get(id) ?? instances.instance(row));
    }
    return memory;
  }

  private add(id: number, instance: Instance): number {
    const row = this.place(id, instance);
    // Each step of learning moves all the weights a little, and a lesson must not unsettle what a copy inherited.
    if (!this.weighs || (this.inherited && this.taught.with(id))) return row;
    if (this.schedule?.isDue()) this.refitAt = this.size;
    else if (!this.awaitsRefit) this.evidence.trainer.learn(row);
    else if (!this.schedule?.isAffordable()) this.upToDate();
    return row;
  }

  private place(id: number, instance: Instance): number {
    const { features, instances } = this.gbm;
    const { contingent, constraints } = this.chosenSettings;
    const isOtherData = this.size === 0 && !isPaperInstance(instance);
    if (!contingent && isOtherData) features.contingent = new Set();
    if (!constraints) features.constraintsLapsed ||= isOtherData || anteIsAnArgument(instance) === false;
    const row = instances.add(id, instance);
    this.classifier.classify(row);
    return row;
  }

  /** Does a refit that is waiting. A twin lives through the same history, so it does not matter how long it waited. */
  private upToDate(): EvidenceStrategy {
    if (!this.weighs) throw new Error('This memory was made without the weights that EVIDENCE and saving need.');
    if (this.refitAt === undefined) return this.evidence;
    const twin = new Memory(this.chosenSettings);
    for (let row = 0; row < this.size; row++) {
      twin.place(row + 1, this.gbm.instances.instance(row));
      if (row + 1 === this.refitAt) twin.evidence.trainer.refit();
      if (row >= this.refitAt) twin.evidence.trainer.learn(row);
    }
    const writer = new ByteWriter();
    twin.evidence.state.write(writer);
    this.evidence = this.newEvidence();
    this.evidence.state.read(new ByteReader(writer.finish(new Uint8Array())), this.gbm.features);
    this.refitAt = undefined;
    return this.evidence;
  }

  private newEvidence(): EvidenceStrategy {
    const state = new EvidenceState();
    return { state, trainer: new Trainer(this.gbm, state), predictor: new Predictor(this.gbm, state, this.book) };
  }

  private carryOver(nextId: number, nextPinId: number, pins: readonly StoredPin[]): void {
    this.nextId = nextId;
    this.pinned.nextId = nextPinId;
    for (const pin of pins) this.pinned.add(pin, pin.id);
  }

  private consult({ ask, given, strategy = 'EVIDENCE' }: Query, known: Given, typed: Query): Finding | Abstention {
    if (strategy !== 'EVIDENCE' && !isRuleStrategy(strategy)) {
      throw badInput(`Unknown strategy ${quote(String(strategy))}. Use EVIDENCE, FIRST, SPECIFIC or NONE.`);
    }
    // A pin keeps the spelling that it was made with.
    const pinned =
      strategy === 'EVIDENCE' ? (this.pinned.find(ask, given) ?? this.pinned.find(typed.ask, typed.given)) : undefined;
    if (pinned) return pinned;
    const goals: Name[] = [];
    for (const text of ask) {
      const name = this.gbm.features.name(text);
      if (!name || name.goalValues === 0) return 'UNKNOWN_GOAL';
      goals.push(name);
    }
    if (strategy === 'EVIDENCE') return this.upToDate().predictor.predict(goals, known);
    return predictByRule(this.gbm, this.book, strategy, goals, known);
  }
}
