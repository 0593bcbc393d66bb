import { isObject, type Json, type JsonObject, type KeyPath, valueAt } from '../../model/json';

/** The parts of an entry that can hold an option, as written, in one shape for every client. It is edited in place. */
export interface Start {
  /** Null where the command is the first of `args`, or there is none. */
  command: string | null;
  args: string[];
  env: JsonObject;
  url: string | null;
  headers: JsonObject;
  /** Headers whose value comes from a variable. */
  variableHeaders: string[];
  /** Where each part is, within the entry. */
  paths: Record<'args' | 'env' | 'url' | 'headers', KeyPath>;
}

const URL_KEYS = ['httpUrl', 'serverUrl', 'url'];
/** Where clients keep an entry's headers, by the syntax of their files. */
const HEADER_PATHS = { json: ['headers'], toml: ['http_headers'], yaml: ['requestOptions', 'headers'] };

/** `format` is that of the entry's file. It only decides where a first header would go. */
export function startOf(fields: JsonObject, format: keyof typeof HEADER_PATHS = 'json'): Start {
  const nest = ['transport', 'command'].filter((key) => isObject(fields[key])).slice(0, 1);
  const at = (...path: string[]): Json | undefined => valueAt(fields, [...nest, ...path]);
  const isList = Array.isArray(at('command'));
  const command = at(nest[0] === 'command' ? 'path' : 'command');
  const headers =
    Object.values(HEADER_PATHS).findLast((path) => isObject(at(...path))) ?? HEADER_PATHS[format];
  const paths = {
    args: [...nest, isList ? 'command' : 'args'],
    env: [...nest, isList ? 'environment' : 'env'],
    url: [...nest, URL_KEYS.find((key) => typeof at(key) === 'string') ?? 'url'],
    headers: [...nest, ...headers],
  };
  const [args, url] = [valueAt(fields, paths.args), valueAt(fields, paths.url)];
  return {
    command: typeof command === 'string' ? command : null,
    args: Array.isArray(args) ? args.map(textOf) : [],
    env: copyOf(valueAt(fields, paths.env)),
    url: typeof url === 'string' && !command ? url : null,
    headers: copyOf(valueAt(fields, paths.headers)),
    variableHeaders: Object.keys(copyOf(at('env_http_headers'))),
    paths,
  };
}

/** A number or a boolean reaches the server as text. */
export function textOf(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function copyOf(value: Json | undefined): JsonObject {
  return isObject(value) ? { ...value } : {};
}
