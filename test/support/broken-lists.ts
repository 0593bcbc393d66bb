// Lists of tools that some client cannot take, with what five real clients did in `npm run conformance -- faults`.

/** `server`: none of its tools is sent. `tool`: the others are. `request`: it is sent, and the model's API refuses it. */
export type Loss = 'server' | 'tool' | 'request';

export interface BrokenList {
  reply: { tools: object[]; nextCursor?: unknown };
  /** What a finding has to name. */
  keyword: string;
  /** By client. One that is not named sends both tools. */
  losses: Record<string, Loss>;
}

const TEXT = { type: 'string' };
const SOUND = {
  name: 'sound',
  description: 'Counts the stock.',
  inputSchema: { type: 'object', properties: { item: TEXT } },
};
const BRANCHES = ['aisle', 'shelf'].map((name) => ({ properties: { [name]: TEXT }, required: [name] }));
const NOWHERE = { $ref: '#/$defs/Pallet' };

const withTool = (fields: object) => ({ tools: [SOUND, { ...SOUND, name: 'faulty', ...fields }] });
const withInput = (schema: object) => withTool({ inputSchema: { type: 'object', ...schema } });
const withOutput = (pallet: unknown) =>
  withTool({ outputSchema: { type: 'object', properties: { pallet } } });
const list = (reply: BrokenList['reply'], keyword: string, losses: BrokenList['losses']) => ({
  reply,
  keyword,
  losses,
});

const GEMINI = { 'gemini-cli': 'server' } as const;
const OPENCODE = { opencode: 'server' } as const;
const STRICT = { ...GEMINI, ...OPENCODE };
const TYPED = { ...STRICT, codex: 'server', 'claude-code': 'tool' } as const;
const UNION = { codex: 'request', opencode: 'request' } as const;

export const BROKEN_LISTS: Record<string, BrokenList> = {
  inputref: list(withInput({ properties: { pallet: NOWHERE } }), NOWHERE.$ref, { 'gemini-cli': 'request' }),
  outputref: list(withOutput(NOWHERE), NOWHERE.$ref, {}),
  outputfile: list(withOutput({ $ref: 'pallet.json' }), 'pallet.json', {}),
  outputuntyped: list(withTool({ outputSchema: { description: 'Anything.' } }), 'outputSchema.type', GEMINI),
  outputarray: list(withTool({ outputSchema: { type: 'array', items: TEXT } }), 'outputSchema.type', GEMINI),
  outputnull: list(withTool({ outputSchema: null }), 'outputSchema is null', GEMINI),
  outputtext: list(withTool({ outputSchema: 'text' }), 'outputSchema is not', {
    ...GEMINI,
    codex: 'server',
    'claude-code': 'tool',
  }),
  outputtrue: list(withOutput(true), 'outputSchema.properties.pallet', GEMINI),
  outputtype: list(withOutput({ type: 'text' }), '"type"', OPENCODE),
  outputpattern: list(withOutput({ ...TEXT, pattern: '(?P<bay>a)' }), '"pattern"', OPENCODE),
  outputrequired: list(withOutput({ ...TEXT, required: true }), '"required"', OPENCODE),
  outputbound: list(withOutput({ type: 'number', exclusiveMinimum: true }), '"exclusiveMinimum"', OPENCODE),
  outputenum: list(withOutput({ ...TEXT, enum: [] }), '"enum"', OPENCODE),
  outputid: list(withOutput({ ...TEXT, id: 'pallet' }), '"id"', OPENCODE),
  outputunique: list(withOutput({ type: 'array', uniqueItems: 'yes' }), '"uniqueItems"', OPENCODE),
  outputanchor: list(withOutput({ $ref: '#pallet' }), '#pallet', {}),
  outputnullable: list(withOutput({ nullable: true }), '"nullable"', OPENCODE),
  nullcursor: list({ ...withTool({}), nextCursor: null }, 'nextCursor', STRICT),
  falsecursor: list({ ...withTool({}), nextCursor: false }, 'nextCursor', {
    ...TYPED,
    'claude-code': 'server',
    'copilot-cli': 'server',
  }),
  anyof: list(withInput({ anyOf: BRANCHES }), 'inputSchema.anyOf', UNION),
  oneof: list(withInput({ oneOf: BRANCHES }), 'inputSchema.oneOf', UNION),
  allof: list(withInput({ allOf: BRANCHES }), 'inputSchema.allOf', UNION),
  inputuntyped: list(withTool({ inputSchema: {} }), 'inputSchema.type', { ...STRICT, 'claude-code': 'tool' }),
  inputmissing: list(withTool({ inputSchema: undefined }), 'inputSchema', TYPED),
  inputtrue: list(withInput({ properties: { pallet: true } }), 'inputSchema.properties.pallet', STRICT),
  inputlist: list(withInput({ properties: [] }), 'properties', { ...TYPED, codex: 'tool' }),
  nullrequired: list(withInput({ required: null }), 'inputSchema.required', STRICT),
  nulltitle: list(withTool({ title: null }), 'title is null', STRICT),
  nullhint: list(withTool({ annotations: { readOnlyHint: null } }), 'annotations.readOnlyHint', STRICT),
  texthint: list(withTool({ annotations: { readOnlyHint: 'yes' } }), 'annotations.readOnlyHint', TYPED),
  numbertext: list(withTool({ description: 4 }), 'description is not', TYPED),
  nameless: list({ tools: [...withTool({}).tools, { inputSchema: SOUND.inputSchema }] }, 'no name', {
    ...STRICT,
    codex: 'server',
  }),
};

/** The loss that the messages of some `breaks_client` findings tell of. */
export function lossIn(messages: readonly string[]): Loss | undefined {
  const text = messages.join('\n');
  if (text.includes('loads nothing')) return 'server';
  if (text.includes('leaves out')) return 'tool';
  return text.includes('which refuses') ? 'request' : undefined;
}
