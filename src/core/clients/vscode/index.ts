import { listedWindow } from '../../models/models';
import type { Client } from '../kit/client';
import { agent } from './agent';
import { config } from './config';
import { builtOnVscode } from './live-tools';
import { request } from './request';

export const vscode: Client = {
  id: 'vscode',
  name: 'VS Code',
  config,
  request,
  model: {
    chosen: ({ switches }) => switches?.model ?? null,
    window: (own) => listedWindow(own, 'github-copilot'),
  },
  mostTools: { unfolded: 88, inRequest: 128 },
  agent,
  transcripts: async () => (await import('./transcripts')).transcripts,
  editor: builtOnVscode(/visual studio code|vscodium|code[ -]+(oss|server)|vscode/i),
};
