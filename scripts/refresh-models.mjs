// Refreshes the table of models from the catalogue in a published package, which is read and never run.
// A model that the catalogue lacks keeps its line, so one that is too new for it can be added by hand.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { root } from './steps.mjs';

const CATALOGUE = '@earendil-works/pi-ai';
const TABLE = join(root, 'src/core/models/table.json');
const MAKERS = ['anthropic', 'openai', 'google'];
const SERVICES = ['openai-codex', 'github-copilot'];
const WANTED = /^(?:claude-|gpt-\d|gpt-daybreak|o\d|gemini-\d)/;
// Dated copies of a model, and models that no coding client offers.
const UNWANTED = /\d{8}|\d{4}-\d\d-\d\d|healthcare|cyber|^(?:gpt|o\d).*-pro$/;

const folder = mkdtempSync(join(tmpdir(), 'mcp-tare-models-'));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: 'utf8' }).trim();
try {
  // Without a version, npm picks the last one that supports this Node.
  const source = `${CATALOGUE}@${run('npm', 'view', `${CATALOGUE}@latest`, 'version')}`;
  run('tar', 'xzf', run('npm', 'pack', '--silent', '--ignore-scripts', source));
  const services = SERVICES.map((name) => [name, modelsOf(name)]);
  const fresh = MAKERS.flatMap((maker) => [...modelsOf(maker)]).map(([id, model]) => [
    id,
    lineOf(id, model, services),
  ]);
  const models = { ...JSON.parse(readFileSync(TABLE, 'utf8')).models, ...Object.fromEntries(fresh) };
  const lines = Object.keys(models)
    .sort()
    .map((id) => `"${id}": ${JSON.stringify(models[id])}`);
  const text = `{\n"date": "${new Date().toISOString().slice(0, 10)}", "source": "${source}", "models": {\n${lines.join(',')}}}`;
  writeFileSync(TABLE, await format(text, { ...(await resolveConfig(TABLE)), parser: 'json' }));
  console.log(`The table has ${lines.length} models, ${fresh.length} of them from ${source}.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

function modelsOf(provider) {
  const byApi = JSON.parse(
    readFileSync(join(folder, 'package/dist/providers/data', `${provider}.json`), 'utf8'),
  );
  const models = Object.values(byApi)
    .flatMap((own) => Object.values(own))
    .filter(({ type, id }) => type === 'chat' && WANTED.test(id) && !UNWANTED.test(id));
  if (models.length === 0)
    throw new Error(`The catalogue has no model of ${provider}. Its format may have changed.`);
  return new Map(
    models.map((model) => [model.id.startsWith('claude') ? model.id.replace('.', '-') : model.id, model]),
  );
}

function lineOf(id, { contextWindow: window, cost }, services) {
  if (!(window > 0 && cost?.input > 0)) throw new Error(`The catalogue has no window or no price for ${id}.`);
  const others = services
    .map(([name, models]) => [name, models.get(id)?.contextWindow ?? window])
    .filter(([, own]) => own !== window);
  // Where there is no price for writing or reading the cache, the tokens cost what any input does.
  const prices = [cost, ...(cost.tiers ?? [])].map(
    ({ inputTokensAbove = 0, input, cacheWrite, cacheRead }) => [
      inputTokensAbove,
      cacheWrite || input,
      cacheRead || input,
    ],
  );
  return { window, ...(others.length > 0 && { windowAt: Object.fromEntries(others) }), prices };
}
