import type { Client } from '../kit/client';
import { config } from './config';
import { filter } from './filter';
import { model } from './model';
import { request } from './request';
import { switchOf } from './server-switch';

export const geminiCli: Client = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  config,
  request,
  model,
  filter,
  switchOf,
  transcripts: async () => (await import('./transcripts')).transcripts,
};
