import { type ByteReader, type ByteWriter, ensure } from '../storage/bytes.ts';
import { type FeatureTable, goalToken, type Name } from '../storage/feature-table.ts';
import { BodyIndex } from './body-index.ts';
import { isSameAs, type Label, labelSubject } from './conditions.ts';
import { GoalModel } from './goal-model.ts';
import { WeightTable } from './weight-table.ts';

/** Weights learned beside other goals mislead when those are not given, so a goal has a model for each case. */
interface GoalModels {
  readonly alone: GoalModel;
  readonly informed: GoalModel;
}

/** All that EVIDENCE has learned. */
export class EvidenceState {
  readonly bodies: BodyIndex = new BodyIndex();
  readonly weights: WeightTable = new WeightTable();
  private readonly goals = new Map<Name, GoalModels>();
  private readonly models: GoalModel[] = [];

  goalModels(goal: Name): GoalModels {
    let models = this.goals.get(goal);
    if (!models) {
      models = {
        alone: new GoalModel(this.models.length, goal),
        informed: new GoalModel(this.models.length + 1, goal),
      };
      this.goals.set(goal, models);
      this.models.push(models.alone, models.informed);
    }
    return models;
  }

  write(writer: ByteWriter): void {
    writer.ints(Array.from(this.goals.keys(), (goal) => goal.id));
    for (const model of this.models) model.write(writer);
    this.bodies.write(writer);
    this.weights.write(writer);
  }

  read(reader: ByteReader, table: FeatureTable): void {
    const goals = reader.ints('goals', { below: table.names.length });
    for (const id of goals) this.goalModels(table.names[id]);
    const count = this.models.length;
    ensure(count === 2 * goals.length, 'a goal is listed twice');
    for (const model of this.models) model.read(reader);
    this.bodies.read(reader, table.features.length);
    this.weights.read(reader, count, (model: number, label: Label): boolean => {
      const { goal } = this.models[model];
      if (isSameAs(label)) return goal.constraint >= 0 && labelSubject(label) < table.names.length;
      const token = goalToken(labelSubject(label));
      return table.tokenName(token) === goal && table.counts.data[token] > 0;
    });
  }
}
