import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { tsImport } from 'tsx/esm/api';

/** Keeps the choices of the setting `mcpTare.client` in step with the registry of clients. */
export async function listClientsInManifest(root) {
  const { CLIENTS } = await tsImport('../src/core/clients/registry.ts', import.meta.url);
  const file = join(root, 'package.json');
  const text = await readFile(file, 'utf8');
  const manifest = JSON.parse(text);
  Object.assign(manifest.contributes.configuration.properties['mcpTare.client'], {
    enum: ['auto', ...CLIENTS.map(({ id }) => id)],
    enumItemLabels: ['Automatic', ...CLIENTS.map(({ name }) => name)],
  });
  const listed = `${JSON.stringify(manifest, null, 2)}\n`;
  if (listed !== text) await writeFile(file, listed);
}
