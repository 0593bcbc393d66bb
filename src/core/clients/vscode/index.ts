import type { Client } from '../kit/client';
import { config } from './config';
import { filter } from './filter';
import { request } from './request';

export const vscode: Client = { id: 'vscode', name: 'VS Code', config, request, filter };
