/** A name as most clients put it into a tool's id. */
export function idPart(name: string): string {
  return name.replace(/[^\w-]/g, '_');
}

export const MASKED_NAME_NOTE =
  'A tool whose name holds a key is never named in a file, as that would write the key there.';
