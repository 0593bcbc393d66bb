import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Json } from '../../model/json';
import { SyntaxRefusal, type Span, type Tree, type TreeNode } from './tree';

/** A file with more errors than this is not a config that someone is in the middle of editing. */
const MOST_ERRORS = 50;

const CAUSES: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: 'There is text here that is not in straight double quotes',
  InvalidNumberFormat: 'A number is malformed',
  PropertyNameExpected: 'A key in double quotes is expected',
  ValueExpected: 'A value is expected',
  ColonExpected: 'A colon is expected',
  CommaExpected: 'A comma is expected',
  CloseBraceExpected: 'A closing brace is missing',
  CloseBracketExpected: 'A closing bracket is missing',
  EndOfFileExpected: 'There is more text after the outermost value',
  InvalidCommentToken: 'A comment is malformed',
  UnexpectedEndOfComment: 'A comment is never closed',
  UnexpectedEndOfString: 'A closing quote is missing',
  UnexpectedEndOfNumber: 'A number is cut short',
  InvalidUnicode: 'A \\u escape needs four hex digits; in a Windows path, write each backslash twice',
  InvalidEscapeCharacter: 'A backslash starts no known escape; in a Windows path, write each one twice',
  InvalidCharacter: 'A string holds a tab or another control character',
  '<unknown ParseErrorCode>': 'The syntax is not valid',
};

/** Carries on after an error, so that ranges still work in a text that is being typed. */
export function parseJson(text: string, tree: Tree): void {
  let parent: TreeNode | null = null;
  let key: { name: string; span: Span } | null = null;
  let comma: number | null = null;

  const add = (data: Json, start: number, length: number): TreeNode => {
    const value = { start, end: start + length };
    const node = tree.add(parent, key?.name ?? '', data, { key: key?.span ?? null, value });
    key = null;
    comma = null;
    return node;
  };
  const close = (start: number, length: number): void => {
    if (comma !== null) tree.extensions.trailingCommas ??= comma;
    if (parent) parent.value.end = start + length;
    parent = parent?.parent ?? null;
    key = null;
    comma = null;
  };

  visit(
    text,
    {
      onObjectBegin: (start, length) => void (parent = add({}, start, length)),
      onArrayBegin: (start, length) => void (parent = add([], start, length)),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty: (name, start, length) => void (key = { name, span: { start, end: start + length } }),
      onLiteralValue: (data: Json, start, length) => void add(data, start, length),
      onSeparator: (sign, start) => void (comma = sign === ',' ? start : null),
      onComment: (start) => void (tree.extensions.comments ??= start),
      onError(code, offset) {
        const message = CAUSES[printParseErrorCode(code)];
        if (tree.errors.length === MOST_ERRORS) throw new SyntaxRefusal(offset, message);
        tree.errors.push({ offset, message });
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
}
