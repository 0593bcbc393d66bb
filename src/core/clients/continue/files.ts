import { join } from 'node:path';
import type { Machine } from '../../base/machine';
import { pathIn } from '../../files/paths';

export const PERMISSIONS = 'permissions.yaml';

/** The folder of single blocks, beside `config.yaml` or in a project's `.continue`. */
export const BLOCKS = 'mcpServers';

export function userFolder(machine: Machine): string {
  return pathIn(machine, 'CONTINUE_GLOBAL_DIR') ?? join(machine.home, '.continue');
}
