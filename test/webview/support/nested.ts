import type { Scene } from './scene';
import { tool } from './tools';

const TEXT = { type: 'string' };
const ADDRESS = { $ref: '#/$defs/Address' };

/** A tool with a list of objects, a definition that refers to itself, and eight plain parameters. */
export const NESTED: Scene = {
  saved: {
    depot: [
      tool(
        'ship',
        500,
        {
          parcels: {
            type: 'array',
            items: { type: 'object', properties: { grams: { type: 'number' }, to: ADDRESS } },
          },
          ...Object.fromEntries([...'abcdefgh'].map((name) => [name, TEXT])),
        },
        { $defs: { Address: { type: 'object', properties: { city: TEXT, forward: ADDRESS } } } },
      ),
    ],
  },
};
