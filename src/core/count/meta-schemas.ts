import type { JsonObject } from '../../model/json';
import { draft07, draft2020 } from './validators';

export const DRAFT_07 = 'http://json-schema.org/draft-07/schema';
export const DRAFT_2020_12 = 'https://json-schema.org/draft/2020-12/schema';

/** The first way in which a schema breaks a draft's rules, or null. The schema itself is never compiled. */
export function firstViolation(
  schema: JsonObject,
  draft: typeof DRAFT_07 | typeof DRAFT_2020_12,
): string | null {
  const validate = draft === DRAFT_07 ? draft07 : draft2020;
  if (validate(schema)) return null;
  const [error] = validate.errors ?? [];
  return `schema${error?.instancePath ?? ''} ${error?.message ?? ''}`;
}
