import { isMap, isNode, isScalar, isSeq, parseDocument, type Node } from 'yaml';
import { cutLine, indentAt, lineEnd, newlineAt } from '../../text-edits/lines';
import { append, remove, type Sequence, WITHIN_LINE } from '../../text-edits/sequence';
import { insertion, splice, type Span } from '../../text-edits/splice';

const FRONT_MATTER = /^(---[ \t]*\r?\n)((?:[^]*?\n)??)---[ \t]*(?:\r?\n|$)/;

/** The `tools` of an agent file, or null when it has none. Throws when its header cannot be read. */
export function readAgentTools(text: string): string[] | null {
  return headerOf(text).tools?.items.map(({ name }) => name) ?? null;
}

/** Changes an agent file's `tools`, and no other byte. */
export function editAgentTools(text: string, add: readonly string[], doomed: ReadonlySet<string>): string {
  const { tools, end } = headerOf(text);
  const newline = newlineAt(text, 0);
  if (!tools) return splice(text, [insertion(end, `tools:${blockLines(add, newline, '  ')}${newline}`)]);
  if (tools.style === 'text') {
    const kept = tools.items.map(({ name }) => name).filter((name) => !doomed.has(name));
    return splice(text, [
      { start: tools.start, end: tools.end, text: `[${[...kept, ...add].map(quote).join(', ')}]` },
    ]);
  }
  // Adding comes first, so that the new items still have an old one to be laid out like.
  return removeItems(add.length > 0 ? addItems(text, tools, add) : text, doomed);
}

interface ToolList extends Span {
  /** `text` is one string of names with commas between them. */
  style: 'flow' | 'block' | 'text';
  items: (Span & { name: string })[];
}

function addItems(text: string, tools: ToolList, names: readonly string[]): string {
  const last = tools.items.at(-1);
  if (tools.style === 'flow' || !last)
    return append(text, sequenceOf(tools), () => names.map(quote), WITHIN_LINE);
  const lines = blockLines(names, newlineAt(text, last.start), indentAt(text, last.start));
  return splice(text, [insertion(lineEnd(text, last.end), lines)]);
}

function removeItems(text: string, doomed: ReadonlySet<string>): string {
  const { tools } = headerOf(text);
  const gone = new Set(tools?.items.filter(({ name }) => doomed.has(name)));
  if (!tools || gone.size === 0) return text;
  if (tools.style === 'flow')
    return remove(text, sequenceOf(tools), (index) => doomed.has(tools.items[index]?.name ?? ''));
  const cuts = [...gone].map(({ start, end }) =>
    cutLine(text, { start: text.lastIndexOf('-', start - 1), end }),
  );
  // With no item left the key would have no value, which stands for every tool.
  if (gone.size === tools.items.length)
    cuts[0] = { start: tools.start, end: tools.items[0]?.end ?? tools.end, text: ' []' };
  return splice(text, cuts);
}

function headerOf(text: string): { tools: ToolList | null; end: number } {
  const [, fence, header] = FRONT_MATTER.exec(text) ?? [];
  if (fence === undefined || header === undefined)
    throw new Error('it does not begin with a header between two --- lines');
  const {
    contents,
    errors: [error],
  } = parseDocument(header, { prettyErrors: false });
  if (error) throw new Error(`its header is not valid YAML (${error.message})`);

  const end = fence.length + header.length;
  const node: unknown = isMap(contents) ? contents.get('tools', true) : undefined;
  if (!isNode(node)) return { tools: null, end };
  const spanOf = ({ range }: Node): Span => ({
    start: fence.length + (range?.[0] ?? 0),
    end: fence.length + (range?.[1] ?? 0),
  });
  if (isScalar(node) && typeof node.value === 'string') {
    const items = node.value.split(',').map((name) => ({ ...spanOf(node), name: name.trim() }));
    return { tools: { ...spanOf(node), style: 'text', items }, end };
  }
  if (!isSeq(node) || !node.items.every(isScalar)) throw new Error('its tools are not a list of names');
  const items = node.items.map((item) => ({ ...spanOf(item), name: String(item.value) }));
  return { tools: { ...spanOf(node), style: node.flow ? 'flow' : 'block', items }, end };
}

function blockLines(names: readonly string[], newline: string, indent: string): string {
  return names.map((name) => `${newline}${indent}- ${quote(name)}`).join('');
}

/** Single quotes are what VS Code writes, but they have no escapes. */
function quote(name: string): string {
  return /^[ -&(-~]*$/.test(name) ? `'${name}'` : JSON.stringify(name);
}

function sequenceOf({ start, end, items }: ToolList): Sequence {
  return { start, end, members: items, comments: 'hash' };
}
