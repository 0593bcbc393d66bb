export const RULE_IDS = [
  'breaks_client',
  'duplicate_server',
  'unused_server',
  'unused_tools',
  'server_options',
  'heavy_results',
  'failing_tool',
  'single_tool_dominates',
  'bloated_tool',
  'duplicate_tool_name',
  'unused_defs',
  'repeated_boilerplate',
  'enum_listed_twice',
  'param_desc_restates_name',
  'generator_noise',
  'repeated_param_text',
  'params_explained_twice',
  'large_enum',
  'inlined_subschema',
  'near_duplicate_tools',
  'breaks_other_clients',
  'undocumented_tool',
  'too_many_params',
] as const;

/** Those that need a client's transcripts. */
export const USAGE_RULES: readonly string[] = [
  'unused_server',
  'unused_tools',
  'heavy_results',
  'failing_tool',
];

/** Whether a text is `rule` or `rule:server`. */
export function namesRule(text: string): boolean {
  return RULE_IDS.some((id) => id === text.split(':')[0]);
}

/** Why a text cannot name findings that fail a run. Null when it can. */
export function whyNoGate(text: string): string | null {
  const [rule = ''] = text.split(':');
  if (USAGE_RULES.includes(rule)) return `The rule "${rule}" needs transcripts, which a check does not read.`;
  return namesRule(text) ? null : `There is no rule "${rule}". The rules are ${RULE_IDS.join(', ')}.`;
}

/** Whether a list of `rule` and `rule:server` names a finding. */
export function isNamedIn(
  names: readonly string[],
  { rule, server }: Pick<Finding, 'rule' | 'server'>,
): boolean {
  return names.includes(rule) || names.includes(`${rule}:${server}`);
}

export interface Finding {
  rule: string;
  /** The id of the row that it concerns. There is at most one finding per rule, server and cause. */
  server: string;
  tools: string[];
  /** A few words for a heading. */
  title: string;
  /** What is wrong, then what to do. */
  message: string;
  /** Who can act on it. */
  actor: 'user' | 'author';
  severity: 'warning' | 'information' | 'hint';
  /** Loaded tokens saved, measured by making the edit and counting again. Null when there is no edit. */
  saving: number | null;
  /** Tools that the user can untick to settle it. */
  drop: string[];
  /** True when it is about the number of tools, so that any cut helps. */
  anyCutHelps?: true;
}

/** What breaks a client, then what the user can fix, then what only the author can, each by saving. */
export function inFixOrder(a: Finding, b: Finding): number {
  return stageOf(a) - stageOf(b) || (b.saving ?? -1) - (a.saving ?? -1);
}

function stageOf({ rule, actor }: Finding): number {
  return (rule === 'breaks_client' ? 0 : 2) + (actor === 'user' ? 0 : 1);
}

/** Whether a client fails, or loses tools, until the user acts. */
export function isBreaking({ rule, severity }: Finding): boolean {
  return rule === 'breaks_client' && severity === 'warning';
}
