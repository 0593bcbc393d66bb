// The build puts the code that ajv generates here in this file's place, so that no run pays for the compiler.
import { Ajv, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';

const OPTIONS = { validateFormats: false, validateSchema: false, code: { source: true } };

export const COMPILERS = { draft07: new Ajv(OPTIONS), draft2020: new Ajv2020(OPTIONS) };

export const draft07 = COMPILERS.draft07.getSchema(
  'http://json-schema.org/draft-07/schema',
) as ValidateFunction;
export const draft2020 = COMPILERS.draft2020.getSchema(
  'https://json-schema.org/draft/2020-12/schema',
) as ValidateFunction;
