import { type ReactNode, useState } from 'react';
import { Button } from '../widgets/controls.tsx';
import { Bar } from '../widgets/layout.tsx';
import { chance } from '../wording.ts';
import { useBench } from './bench.ts';
import { tint } from './marked-text.tsx';
import { type Answer, isSameRange, nameReferent, type Page, type Referent, type Site } from './marks.ts';
import { seekAntecedent } from './tools.ts';

const SHOWN_AT_FIRST = 4;
const ENTITIES_OFFERED = 12;
const OUTSIDE_TEXT = ['SPEAKER', 'ADDRESSEE', 'GENERIC', 'UNDECIDED'] as const;

function isSameReferent(a: Referent, b: Referent): boolean {
  return a.reference === b.reference && isSameRange(a.antecedent, b.antecedent);
}

/** The model's candidates, then the latest mention of each entity that they leave out, then what no text names. */
function listReferents({ marks }: Page, site: Site, rivals: readonly Referent[]): Referent[] {
  const offered = new Set(rivals.map(({ antecedent }) => marks.find((mark) => isSameRange(mark, antecedent))?.entity));
  const others: Referent[] = [];
  for (const { start, end, entity, answer } of marks.toReversed()) {
    if (start === end || end > site.start || answer?.form === 'PRONOUN' || offered.has(entity)) continue;
    offered.add(entity);
    others.push({ reference: 'IN_TEXT', antecedent: { start, end } });
  }
  const rest = [...others.slice(0, ENTITIES_OFFERED), ...OUTSIDE_TEXT.map((reference) => ({ reference }))];
  return [...rivals, ...rest.filter((other) => !rivals.some((rival) => isSameReferent(rival, other)))];
}

interface Props {
  readonly site: Site;
  readonly answer?: Answer;
  /** No lesson has settled the answer yet. */
  readonly isOpen?: boolean;
  /** Other buttons, to stand beside the one that teaches. */
  readonly actions?: ReactNode;
  /** What goes under the list, given the referent that is picked and its place in it. */
  children?(referent: Referent | undefined, index: number): ReactNode;
}

/** What a zero or a phrase might refer to, to pick from and teach. */
export function Referents({ site, answer, isOpen = true, actions, children }: Props) {
  const { page, entities, teaching, isBusy, correct, take, pointAt } = useBench();
  const [chosen, setChosen] = useState<Referent>();
  const [all, setAll] = useState(false);
  const referents = listReferents(page, site, answer?.rivals ?? []);
  const wanted = chosen ?? answer;
  const index = wanted ? referents.findIndex((each) => isSameReferent(each, wanted)) : -1;
  const picked: Referent | undefined = referents[index];
  const isAnswer = !!picked && !!answer && isSameReferent(picked, answer);
  // A title is no part of a lesson's text.
  const isTeachable = !!picked && (picked.reference !== 'IN_TEXT' || !!picked.antecedent) && (isOpen || !isAnswer);
  return (
    <>
      <ul className="candidates" aria-label="Candidates">
        {referents.map((each, place) => {
          const { reference, antecedent, probability } = each;
          const entity = entities.get(page.marks.find((mark) => isSameRange(mark, antecedent))?.entity ?? '');
          const name = nameReferent(page, each);
          return (
            (all || place < SHOWN_AT_FIRST || place === index) && (
              <li key={`${reference} ${antecedent?.start} ${antecedent?.end}`} {...tint(entity)}>
                <button
                  type="button"
                  aria-pressed={place === index}
                  onClick={() => setChosen(each)}
                  onPointerEnter={() => pointAt(antecedent)}
                  onPointerLeave={() => pointAt(undefined)}
                  onFocus={() => pointAt(antecedent)}
                  onBlur={() => pointAt(undefined)}
                >
                  <span lang={antecedent && 'zh'}>
                    {name} {entity && !name.includes(entity.name) && <span className="note">{entity.name}</span>}
                  </span>
                  {typeof probability === 'number' && (
                    <>
                      <Bar share={probability} />
                      <span className="figure">{chance(probability)}</span>
                    </>
                  )}
                </button>
              </li>
            )
          );
        })}
        <li className="row note">
          {referents.length > SHOWN_AT_FIRST && (
            <button type="button" className="link" aria-expanded={all} onClick={() => setAll(!all)}>
              {all ? 'Show fewer' : `${referents.length - SHOWN_AT_FIRST} more`}
            </button>
          )}
          {teaching.isAllowed && (
            <button type="button" className="link" onClick={() => take(seekAntecedent(page, site))}>
              Point at other words
            </button>
          )}
        </li>
      </ul>
      {teaching.isAllowed && (
        <div className="export">
          {picked && isTeachable && (
            <Button
              look={isAnswer ? 'plain' : 'primary'}
              busy={isBusy}
              onClick={() => correct({ kind: 'LINK', site, referent: picked })}
            >
              {isAnswer ? 'This is right' : `Teach it that this is ${nameReferent(page, picked)}`}
            </Button>
          )}
          {actions}
        </div>
      )}
      {children?.(picked, index)}
    </>
  );
}
