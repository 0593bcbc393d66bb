import { getEncoding } from 'js-tiktoken';

export interface Tool {
  name: string;
  /** What it costs in VS Code. Its description is padded to that. */
  tokens?: number;
  description?: string;
  inputSchema?: unknown;
}

const encoding = getEncoding('o200k_base');

/** Text that adds exactly this many tokens. */
export const padding = (tokens: number) => ' word'.repeat(tokens);

export const tool = (name: string, tokens: number, properties = {}, rest = {}): Tool => ({
  name,
  tokens,
  inputSchema: { type: 'object', properties, ...rest },
});

/** The tool as its server lists it. It is sized by plain js-tiktoken, so that no figure is the product's own. */
export function definitionOf(server: string, { tokens, ...definition }: Tool) {
  if (tokens === undefined) return definition;
  const { name, inputSchema } = definition;
  const description = `What ${name} does.${padding(1)}`;
  const sent = JSON.stringify({ name: `mcp_${server}_${name}`, description, input_schema: inputSchema });
  return { name, description: description + padding(tokens - encoding.encode(sent).length), inputSchema };
}
