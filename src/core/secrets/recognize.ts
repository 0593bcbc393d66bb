// Tells keys from ordinary text, by the name that they stand under or by their shape.

const SECRET_WORD =
  /(?:key|token|secret|password|passwd|passphrase|credential|cookie|authorization|signature)s?\d*_|(?:^|_)(?:pass|pw|pwd|pat|auth|creds|bearer|jwt|dsn|sig|session|connection_string)\d*_/;
/** `TOKEN_URL` and `AUTH_MODE` are about a secret, and `MAX_TOKENS` about none. */
const ABOUT_A_SECRET =
  /_(?:url|uri|file|path|dir|mode|type|method|name|var|env|sock|limit|tokens|enabled)_$|^no_/;

/** Whether a variable, header, option or field of this name holds a secret. */
export function isSecretName(name: string): boolean {
  const words = `${name.replace(/([a-z\d])([A-Z])/g, '$1_$2')}_`.toLowerCase().replace(/[^a-z\d]+/g, '_');
  return SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words.replace(/^_/, ''));
}

const ISSUED_KEY =
  /(?<![\w-])(?:(?:sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z]|ntn|secret|tvly|fc|hf|sbp|pplx|ctx7sk|lin_api)[-_](?=[\w-]{0,200}[\dA-Z])[\w-]{12,}|AKIA[A-Z\d]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Keys with a prefix that their issuer is known by, and JSON web tokens. */
export function issuedKeysIn(text: string): string[] {
  return text.match(ISSUED_KEY) ?? [];
}

/** Whether a whole value looks generated, as no word, path, package name or version does. */
export function looksRandom(value: string): boolean {
  if (UUID.test(value)) return true;
  if (isPath(value) || !/^[\w+/=.~-]+$/.test(value)) return false;
  const runs = value.match(/[A-Za-z\d]{16,}/g) ?? [];
  return runs.some((run) => (run.match(/\d[A-Za-z]|[A-Za-z]\d/g) ?? []).length >= 3);
}

/** Whether a text where a variable's name belongs is surely one, and not a key or password pasted in its place. */
export function isVariableName(text: string): boolean {
  const words = text.split('_');
  const isWorded = words.every((word) => /^[A-Z]{0,16}(?:\d{1,4}[A-Z]{0,8})?$/.test(word));
  const isUsual = words.length > 1 || /^[A-Z]+$/.test(text);
  return isWorded && isUsual && !/^\d/.test(text) && issuedKeysIn(text).length === 0;
}

/** Base64 may begin with a slash too. Its `+` and `=` give it away, though a folder may be called `c++`. */
export function isPath(value: string): boolean {
  return /^(?:[~.]{0,2}[\\/]|[A-Za-z]:[\\/])/.test(value) && !/[+=]/.test(value.replace(/c\+\+/gi, ''));
}
