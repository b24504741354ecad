export { evaluate } from './evaluate.ts';
export { EVALUATION_LIMITS } from './limits.ts';
export { planEvaluation } from './plan.ts';
export { questionFor } from './question.ts';
export { evaluateText, type TextEvaluation } from './text/evaluate-text.ts';
export type * from './types.ts';
