import type { RULE_IDS } from './finding';

const NAMES: Record<(typeof RULE_IDS)[number], string> = {
  breaks_client: 'What breaks a client',
  duplicate_server: 'Duplicate servers',
  unused_server: 'Unused servers',
  unused_tools: 'Unused tools',
  server_options: 'Options that list fewer tools',
  heavy_results: 'Heavy results',
  failing_tool: 'Failing tools',
  single_tool_dominates: 'Dominating tools',
  bloated_tool: 'Bloated tools',
  duplicate_tool_name: 'Shared tool names',
  unused_defs: 'Unused definitions',
  repeated_boilerplate: 'Repeated text',
  enum_listed_twice: 'Values listed twice',
  param_desc_restates_name: 'Descriptions that restate a name',
  generator_noise: 'Generator noise',
  repeated_param_text: 'Repeated parameter text',
  params_explained_twice: 'Parameters explained twice',
  large_enum: 'Very large enums',
  inlined_subschema: 'Schemas written out more than once',
  near_duplicate_tools: 'Near-duplicate tools',
  breaks_other_clients: 'What breaks other clients',
  undocumented_tool: 'Undocumented tools',
  too_many_params: 'Tools with many parameters',
};

/** What a rule is called for a user, who need not know its id. */
export function ruleName(rule: string): string {
  return new Map<string, string>(Object.entries(NAMES)).get(rule) ?? rule;
}
