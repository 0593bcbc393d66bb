import type { ValidateFunction } from 'ajv';
import type { JsonObject } from '../../model/json';
import loadAjv from './load-ajv.cjs';

export const DRAFT_07 = 'http://json-schema.org/draft-07/schema';
export const DRAFT_2020_12 = 'https://json-schema.org/draft/2020-12/schema';

const compiled = new Map<string, ValidateFunction | undefined>();

/** The first way in which a schema breaks a draft's rules, or null. The schema itself is never compiled. */
export function firstViolation(
  schema: JsonObject,
  draft: typeof DRAFT_07 | typeof DRAFT_2020_12,
): string | null {
  if (!compiled.has(draft)) {
    const { Ajv, Ajv2020 } = loadAjv();
    const ajv = new (draft === DRAFT_07 ? Ajv : Ajv2020)({
      validateFormats: false,
      validateSchema: false,
      code: { optimize: false },
    });
    compiled.set(draft, ajv.getSchema(draft));
  }
  const validate = compiled.get(draft);
  if (!validate || validate(schema)) return null;
  const [error] = validate.errors ?? [];
  return `schema${error?.instancePath ?? ''} ${error?.message ?? ''}`;
}
