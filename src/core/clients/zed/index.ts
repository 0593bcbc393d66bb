import { flagInEntry } from '../../filters/server-switch';
import type { Client } from '../kit/client';
import { config } from './config';
import { filter } from './filter';

export const zed: Client = { id: 'zed', name: 'Zed', config, filter, switchOf: flagInEntry('enabled') };
