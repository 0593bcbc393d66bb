import { lstatSync } from 'node:fs';
import { isObject, stringsOf, valueAt, type Json, type KeyPath } from '../../model/json';
import { type Format, formatOf, parseDocument } from '../syntax/document';
import { InputError } from '../base/input-error';
import { jsoncEditor } from '../text-edits/jsonc-editor';
import { newlineAt } from '../text-edits/lines';
import type { ListSplice, TextEditor } from '../text-edits/splice';
import { tomlEditor } from '../text-edits/toml-editor';
import { yamlEditor } from '../text-edits/yaml-editor';
import { creationOf, type OwnedRules } from '../filters/owned-rules';
import type { KeyChange, Target } from '../filters/tool-filter';

const EDITORS: Record<Format, TextEditor> = { json: jsoncEditor, toml: tomlEditor, yaml: yamlEditor };

/** One config file, with the changes of a plan made to its text. */
export class Draft {
  value: Json;
  private text: string;
  private readonly format: Format;
  private readonly editor: TextEditor;

  /** `before` is null for a file that does not exist yet. */
  constructor(
    readonly file: Target,
    readonly before: string | null,
    private readonly claims: OwnedRules,
  ) {
    this.format = formatOf(file.path);
    this.editor = EDITORS[this.format];
    this.text = before ?? '';
    if (this.format === 'toml' && /\r(?!\n)/.test(this.text))
      throw new InputError(
        `${file.path} ends its lines with CR alone, which TOML does not allow. Save it with LF or CRLF, and trim again.`,
      );
    this.value = this.parse(this.text, 'Mend it, and trim again.');
    if (this.value === null) this.update(withRoot(this.text));
    if (!isObject(this.value))
      throw new InputError(`${file.path} is not an object. Mend it, and trim again.`);
  }

  /** The text with all the changes made. Null when a trim created the file, and nothing is left in it. */
  finish(): string | null {
    const creation = creationOf(this.file, []);
    if (!/^[\s{}]*$/.test(this.text)) {
      if (this.before === null) this.claims.add(creation);
      return this.text;
    }
    // Deleting a link would leave the rules in the file that it leads to.
    const isOwnFile =
      this.before === null || (this.claims.has(creation) && !lstatSync(this.file.path).isSymbolicLink());
    this.claims.release(creation);
    return isOwnFile ? null : this.text;
  }

  apply(change: KeyChange): void {
    const { path } = change;
    const present = valueAt(this.value, path);
    switch (change.kind) {
      case 'add': {
        const listed = new Set(stringsOf(present));
        const items = [...new Set(change.items)].filter((item) => !listed.has(item));
        const isList = Array.isArray(present) || (present === null && this.format === 'yaml');
        if (!isList) this.create(path, items);
        else if (items.length > 0) this.update(this.editor.append(this.text, path, items));
        break;
      }
      case 'splice':
        if (!Array.isArray(present) || change.start + change.count > present.length)
          throw new InputError(`${path.join('.')} in ${this.file.path} has changed. Weigh again, then trim.`);
        this.update(this.editor.splice(this.text, path, narrowed(change, present)));
        break;
      case 'set':
        if (isObject(present)) this.update(this.editor.set(this.text, path, change.members));
        else this.create(path, Object.fromEntries(change.members));
        break;
      case 'remove':
        if (!Array.isArray(present)) break;
        this.update(this.editor.remove(this.text, path, new Set(change.items)));
        this.prune(path);
        break;
      case 'unset':
        if (!isObject(present)) break;
        this.update(this.editor.unset(this.text, path, new Set(change.keys)));
        this.prune(path, change.blank);
    }
  }

  private create(path: KeyPath, value: Json): void {
    const present = valueAt(this.value, path) ?? null;
    if (present !== null) {
      const kind = Array.isArray(value) ? 'a list' : 'an object';
      throw new InputError(`${path.join('.')} in ${this.file.path} is not ${kind}. Mend it, and trim again.`);
    }
    const parent = path.slice(0, -1);
    this.claims.add(creationOf(this.file, path));
    this.apply({ kind: 'set', file: this.file, path: parent, members: [[String(path.at(-1)), value]] });
  }

  /** Takes away the lists and objects that a trim created, once there is nothing in them. */
  private prune(path: KeyPath, blank?: Json): void {
    if (path.length === 0) return;
    const value = valueAt(this.value, path) ?? {};
    const isBlank = Object.keys(value).length === 0 || JSON.stringify(value) === JSON.stringify(blank);
    if (!isBlank || !this.claims.has(creationOf(this.file, path)) || this.editor.hasComment(this.text, path))
      return;
    this.claims.release(creationOf(this.file, path));
    this.apply({
      kind: 'unset',
      file: this.file,
      path: path.slice(0, -1),
      keys: [String(path.at(-1))],
      blank,
    });
  }

  private update(text: string): void {
    this.value = this.parse(text, 'The edit would have caused this, so make it by hand.');
    this.text = text;
  }

  private parse(text: string, advice: string): Json {
    const { value, errors } = parseDocument(text, this.format);
    const [error] = errors;
    // A YAML file needs no braces to be an object.
    if (!error) return value ?? (this.format === 'yaml' ? {} : null);
    const line = text.slice(0, error.offset).split('\n').length;
    throw new InputError(
      `${this.file.path} cannot be edited: line ${line}: ${error.message.replace(/\.?$/, '.')} ${advice}`,
    );
  }
}

/** Leaves out the members at either end that stay as they are, so that they keep their quotes and comments. */
function narrowed({ start, count, items }: ListSplice, list: readonly Json[]): ListSplice {
  const most = Math.min(count, items.length);
  let head = 0;
  while (head < most && items[head] === list[start + head]) head++;
  let tail = 0;
  while (head + tail < most && items.at(-1 - tail) === list[start + count - 1 - tail]) tail++;
  return { start: start + head, count: count - head - tail, items: items.slice(head, items.length - tail) };
}

/** A JSON file that is empty, or holds only comments, gets an object to put the filter in. */
function withRoot(text: string): string {
  const newline = newlineAt(text, 0);
  return `${text}${text === '' || text.endsWith(newline) ? '' : newline}{}${newline}`;
}
