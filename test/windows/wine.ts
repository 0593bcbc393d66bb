// Runs the built CLI in Windows Node, under Wine. WINDOWS_NODE names the folder that holds node.exe and npx.cmd.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findOnPath } from '../support/browser';
import { installEnvironment } from '../support/isolate';
import { CLI } from '../support/run-cli';
import { scratchEnvironment, scratchFolder } from '../support/scratch';
import { skipLoudly } from '../support/skip-loudly';

const NODE_FOLDER = installEnvironment.WINDOWS_NODE ?? '';
const prefix = scratchFolder();

/** A path of this machine as Windows sees it. */
export const onZ = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

const WINE_ENV = scratchEnvironment(scratchFolder(), {
  WINEPREFIX: prefix,
  WINEPATH: onZ(NODE_FOLDER),
  WINEDEBUG: '-all',
  // Wine would offer to download these two.
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
  LANG: 'C.UTF-8',
});

/** A suite with a Windows of its own, which is stopped afterwards. */
export function describeUnderWine(title: string, body: () => void) {
  const wine = (program: string, ...args: string[]) =>
    execFileSync(program, args, { env: WINE_ENV, stdio: 'ignore' });
  describe(title, function () {
    this.timeout(180_000);
    before(function () {
      if (!findOnPath('wine') || !NODE_FOLDER) skipLoudly(this, 'Put wine on PATH, and set WINDOWS_NODE.');
      wine('wineserver', '--persistent=60');
      wine('wine', 'wineboot', '--init');
      wine('wine', 'winecfg', '-v', 'win10');
    });
    body();
    after(() => {
      if (readdirSync(prefix).length > 0) wine('wineserver', '--kill');
    });
  });
}

export interface Place {
  home: string;
  cwd: string;
  /** System programs that cannot be run. */
  without?: string[];
}

export function startOnWindows(args: string[], { home, cwd, without = [] }: Place) {
  // Wine sets the user's folders itself, so they are changed from inside.
  const variables = {
    USERPROFILE: onZ(home),
    APPDATA: onZ(join(home, 'AppData/Roaming')),
    LOCALAPPDATA: onZ(join(home, 'AppData/Local')),
    MCP_TARE_SYSTEM_ROOT: onZ(join(home, 'system')),
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
  };
  const folder = scratchFolder({
    'user.cjs': `Object.assign(process.env, ${JSON.stringify(variables)});
      for (const name of Object.keys(process.env)) if (/^XDG_/.test(name)) delete process.env[name];`,
  });
  // Node cannot use the pipes that Wine inherits.
  const files = ['stdout', 'stderr'].map((name) => join(folder, name));
  const handles = files.map((file) => openSync(file, 'w'));
  const overrides = [WINE_ENV.WINEDLLOVERRIDES, ...without.map((program) => `${program}=`)].join(';');
  const child = spawn('wine', ['node.exe', '--require', onZ(join(folder, 'user.cjs')), onZ(CLI), ...args], {
    cwd,
    env: { ...WINE_ENV, WINEDLLOVERRIDES: overrides },
    stdio: ['ignore', ...handles],
  });
  handles.forEach((handle) => closeSync(handle));
  const result = once(child, 'exit').then(([code]) => {
    const [stdout, stderr] = files.map((file) => readFileSync(file, 'utf8'));
    return { code, stdout, stderr };
  });
  return { child, result };
}

/** The ids, on this machine, of the processes that have `word` in their command line. */
export function processesWith(word: string): number[] {
  const commandOf = (id: string) => {
    try {
      return readFileSync(`/proc/${id}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  return readdirSync('/proc')
    .filter((id) => commandOf(id).includes(word))
    .map(Number);
}
