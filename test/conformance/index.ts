// Checks MCP Tare against the real clients: what they send, what breaks them, their switches and their transcripts.
// Name client ids, or parts such as `usage`, to run only those.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { checkClient } from './check-client';
import { checkFaults } from './check-faults';
import { checkSwitches } from './check-switches';
import { report } from './comparison';
import { DRIVERS } from './drivers';
import type { Driver } from './drivers/driver';
import { findIsolation } from './namespace';
import { checkPublishedFigures } from './published-figures';
import { nineServers, oddServers } from './server-sets';
import { reportUsage } from './usage/report';

const ISOLATED = '--isolated';
const PARTS = {
  requests: reportPredictions,
  faults: forEach('broken lists', checkFaults),
  switches: forEach('whole servers', checkSwitches),
  usage: reportUsage,
};
const args = process.argv.slice(2);
const ids = args.filter((arg) => arg !== ISOLATED && !Object.hasOwn(PARTS, arg));

process.exitCode = args.includes(ISOLATED) ? await checkAll() : installAndIsolate();

function installAndIsolate() {
  const unknown = ids.find((id) => !DRIVERS.some((driver) => driver.id === id));
  if (unknown)
    return refuse(`No client is called ${unknown}. Choose from: ${DRIVERS.map(({ id }) => id).join(', ')}.`);
  const isolation = findIsolation();
  if (!isolation)
    return refuse('The real clients run only without a network. That takes Linux, unshare and ip.');

  console.error('Installing the clients');
  // The lock lacks the binaries for some systems, over which `npm ci` can refuse it.
  const flags = ['--no-save', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const cwd = fileURLToPath(new URL('clients', import.meta.url));
  if (spawnSync('npm', ['install', ...flags], { cwd, stdio: 'inherit' }).status !== 0) return 2;

  const again = [process.execPath, ...process.execArgv, fileURLToPath(import.meta.url), ISOLATED, ...args];
  return spawnSync(isolation.command, [...isolation.args, ...again], { stdio: 'inherit' }).status ?? 1;
}

async function checkAll() {
  const drivers = DRIVERS.filter(({ id }) => ids.length === 0 || ids.includes(id));
  const parts = Object.entries(PARTS);
  const named = parts.filter(([name]) => args.includes(name));
  let failures = 0;
  for (const [, reportPart] of named.length > 0 ? named : parts) failures += await reportPart(drivers);
  console.log(failures === 0 ? '\nNo check failed.' : `\nFailed checks: ${failures}`);
  return failures === 0 ? 0 : 1;
}

async function reportPredictions(drivers: Driver[]) {
  let failures = await report('published figures, nine real servers', checkPublishedFigures());
  for (const driver of drivers) {
    for (const set of [nineServers(), oddServers()]) {
      failures += await report(`${driver.id}, ${set.label}`, checkClient(driver, set));
    }
  }
  return failures;
}

function forEach(label: string, check: (driver: Driver) => Parameters<typeof report>[1]) {
  return async (drivers: Driver[]) => {
    let failures = 0;
    for (const driver of drivers) failures += await report(`${driver.id}, ${label}`, check(driver));
    return failures;
  };
}

function refuse(message: string) {
  console.error(message);
  return 2;
}
