import { join } from 'node:path';
import type { Machine } from '../../base/machine';
import { pathIn } from '../../files/paths';

export function dataFolder(machine: Machine): string {
  return (
    pathIn(machine, 'CLINE_DATA_DIR') ??
    join(pathIn(machine, 'CLINE_DIR') ?? join(machine.home, '.cline'), 'data')
  );
}

export function settingsFile(machine: Machine): string {
  return (
    pathIn(machine, 'CLINE_GLOBAL_SETTINGS_PATH') ??
    join(dataFolder(machine), 'settings', 'global-settings.json')
  );
}
