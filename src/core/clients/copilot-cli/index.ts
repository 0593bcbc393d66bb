import type { Client } from '../kit/client';
import { config } from './config';
import { filter } from './filter';
import { model } from './model';
import { request } from './request';

export const copilotCli: Client = {
  id: 'copilot-cli',
  name: 'Copilot CLI',
  config,
  request,
  model,
  filter,
  transcripts: async () => (await import('./transcripts')).transcripts,
};
