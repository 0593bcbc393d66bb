/** Something that the user named cannot be used. The message is for them, and needs no stack. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
