export { findCastNames, indexCast, isSurelyWord } from './cast.ts';
export { findClauses } from './clauses.ts';
export { createGap, isSameGap, isSameSite, objectGap, proposeGaps, subjectGap } from './gaps.ts';
export { asProposed, locate, locateAnaphor, phraseAt, verbAt, zeroAt } from './locating.ts';
export { markedPhrase } from './mending.ts';
export { headSpan, predicateNoun } from './phrases.ts';
export { argumentFunction, classifyPredicate, grammaticalFunction, isPassive, semanticRole } from './roles.ts';
