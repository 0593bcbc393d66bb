import { listFilter } from '../../filters/list-filter';
import type { ToolFilter } from '../../filters/tool-filter';
import { flagInEntry } from '../../filters/server-switch';
import type { Client } from '../kit/client';
import { config } from './config';
import { model } from './model';
import { request } from './request';

const filter: ToolFilter = {
  ...listFilter({ denyKey: 'disabled_tools', allowKey: 'enabled_tools' }),
  format: 'toml',
};

export const codex: Client = {
  id: 'codex',
  name: 'Codex CLI',
  config,
  request,
  model,
  filter,
  switchOf: flagInEntry('enabled'),
  transcripts: async () => (await import('./transcripts')).transcripts,
};
