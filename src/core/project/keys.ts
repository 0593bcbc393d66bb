// The keys of mcp-tare.json. The same table checks the file, and makes the JSON schema that an editor completes it by.
import * as z from 'zod/v4';
import { parseAmount, parseTokens } from '../../model/amount';
import { FIGURES } from '../../model/basis';
import { namesRule, RULE_IDS, USAGE_RULES, whyNoGate } from '../../model/finding';
import { type ProjectKeys, USUAL_SNAPSHOTS } from '../../model/project-file';
import { CLIENTS } from '../clients/registry';

interface Key<Value> {
  shape: z.ZodType<Value>;
  /** Completes "It must be …". */
  expected: string;
  description: string;
  examples?: unknown[];
}

const text = z.string().trim().min(1);
const parsedBy = <Value>(parse: (text: string) => Value | null): z.ZodType<Value> =>
  z.union([z.string(), z.number()]).transform((value, context) => {
    const parsed = parse(String(value));
    if (parsed === null) context.addIssue('It cannot be read.');
    return parsed ?? z.NEVER;
  });
const rules = (ids: readonly string[], isValid: (text: string) => boolean): z.ZodType<string[]> =>
  z.array(text.refine(isValid).meta({ examples: [...ids] }));

const CLIENT_IDS = CLIENTS.map(({ id }) => id);
const GATE_RULES = RULE_IDS.filter((rule) => !USAGE_RULES.includes(rule));

export const KEYS: { [Name in keyof ProjectKeys]-?: Key<NonNullable<ProjectKeys[Name]>> } = {
  client: {
    shape: z.enum(CLIENT_IDS),
    expected: `one of ${CLIENT_IDS.join(', ')}`,
    description: 'The client whose request is counted.',
  },
  model: {
    shape: text.toLowerCase(),
    expected: '"auto", or the id of a model, such as "claude-opus-5-6"',
    description: 'The model whose tokens are counted. With "auto", it is the one that the client runs.',
    examples: ['auto'],
  },
  figure: {
    shape: z.enum([...FIGURES, 'auto']),
    expected: '"loaded", "up-front" or "auto"',
    description:
      'The figure that is held to the budget: with all tools loaded, or as sent with the first request.',
  },
  contextWindow: {
    shape: parsedBy((written) => (parseTokens(written) === 0 ? null : parseTokens(written))),
    expected: 'a number of tokens, such as 200000 or "200k"',
    description: 'The size of the context window, where it is not that of the model.',
    examples: ['200k'],
  },
  config: {
    shape: z.array(text).min(1),
    expected: 'a list of the project’s config files, such as [".mcp.json"]',
    description:
      'The config files that "mcp-tare check" reads. Without this, it looks for them in the project.',
  },
  budget: {
    shape: parsedBy(parseAmount),
    expected: 'tokens such as "15k", or a share of the window such as "10%"',
    description: 'The most that the servers may take, in tokens or as a share of the context window.',
    examples: ['15k', '10%'],
  },
  maxGrowth: {
    shape: parsedBy(parseAmount),
    expected: 'tokens such as 500, or a share of the earlier total such as "5%"',
    description: 'The most by which the total may outgrow the committed snapshots.',
    examples: ['5%', 500],
  },
  snapshots: {
    shape: text,
    expected: `the name of a folder, such as "${USUAL_SNAPSHOTS}"`,
    description: 'The folder that holds a committed snapshot of each server’s tools.',
    examples: [USUAL_SNAPSHOTS],
  },
  fromSnapshot: {
    shape: z.array(text),
    expected: 'a list of the names of servers',
    description:
      'Servers that need a key or a sign-in. They are counted from their snapshots, and not started.',
  },
  failOn: {
    shape: rules(GATE_RULES, (rule) => whyNoGate(rule) === null),
    expected: `a list of "rule" or "rule:server". The rules are ${GATE_RULES.join(', ')}`,
    description: 'Findings that fail the check, each as "rule" or "rule:server".',
  },
  disabledRules: {
    shape: rules(RULE_IDS, namesRule),
    expected: `a list of "rule" or "rule:server". The rules are ${RULE_IDS.join(', ')}`,
    description: 'Findings that are hidden for everyone, each as "rule" or "rule:server".',
  },
  keep: {
    shape: z.array(text),
    expected: 'a list of tools, such as ["github/*issue*"]',
    description: 'Tools that a trim never proposes to cut, as "server/tool" with the wildcards * and ?.',
  },
};

export function jsonSchema(): object {
  const properties = Object.entries(KEYS).map(
    ([name, { shape, description, examples }]): [string, z.ZodType] => [
      name,
      shape.meta({ description, examples }).optional(),
    ],
  );
  const file = z.strictObject({ $schema: z.string().optional(), ...Object.fromEntries(properties) });
  const schema = z.toJSONSchema(file, { io: 'input', target: 'draft-7' });
  return { ...schema, title: 'MCP Tare project file', allowComments: true, allowTrailingCommas: true };
}
