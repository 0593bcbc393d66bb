// The faults that several clients have, in the same words.
import { formatCount } from '../../model/format';
import { isObject, type Json } from '../../model/json';
import type { ToolDefinition } from '../../model/snapshot';
import type { Fault } from './request-model';

export const REJECTS_LIST: Fault = {
  kind: 'dropped',
  effect: 'loads nothing from a server that lists a malformed tool',
};

export function nameCutAt(longest: number): Fault {
  return {
    kind: 'name_too_long',
    effect: `shortens tool names that pass ${formatCount(longest)} characters`,
  };
}

/** True for a tool over which the official TypeScript SDK rejects the server's whole list. */
export function failsSdk({ description, inputSchema }: ToolDefinition): boolean {
  if (!isObject(inputSchema) || inputSchema.type !== 'object') return true;
  const { properties = {}, required = [] } = inputSchema;
  const isText = (value: Json): boolean => typeof value === 'string';
  return !(
    (description === undefined || isText(description)) &&
    isObject(properties) &&
    Object.values(properties).every((property) => typeof property === 'object' && property !== null) &&
    Array.isArray(required) &&
    required.every(isText)
  );
}

/** The faults whose conditions hold. */
export function faultsWhere(...candidates: [holds: boolean, fault: Fault][]): Fault[] {
  return candidates.filter(([holds]) => holds).map(([, fault]) => fault);
}
