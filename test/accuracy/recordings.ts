// Reads requests that were recorded together with a provider's own count of their tokens.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/v4';
import { familyOf, plainModelId, versionOf } from '../../src/core/models/model-names';

const anyObject = z.record(z.string(), z.any());
const line = z.object({
  id: z.string(),
  model: z.string(),
  api: z.string(),
  source: z.object({ repo: z.string() }),
  tools: z.array(anyObject),
  request: z.object({
    system: z.array(z.string()),
    messages: z.array(z.object({ role: z.string(), text: z.array(z.string()) })),
    options: anyObject,
  }),
  reportedTokens: z.number(),
});
type Line = z.infer<typeof line>;

export type Recording = ReturnType<typeof recordingOf>;

export function readRecordings(folder: string) {
  const files = readdirSync(folder).filter((name) => name.endsWith('.jsonl'));
  return files.flatMap((name) =>
    readFileSync(join(folder, name), 'utf8')
      .replace(/^\uFEFF/, '')
      .split('\n')
      .flatMap((text, index) => {
        try {
          return text.trim() === '' ? [] : recordingOf(line.parse(JSON.parse(text)));
        } catch (error) {
          const cause = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
          throw new Error(`Line ${index + 1} of ${name} is no recording. ${cause}`, { cause: error });
        }
      }),
  );
}

function recordingOf(row: Line) {
  const id = plainModelId(row.model);
  const tools = row.tools.map((tool) => tool.function ?? tool);
  return {
    model: id,
    family: familyOf(id),
    api: row.api,
    repository: row.source.repo,
    json: JSON.stringify(row.tools),
    tools: tools.map((tool) => ({
      entry: { name: tool.name },
      description: tool.description,
      schema:
        tool.input_schema ?? tool.parameters ?? tool.parametersJsonSchema ?? tool.parameters_json_schema,
    })),
    // No client that is modelled sends these, so they are not rendered.
    hasResultSchemas: tools.some(
      (tool) => tool.response ?? tool.responseJsonSchema ?? tool.response_json_schema,
    ),
    otherTexts: [...row.request.system, ...row.request.messages.flatMap(({ text }) => text)],
    /** The tools and the other texts together. */
    tokens: row.reportedTokens - fixedTokens(id, row),
  };
}

/** What a provider adds to any request of this kind, as the recordings with one tiny tool or none show it. */
function fixedTokens(id: string, { api, tools, request: { system, messages, options } }: Line) {
  if (id.startsWith('gemini')) return 1;
  if (id.startsWith('claude')) {
    const thinking = options.thinking?.type === 'enabled' ? 29 : 0;
    const isForced = ['any', 'tool'].includes(options.tool_choice?.type);
    if (tools.length === 0) return 7 + thinking;
    if (versionOf(id) >= 5) return 293;
    if (versionOf(id) >= 4.7) return isForced ? 811 : 688;
    return thinking + (versionOf(id) < 4.5 ? 320 : isForced ? 595 : 503);
  }
  const framing = 4 * (system.length + messages.length);
  if (id.startsWith('gpt-5')) return framing + (api === 'chat' ? 100 : 18);
  // The tools go into the system message, which has to be added if there is none.
  const hasSystem = system.length > 0 || messages.some(({ role }) => role !== 'user');
  return framing + (api === 'chat' ? (hasSystem ? 15 : 19) : 13);
}
