import type { Method } from '../../model/basis';
import type { Json, JsonObject } from '../../model/json';
import type { ToolDefinition } from '../../model/snapshot';
import { compareText, sortKeys } from './json-keys';
import type { RequestContext, RequestRules } from './request-model';
import type { CountingRules, ServerToCount } from './types';

/** A way of counting that belongs to no client. */
export interface MethodRules extends RequestRules {
  /** For a method that counts all tools as one array: that array. */
  array?: { method: Method; of: (tools: ToolDefinition[]) => Json[] };
}

export const GENERIC: RequestRules = {
  ...toolsAs(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema })),
  sendServer: ({ instructions = '' }) => ({ instructions: [instructions], keptWhenEmpty: true }),
};

const METHOD_RULES: Record<Method, MethodRules> = {
  generic: GENERIC,
  canonical: {
    ...toolsAs(canonicalEntry),
    array: {
      method: 'canonical',
      of: (tools) => tools.toSorted((a, b) => compareText(a.name, b.name)).map(canonicalEntry),
    },
  },
  raw: { ...toolsAs((tool) => tool), array: { method: 'raw', of: (tools) => tools } },
};

function canonicalEntry({ name, description, inputSchema }: ToolDefinition): JsonObject {
  return { description: sortKeys(description), inputSchema: sortKeys(inputSchema), name };
}

function toolsAs(entryOf: (tool: ToolDefinition) => JsonObject): RequestRules {
  return {
    optionsOf: () => null,
    sendTool(tool) {
      const entry = entryOf(tool);
      const schema = 'inputSchema' in entry ? entry.inputSchema : tool.inputSchema;
      return { name: tool.name, description: entry.description, schema, entry };
    },
    sendServer: () => ({ instructions: [], keptWhenEmpty: false }),
    additions: () => [],
    deferral: () => ({ when: 'never' }),
    onEqualNames: null,
  };
}

/** The rules of a method or a client, and what they may look at. */
export function rulesOf(
  { rules, settings, env, window, model }: CountingRules,
  servers: readonly ServerToCount[],
): { rules: MethodRules; context: RequestContext } {
  return {
    rules: typeof rules === 'string' ? METHOD_RULES[rules] : rules,
    context: { servers, settings, env, window, model },
  };
}
