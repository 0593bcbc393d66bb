import { flagInEntry } from '../../filters/server-switch';
import type { Client } from '../kit/client';
import { config } from './config';
import { filter } from './filter';
import { model } from './model';
import { request } from './request';

export const opencode: Client = {
  id: 'opencode',
  name: 'OpenCode',
  config,
  request,
  model,
  filter,
  switchOf: flagInEntry('enabled'),
  transcripts: async () => (await import('./transcripts')).transcripts,
};
