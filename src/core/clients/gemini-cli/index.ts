import type { Client } from '../kit/client';
import { config } from './config';
import { filter } from './filter';
import { model } from './model';
import { request } from './request';

export const geminiCli: Client = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  config,
  request,
  model,
  filter,
  transcripts: async () => (await import('./transcripts')).transcripts,
};
