import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import { exitOnSignals } from './exit-on-signals';
import { scratchEnvironment, scratchFolder } from './scratch';
import { skipLoudly } from './skip-loudly';

/** Keeps Chromium, alone or inside Electron, off every network but loopback. */
export const OFFLINE_SWITCHES = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2',
];

const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
// On macOS and Windows a browser is seldom on PATH.
const CHROMIUM_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:/Program Files/Google/Chrome/Application/chrome.exe',
  'C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe',
];
const NO_BROWSER = `No browser was found. Put one of these on PATH: ${CHROMIUM_NAMES.join(', ')}.`;

/** A `before` hook for a suite that needs a browser. */
export function requireChromium(this: Mocha.Context) {
  if (!findChromium()) skipLoudly(this, NO_BROWSER);
}

/** Starts Chromium, headless and with a scratch home. */
export async function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_BROWSER);
  exitOnSignals();
  return chromium.launch({
    executablePath,
    args: OFFLINE_SWITCHES,
    env: scratchEnvironment(scratchFolder()),
  });
}

export function findChromium(): string | null {
  return CHROMIUM_NAMES.map(findOnPath).find(Boolean) ?? CHROMIUM_PLACES.find(isProgram) ?? null;
}

/** The full path of a program, or null. */
export function findOnPath(name: string): string | null {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return folders.map((folder) => join(folder, file)).find(isProgram) ?? null;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
