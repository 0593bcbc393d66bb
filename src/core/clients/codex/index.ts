import { listFilter } from '../../filters/list-filter';
import type { FileFilter } from '../../filters/tool-filter';
import type { Client } from '../kit/client';
import { config } from './config';
import { request } from './request';

const filter: FileFilter = {
  ...listFilter({ denyKey: 'disabled_tools', allowKey: 'enabled_tools' }),
  format: 'toml',
};

export const codex: Client = { id: 'codex', name: 'Codex CLI', config, request, filter };
