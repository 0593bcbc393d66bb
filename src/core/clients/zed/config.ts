import { join } from 'node:path';
import { isObject, valueAt } from '../../../model/json';
import { type Connection, hasEnabledFalse, localConnection, remoteConnection } from '../../config/dialect';
import { wholeEnvironment } from '../../base/environment';
import type { Fields } from '../../config/fields';
import { appConfig, pathIn, xdgConfig } from '../../files/paths';
import { plainReader } from '../kit/plain-reader';
import { clientOnly } from '../../config/rejection';
import { limitInField } from '../../config/start-up-limit';
import { NO_VARIABLES } from '../../config/variables';
import type { Machine } from '../../base/machine';

export const config = plainReader({
  paths: /\/\.?zed\/settings\.json$/i,
  recognizes: (value) => isObject(valueAt(value, ['context_servers'])),
  key: 'context_servers',
  userFiles: ({ machine }) => [userSettings(machine)],
  projectFiles: ['.zed/settings.json'],
  dialect: {
    variables: NO_VARIABLES,
    connection,
    inherits: wholeEnvironment,
    startsIn: 'project',
    startUpLimit: limitInField('timeout', 'seconds'),
    oauth: { id: 'oauth.client_id', secret: 'oauth.client_secret' },
    isOff: hasEnabledFalse,
  },
});

export function userSettings(machine: Machine): string {
  return join(userFolder(machine), 'settings.json');
}

function userFolder(machine: Machine): string {
  if (machine.platform === 'win32') return join(appConfig(machine), 'Zed');
  if (machine.platform === 'darwin') return join(machine.home, '.config', 'zed');
  return join(pathIn(machine, 'FLATPAK_XDG_CONFIG_HOME') ?? xdgConfig(machine), 'zed');
}

function connection(fields: Fields): Connection {
  if (isObject(fields.raw('command'))) {
    const nested = fields.within('command');
    const command = nested.text('path') ?? '';
    return { transport: 'stdio', command, args: nested.list('args'), env: nested.map('env'), cwd: null };
  }
  if (!fields.has('command')) {
    if (fields.has('url')) return remoteConnection(fields, 'http');
    if (fields.has('settings') || fields.raw('source') === 'extension') {
      throw clientOnly(
        'A Zed extension works out how to start it. To weigh it, give its command to the CLI.',
      );
    }
  }
  return { ...localConnection(fields), cwd: null };
}
