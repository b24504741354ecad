import type { CodegenConfig } from '@graphql-codegen/cli';

const exported = (path: string, name: string): string => `import('../${path}.ts').${name}`;
const inModel = (part: string): string => exported('views', `InModel<${exported('../lib/gunimem/index', part)}>`);
const inText = (part: string): string => exported('text', `InText<${exported('../lib/mandarin/index', part)}>`);

const config: CodegenConfig = {
  schema: 'schema/*.graphql',
  importExtension: '.ts',
  generates: {
    'functions/graphql/generated/resolvers.ts': {
      plugins: ['typescript', 'typescript-resolvers'],
      config: {
        contextType: '../context.ts#Context',
        avoidOptionals: { defaultValue: true },
        enumsAsTypes: true,
        immutableTypes: true,
        useTypeImports: true,
        mappers: {
          Model: '../../lib/store/index.ts#StoredModel',
          Job: '../../lib/store/index.ts#Job as StoredJob',
          FeatureName: '../../lib/gunimem/index.ts#VocabularyEntry',
          Account: '../../lib/store/index.ts#Account as StoredAccount',
          Key: '../../lib/store/index.ts#StoredKey',
          Usage: '../../lib/accounts/index.ts#MonthlyUsage',
          Statement: '../../lib/accounts/index.ts#Statement as MonthlyStatement',
          ModelSummary: '../../lib/service/index.ts#ModelSummary as ListedModel',
          HierarchyNode: inModel('GenNode'),
          Instance: inModel('StoredInstance'),
          Placement: inModel('Placement'),
          Rule: inModel('Rule'),
          Conflict: inModel('Conflict'),
          Separator: inModel('Separator'),
          Lesson: inModel('StoredLesson'),
          Pin: inModel('StoredPin'),
          Prediction: inModel('Prediction'),
          Alternative: inModel('Alternative'),
          Evidence: inModel('Evidence'),
          Evaluation: '../../lib/service/index.ts#FinishedEvaluation',
          TextEvaluation: '../../lib/service/index.ts#FinishedTextEvaluation',
          Miss: '../resolvers/evaluation.ts#MissView',
          Resolution: inText('Resolution'),
          Anaphor: inText('Anaphor'),
          Candidate: inText('Candidate'),
          Mention: inText('Mention'),
          Document: inText('Document'),
          Passage: inText('Passage'),
          Entity: inText('Entity'),
          Choice: inText('Choice'),
          Naturalization: inText('Naturalization'),
          Edit: inText('Edit'),
          AddInstancesPayload: '../views.ts#LearnedView',
        },
      },
    },
  },
};

export default config;
