import { isScalar, isSeq, parseDocument, type Scalar } from 'yaml';
import { isObject, type Json } from '../../model/json';

/** What only an escape in double quotes can stand for. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\ufeff\ufffe\uffff]/gu;

/** Writes a value within a line. A string is quoted like `model` where it can be, and else no more than it must. */
export function writeValue(value: Json, inFlow: boolean, model?: Scalar.Type): string {
  if (Array.isArray(value)) return `[${value.map((item) => writeValue(item, true)).join(', ')}]`;
  if (isObject(value)) {
    const pairs = Object.entries(value).map(([key, member]) => writeFlowPair(key, member ?? null));
    return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
  }
  if (typeof value !== 'string') return String(value);
  if (model === 'QUOTE_DOUBLE' || value.search(UNPRINTABLE) !== -1)
    return JSON.stringify(value).replace(UNPRINTABLE, escape);
  return model !== 'QUOTE_SINGLE' && canBePlain(value, inFlow) ? value : `'${value.replaceAll("'", "''")}'`;
}

export function writeFlowPair(key: string, value: Json): string {
  return `${writeKey(key)}: ${writeValue(value, true)}`;
}

export function writeKey(key: string): string {
  return writeValue(key, true, /^[\w.-]+$/.test(key) ? 'PLAIN' : 'QUOTE_DOUBLE');
}

/** Whether a text reads as itself without quotes. The parser is asked, since the rules are many. */
export function canBePlain(value: string, inFlow: boolean): boolean {
  if (value.search(UNPRINTABLE) !== -1) return false;
  const { contents, errors } = parseDocument(inFlow ? `[${value}]` : `- ${value}`);
  const item: unknown = isSeq(contents) && errors.length === 0 ? contents.items[0] : null;
  return isScalar(item) && item.type === 'PLAIN' && item.value === value;
}

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
