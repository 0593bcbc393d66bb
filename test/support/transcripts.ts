// Writes transcripts in Claude Code's format.
import { randomUUID } from 'node:crypto';

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
export const linesOf = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Each method gives the records of one step, so that a test can copy them as a fork does. */
export function claudeSteps(cwd: string) {
  const record = (type: string, days: number, fields: object) => ({
    type,
    cwd,
    timestamp: daysAgo(days),
    ...fields,
  });
  const reply = (days: number, id: string, block: object) =>
    record('assistant', days, {
      message: {
        id,
        role: 'assistant',
        model: 'claude-opus-5-6',
        content: [block],
        usage: { input_tokens: 9 },
      },
    });
  const call = (days: number, name: string, content: unknown = 'Done.', outcome = 'ok') => {
    const [message, id] = [randomUUID(), `toolu_${randomUUID()}`];
    const timestamp = daysAgo(days);
    const result = { type: 'tool_result', content, is_error: outcome !== 'ok', tool_use_id: id };
    return [
      reply(days, message, { type: 'text', text: 'One moment.' }),
      reply(days, message, { type: 'tool_use', id, name, input: {} }),
      record('user', days, {
        message: { role: 'user', content: [result] },
        toolDenialKind: outcome === 'denied' ? 'user-rejected' : undefined,
      }),
    ].map((own) => ({ ...own, timestamp }));
  };
  return {
    call,
    answer: (days: number) => [reply(days, randomUUID(), { type: 'text', text: 'Here you are.' })],
    offer: (days: number, addedNames: string[]) => [
      record('attachment', days, { attachment: { type: 'deferred_tools_delta', addedNames } }),
    ],
    search: (days: number, names: string[]) =>
      call(
        days,
        'ToolSearch',
        names.map((name) => ({ type: 'tool_reference', tool_name: name })),
      ),
  };
}
