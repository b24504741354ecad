export type { CurvePoint } from './curve.ts';
export { type Evaluation, evaluate } from './evaluate.ts';
export * from './options.ts';
export { planEvaluation } from './plan.ts';
export { questionFor } from './question.ts';
export { evaluateText, type TextEvaluation } from './text/evaluate-text.ts';
