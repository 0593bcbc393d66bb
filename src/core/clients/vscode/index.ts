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
  toolLimits: [
    {
      most: 88,
      effect: 'Above 88, VS Code can fold tools into groups for a model without tool search.',
      severity: 'information',
    },
    {
      most: 128,
      effect:
        'A model without tool search takes 128, so VS Code folds tools into groups or refuses the request.',
      severity: 'warning',
    },
  ],
  agent,
  transcripts: async () => (await import('./transcripts')).transcripts,
  editor: builtOnVscode(/visual studio code|vscodium|code[ -]+(oss|server)|vscode/i),
};
