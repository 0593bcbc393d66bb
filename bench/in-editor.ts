import { readFileSync } from 'node:fs';
import { engines } from '../package.json';
import { Engine } from '../src/core/engine';
import { DEFAULT_SETTINGS } from '../src/model/settings';
import { openEditor } from '../test/editor/support/editor';
import { scratchEnvironment, scratchFolder } from '../test/support/scratch';
import { inBench } from './run-program';

/** The status bar once it has a figure. */
export const FIGURE = /^\s*MCP ~?\d/;

/** Opens a workspace whose servers are approved, with the observer and an empty extension beside MCP Tare. */
export async function openObserved(workspace: string) {
  const home = scratchFolder();
  await approveAll(workspace, home);
  const commands = ['start', 'stop'].map((name) => ({
    command: `observer.${name}`,
    title: `Observer ${name}`,
  }));
  const observer = extensionFolder('observer', { activationEvents: ['*'], contributes: { commands } });
  const empty = extensionFolder('empty', { activationEvents: ['onStartupFinished'] });
  return openEditor({ workspace, home, extraExtensions: [observer, empty] });
}

async function approveAll(workspace: string, home: string) {
  const machine = { platform: process.platform, home, env: scratchEnvironment(home) };
  const engine = await Engine.open(
    {
      context: { machine, folders: [{ name: 'workspace', path: workspace }], inputs: {}, editor: null },
      settings: DEFAULT_SETTINGS,
      named: null,
      only: [],
      consent: 'nothing',
      trusted: true,
      editorTools: [],
    },
    () => undefined,
  );
  await engine.approve((await engine.report()).servers.map(({ launch }) => launch.approvalKey));
}

function extensionFolder(name: string, fields: object) {
  return scratchFolder({
    'package.json': { name, publisher: 'bench', version: '1.0.0', main: 'main.cjs', engines, ...fields },
    'main.cjs': readFileSync(inBench(`extensions/${name}.cjs`)),
  });
}
