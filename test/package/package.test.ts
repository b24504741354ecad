import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { cloneTo, installTo, lend, npx, ROOT, run, serve } from './support.ts';

const SETUP_MS = 20 * 60_000;
const TEXT = '小芳买了一本书，它很厚。';

const scratch = mkdtempSync(join(tmpdir(), 'gunimem-package-'));
const clone = join(scratch, 'clone');
beforeAll(() => cloneTo(clone));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function pack() {
  symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'));
  try {
    const [{ filename }] = JSON.parse(await run(clone, 'npm', ['pack', '--json', '--pack-destination', scratch]));
    return join(scratch, filename);
  } finally {
    rmSync(join(clone, 'node_modules'));
  }
}

describe.each([
  ['a tarball', pack],
  ['a git URL', async () => `git+${pathToFileURL(clone)}`],
])('installed from %s', (name, source) => {
  const folder = join(scratch, name);
  const installed = join(folder, 'node_modules/gunimem');
  const node = (code: string, env = {}) => run(folder, process.execPath, ['--input-type=module', '-e', code], env);
  let server: Awaited<ReturnType<typeof serve>>;

  beforeAll(async () => {
    await installTo(folder, await source());
    server = await serve(folder);
  }, SETUP_MS);
  afterAll(() => server?.stop());

  it('resolves with no server, and leaves no record of telemetry', async () => {
    const cache = join(folder, 'cache');
    const { anaphors } = JSON.parse(await npx(folder, ['resolve', TEXT, '--json'], { XDG_CACHE_HOME: cache, CI: '' }));
    expect(anaphors).toMatchObject([{ span: { text: '它' } }]);
    expect(existsSync(cache)).toBe(false);
  });

  it('serves the explorer and GraphiQL', async () => {
    expect(await (await fetch(`${server.url}/`)).text()).toContain('main.js');
    for (const path of ['/page/main.js', '/graphiql/main.js'])
      expect((await fetch(server.url + path)).status).toBe(200);
  });

  it('imports and evaluates, with the key that the server keeps', async () => {
    const env = { GUNIMEM_URL: server.url, XDG_STATE_HOME: join(folder, 'state') };
    const sample = join(installed, 'examples/sample.csv');
    const { added } = JSON.parse(await npx(folder, ['import', sample, '-m', 'mine', '--json'], env));
    const { score } = JSON.parse(await npx(folder, ['evaluate', '-m', 'mine', '-g', 'type', '--json'], env));
    expect(added).toBeGreaterThan(10);
    expect(score.tested).toBe(added);
  });

  it("prints what the manual's examples of the library and the client say", async () => {
    const examples = [...readFileSync(join(ROOT, 'docs/package.md'), 'utf8').matchAll(/```js\n(.*?)```/gs)];
    expect(examples).toHaveLength(3);
    for (const [, code] of examples) {
      const promised = [...code.matchAll(/^console\.log\(.*; \/\/ (.*\n)/gm)].map(([, line]) => line).join('');
      expect(await node(code, { GUNIMEM_URL: server.url, GUNIMEM_KEY: server.key })).toBe(promised);
    }
  });

  it('exports little, to `require` too', async () => {
    const code = "console.log(['gunimem', 'gunimem/client'].map((name) => Object.keys(require(name))).join(' '))";
    expect(await run(folder, process.execPath, ['--input-type=commonjs', '-e', code])).toBe(
      'GunimemError,Memory,choose,evaluate,learn,naturalize,predict,readInstances,resolve,resolveDocument,streamDocument ApiError,FetchedHierarchy,GunimemClient,batches,collect,nodes,pages,parseEndpoint,present\n',
    );
  });

  it('keeps AWS and Apollo out of all that the library and the client can load', async () => {
    const reachableFrom = async (entry: string) => {
      const entryPoints = [join(installed, 'dist/lib', entry)];
      const options = { bundle: true, write: false, platform: 'node', format: 'esm', packages: 'external' } as const;
      return (await build({ ...options, entryPoints, logLevel: 'error' })).outputFiles[0].text;
    };
    for (const marker of [/ApolloServer/, /DynamoDBClient/, /GraphQLSchema/]) {
      expect(marker.test(await reachableFrom('instance.js'))).toBe(true);
      expect(marker.test(await reachableFrom('index.js'))).toBe(false);
      expect(marker.test(await reachableFrom('client.js'))).toBe(false);
    }
    const packages = readdirSync(join(folder, 'node_modules'));
    expect(packages.filter((each) => /^@?(aws|apollo|constructs|onnxruntime|jieba)/.test(each))).toEqual([]);
  });

  it('ships the weights once, with their credit, and the licences of what it bundles', () => {
    const files = readdirSync(installed, { recursive: true, encoding: 'utf8' });
    expect(files.filter((file) => /\.onnx$/.test(file))).toHaveLength(1);
    expect(files.filter((file) => /\.wasm$|\.py$|^training|(?<!\.d)\.ts$/.test(file))).toEqual([]);
    expect(readFileSync(join(installed, 'dist/lib/assets/README.md'), 'utf8')).toContain('CC BY-SA');
    const notices = readFileSync(join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const bundled of [
      '@apollo/server',
      '@aws-sdk/client-dynamodb',
      'commander',
      'onnxruntime-node',
      'opencc-js',
      'react',
      'graphiql',
    ]) {
      expect(notices).toContain(`\n${bundled} `);
    }
  });

  describe('beside the CDK', () => {
    beforeAll(() => lend(folder, 'aws-cdk-lib', 'constructs', '@types/node'));

    it("synthesizes in someone else's stack, with Lambdas that have all their files", async () => {
      const out = join(folder, 'cdk.out');
      await node(`
        import { App, Stack } from 'aws-cdk-lib';
        import { GunimemService } from 'gunimem/cdk';
        const app = new App({ outdir: ${JSON.stringify(out)} });
        new GunimemService(new Stack(app, 'Theirs'), 'Anaphora', { retainData: false });
        app.synth();`);
      const { Resources } = JSON.parse(readFileSync(join(out, 'Theirs.template.json'), 'utf8'));
      const lambdas = Object.values<{ Type; Properties }>(Resources).filter(
        ({ Type }) => Type === 'AWS::Lambda::Function',
      );
      const assets = new Map(
        lambdas.map(({ Properties: { Handler, Code } }) => [Handler.split('/')[1], `asset.${Code.S3Key.slice(0, -4)}`]),
      );
      expect([...assets.keys()].sort()).toEqual(['explorer', 'graphql', 'worker']);
      const needed = [
        ['graphql', 'functions/graphql/index.mjs'],
        ['graphql', 'schema/anaphora.graphql'],
        ['graphql', 'functions/graphql/assets/anaphora.bin.br'],
        ['graphql', 'functions/bin/napi-v6/linux/arm64/onnxruntime_binding.node'],
        ['graphql', 'functions/bin/napi-v6/linux/arm64/libonnxruntime.so.1'],
        ['graphql', 'functions/graphql/assets/encoder.onnx'],
        ['worker', 'functions/worker/assets/anaphora.bin.br'],
        ['explorer', 'functions/explorer/static/page/index.html.gz'],
      ];
      expect(needed.filter(([lambda, file]) => !existsSync(join(out, assets.get(lambda) ?? '', file)))).toEqual([]);
    });

    it('has types that accept right use and refuse wrong use', async () => {
      writeFileSync(join(folder, 'use.ts'), readFileSync(new URL('fixtures/consumer.ts', import.meta.url)));
      const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
      const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node', 'use.ts'];
      expect(await run(folder, process.execPath, [tsc, ...flags]).catch(({ stdout }) => stdout)).toBe('');
    });
  });
});

describe('a fresh clone', () => {
  it(
    "runs the command from its sources, on paths relative to the caller's folder",
    async () => {
      const inner = join(clone, 'docs', 'inner');
      mkdirSync(inner);
      writeFileSync(join(inner, 'text.txt'), TEXT);
      rmSync(join(clone, 'dist'), { recursive: true, force: true });
      const byScript = await run(inner, 'npm', ['run', '-s', 'gunimem', '--', 'resolve', 'text.txt', '--json']);
      expect(JSON.parse(byScript).anaphors[0].span.text).toBe('它');
      // npx links the clone into its cache.
      expect(await npx(inner, ['resolve', 'text.txt', '--json'], { npm_config_cache: join(scratch, 'cache') })).toBe(
        byScript,
      );
      expect(existsSync(join(clone, 'dist'))).toBe(false);
    },
    SETUP_MS,
  );

  it('starts a server that resolves', async () => {
    const server = await serve(clone, ['npm', 'start']);
    try {
      const args = ['resolve', TEXT, '--json', '--model', 'mandarin'];
      const answer = await run(clone, process.execPath, ['cli/gunimem.mjs', ...args], { GUNIMEM_URL: server.url });
      expect(JSON.parse(answer).anaphors[0].span.text).toBe('它');
    } finally {
      await server.stop();
    }
  });
});
