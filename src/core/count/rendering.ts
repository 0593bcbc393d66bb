import { type Json, valueAt } from '../../model/json';
import type { SentTool } from './request-model';
import { DEFINITION_TABLES } from './subschemas';

/** Writes a tool as the text that is counted. A provider does not count the JSON that it is sent, but a text of its own. */
export type Rendering = (tool: Pick<SentTool, 'entry' | 'description' | 'schema' | 'text'>) => ToolText;

export interface ToolText {
  whole: string;
  description: string;
  schema: string;
  /** The part of the schema that one parameter takes. */
  parameter(name: string): string;
  /** The schema's shared definitions, where they are not written into the parameters. */
  definitions(): string[];
  /** True when references multiply beyond what is written out. */
  isCut: boolean;
}

/** The request's own JSON. Quotes and escapes count, so that a change in a part is the change in the whole. */
export const asSent: Rendering = ({ entry, description, schema, text }) => ({
  whole: text ?? JSON.stringify(entry),
  ...jsonParts(description, schema, JSON.stringify),
});

/** The parts of a tool that is written as JSON. */
export function jsonParts(
  description: Json | undefined,
  schema: Json | undefined,
  write: (value: Json) => string,
): Omit<ToolText, 'whole'> {
  const textOf = (value: Json | undefined): string => (value === undefined ? '' : write(value));
  return {
    description: textOf(description),
    schema: textOf(schema),
    parameter: (name) => write({ [name]: valueAt(schema, ['properties', name]) }).slice(1, -1),
    definitions: () => DEFINITION_TABLES.map((key) => textOf(valueAt(schema, [key]))),
    isCut: false,
  };
}

/** A text that a server may have given as anything. */
export function stringOf(value: Json | undefined): string {
  return typeof value === 'string' ? value : '';
}
