// Whatever would make a job fail at its start is thrown here, while the caller is waiting. The code that checks an
// evaluation is loaded only then, which keeps it out of a cold start.
import { badInput, checkLimit, GunimemError, LIMITS } from '../core/index.ts';
import type { EvaluationOptions, HeldOut } from '../evaluation/index.ts';
import { type InstanceFormat, type ReadResult, readInstances } from '../formats/index.ts';
import type { Instance, Strategy } from '../gunimem/index.ts';
import { type Job, noSuchModel, type StoredModel } from '../store/index.ts';
import type { Catalog } from './catalog.ts';
import { EVALUATION_FORMAT, type EvaluationRequest, type TextEvaluationRequest } from './evaluation-jobs.ts';

interface Subject {
  readonly model: string;
  readonly version?: number;
}

interface HeldOutSource {
  readonly instances?: readonly Instance[];
  readonly content?: string;
  readonly format?: InstanceFormat;
  readonly model?: string;
  readonly fraction?: number;
}

type EvaluationInput = Subject & Omit<EvaluationOptions, 'heldOut'> & { readonly heldOut?: HeldOutSource };

export async function startEvaluation(catalog: Catalog, input: EvaluationInput, payerKeyId?: string): Promise<Job> {
  const { planEvaluation, questionFor } = await import('../evaluation/index.ts');
  const { model: name, version, heldOut: source, ...chosen } = input;
  const model = await catalog.require(name, version);
  const question = questionFor(model.memory, chosen);
  if (source) checkOneSource(source);
  const other = source?.model === undefined ? undefined : await openOther(source.model, model, catalog);
  const file = source && readContent(source, model, question.goal);
  const options = { ...chosen, ...question, heldOut: file ? { instances: file.instances } : sentHeldOut(source) };
  planEvaluation(model.memory, other ? { ...options, heldOut: { memory: other.memory } } : options);
  const request: EvaluationRequest = {
    format: EVALUATION_FORMAT,
    model: { id: model.id, version: model.version },
    heldOutModel: other && { id: other.id, version: other.version },
    options,
    warnings: file?.warnings,
  };
  return catalog.submit('evaluate', request, { modelId: model.id, payerKeyId });
}

export async function startTextEvaluation(
  catalog: Catalog,
  { strategy, ...input }: Subject & { readonly passages: readonly string[]; readonly strategy: Strategy },
): Promise<Job> {
  const { EVALUATION_LIMITS } = await import('../evaluation/index.ts');
  const { parseMarkup } = await import('../mandarin/index.ts');
  const passages = input.passages.map((markup, index) => {
    const field = ['passages', String(index)];
    checkLimit('code points in a passage', [...markup].length, EVALUATION_LIMITS.passageLength, { field });
    try {
      return parseMarkup(markup);
    } catch (error) {
      if (!(error instanceof GunimemError)) throw error;
      throw new GunimemError(error.code, `Passage ${index + 1}. ${error.message}`, { field, line: error.line });
    }
  });
  if (!passages.some(({ marks }) => marks.length > 0)) {
    const message =
      'No passage has a mark, so there is nothing to score. Mark mentions as in [老张#1]来了，[#1]很高兴。';
    throw badInput(message, { field: ['passages'] });
  }
  const { id, version } = await catalog.require(input.model, input.version);
  const request: TextEvaluationRequest = { format: EVALUATION_FORMAT, model: { id, version }, passages, strategy };
  return catalog.submit('evaluate-text', request, { modelId: id });
}

function checkOneSource({ instances, content, model, fraction }: HeldOutSource): void {
  if ([instances, content, model, fraction].filter((source) => source !== undefined).length === 1) return;
  throw badInput('Give exactly one of "instances", "content", "model" and "fraction".', { field: ['heldOut'] });
}

async function openOther(name: string, evaluated: StoredModel, catalog: Catalog): Promise<StoredModel> {
  const field = ['heldOut', 'model'];
  const other = await catalog.find({ name });
  if (!other) throw noSuchModel(name, field);
  if (other.id !== evaluated.id) return other;
  throw badInput('A model cannot be its own held-out set. Use "fraction", or the protocol TRAINING_DATA.', { field });
}

function sentHeldOut({ instances, fraction }: HeldOutSource = {}): HeldOut | undefined {
  if (fraction !== undefined) return { fraction };
  if (!instances) return undefined;
  checkLimit('held-out instances', instances.length, LIMITS.instancesInMutation, { field: ['heldOut', 'instances'] });
  return { instances };
}

/** A table's other goals are read as causes, which comes to the same: both are given. */
function readContent({ content, format }: HeldOutSource, model: StoredModel, goal: string): ReadResult | undefined {
  if (content === undefined) return undefined;
  const knownNames = model.memory.vocabulary().map(({ name }) => name);
  const file = readInstances(content, { format, goals: [goal], knownNames });
  if (file.errors.length > 0) throw new AggregateError(file.errors);
  return file;
}
