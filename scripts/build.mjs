// Bundles each runtime into dist/. Name targets to build only those: `npm run build -- webview`.
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';
import { tsImport } from 'tsx/esm/api';
import { listClientsInManifest } from './list-clients.mjs';
import { thirdPartyNotices } from './notices.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const { values, positionals: named } = parseArgs({
  options: { debug: { type: 'boolean' } },
  allowPositionals: true,
});
const common = {
  absWorkingDir: root,
  bundle: true,
  minify: !values.debug,
  sourcemap: values.debug,
  metafile: true,
  logLevel: 'warning',
};
// jsonc-parser's `main` is a UMD file whose requires cannot be bundled.
const node = { ...common, platform: 'node', target: 'node20', mainFields: ['module', 'main'] };

// The extension host loads the config parsers only once a config file is open, and shares them with the worker.
const parsersApart = {
  name: 'parsers-apart',
  setup: (bundle) =>
    bundle.onResolve({ filter: /\/syntax\/document$/ }, () => ({ path: './parsers.mjs', external: true })),
};

// Compiling the checks of JSON Schema's two drafts would take each run a tenth of a second.
const compiledValidators = {
  name: 'compiled-validators',
  setup(bundle) {
    bundle.onLoad({ filter: /count[\\/]validators\.ts$/ }, async () => {
      const { COMPILERS, ...validators } = await tsImport('../src/core/count/validators.ts', import.meta.url);
      const exports = Object.entries(COMPILERS).map(
        ([name, ajv]) =>
          `export const ${name} = ((module) => { ${standaloneCode(ajv, validators[name])}; return module.exports; })({});`,
      );
      return { contents: exports.join('\n') };
    });
  },
};

const targets = {
  extension: {
    ...node,
    entryPoints: ['src/extension/main.ts'],
    outfile: 'dist/extension.cjs',
    format: 'cjs',
    external: ['vscode'],
    plugins: [parsersApart],
  },
  // One split build, so that the CLI and the worker share the core and the rank tables.
  programs: {
    ...node,
    entryPoints: {
      cli: 'src/cli/main.ts',
      worker: 'src/worker/main.ts',
      parsers: 'src/core/syntax/document.ts',
      'windows-backstop': 'src/core/probe/processes/windows-backstop.ts',
    },
    outdir: 'dist',
    outExtension: { '.js': '.mjs' },
    format: 'esm',
    splitting: true,
    plugins: [compiledValidators],
    // Bundled CommonJS packages expect `__filename` and `require`.
    define: { __filename: 'import.meta.filename' },
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
    },
  },
  webview: {
    ...common,
    entryPoints: { panel: 'webview/panel.tsx', export: 'webview/export.tsx' },
    outdir: 'dist/webview',
    target: 'es2022',
    tsconfig: 'webview/tsconfig.json',
  },
};

if (named.length > 0) {
  await Promise.all(named.map((name) => build(targets[name])));
} else {
  await listClientsInManifest(root);
  await rm(join(root, 'dist'), { recursive: true, force: true });
  const results = await Promise.all(Object.values(targets).map((target) => build(target)));
  const { jsonSchema } = await tsImport('../src/core/project/keys.ts', import.meta.url);
  await writeFile(join(root, 'dist', 'mcp-tare.schema.json'), `${JSON.stringify(jsonSchema(), null, 2)}\n`);
  const metafiles = results.map(({ metafile }) => metafile);
  await writeFile(join(root, 'dist', 'THIRD-PARTY-NOTICES.md'), thirdPartyNotices(root, metafiles));
}
