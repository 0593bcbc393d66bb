import type { ClientId, Model } from '../../../model/basis';
import { type Json, type JsonObject, stringsOf } from '../../../model/json';
import type { Selection } from '../../../model/selection';
import type { NamedModel } from '../../../model/settings';
import type { Snapshot } from '../../../model/snapshot';
import { digest } from '../../base/digest';
import type { ConfigReader } from '../../config/config-reader';
import type { ClientConfig, ConfigContext, EditorContext, Entry } from '../../config/entry';
import type { Fault, RequestContext, RequestModel } from '../../count/request-model';
import type { ServerSwitch } from '../../filters/server-switch';
import type { ToolFilter } from '../../filters/tool-filter';
import type { PlannedEdits, TrimBase } from '../../filters/trim-base';
import type { Transcripts } from '../../usage/transcripts';

/** Everything that is known about one MCP client. */
export interface Client {
  id: ClientId;
  name: string;
  /** Its files and their dialect. */
  config: ConfigReader;
  /** What it sends to the model. Without this, the generic method stands in. */
  request?: RequestModel;
  /** Which model it runs, and with what window. Without this, the user has to name the model. */
  model?: ModelRules;
  /** Matches the name that it gives a server, where that does not begin with its id. */
  announces?: RegExp;
  /** What it does with too many tools that it does not defer, lowest limit first. `effect` is a sentence. */
  toolLimits?: { most: number; effect: string; severity: 'warning' | 'information' }[];
  /** What it does about a tool's name, where no `request` says so. */
  checkName?: (name: string) => Fault | null;
  /** How its tools are switched off in its config files. Without this or `agent`, the user is given a list. */
  filter?: ToolFilter;
  /** Where it keeps the switch for one whole server. Null for a server that has none in a file. */
  switchOf?(entry: Entry, setup: ClientConfig, context: ConfigContext): ServerSwitch | null;
  /** For a client that keeps the tools that are on in a custom agent instead. */
  agent?: AgentFile;
  /** Where it records its conversations, and how. It is loaded on demand. Without this, its use is unknown. */
  transcripts?(): Promise<Transcripts>;
  /** For a client that is an editor, and can run the extension. */
  editor?: Editor;
}

export interface ModelRules {
  /** What its settings name. Null when they name none. */
  chosen(context: ModelContext): NamedModel | null;
  /** What it runs when they name none, if that is known. */
  usual?: string;
  /** The model that one of its own short names stands for. */
  expand?(name: string, context: ModelContext): string | undefined;
  /** A sentence on what is unknown about how it shows tools to this model. */
  caveat?(model: Model): string | null;
  /** Without this, the model has the window of its maker's API. `written` is its name as it was given. */
  window?(model: Model, context: ModelContext, written: string): number;
}

export type ModelContext = Pick<RequestContext, 'settings' | 'env'> & Pick<ClientConfig, 'switches'>;

/** The first of some settings that holds a model's name. */
export function firstNamed(...values: (Json | undefined)[]): NamedModel | null {
  const id = stringsOf(values.map((value) => value ?? null)).find((value) => value.trim() !== '');
  return id === undefined ? null : { id };
}

export interface AgentFile {
  /** Null when there is no place for it. */
  pathIn(context: ConfigContext): string | null;
  /** Null when there is no agent that can be read. Planning a trim then says what is wrong with it. */
  read(file: string, context: ConfigContext): CustomAgent | null;
  plan(base: TrimBase, selection: Selection): PlannedEdits;
  /** Deletes an agent that holds only what trims wrote, and else gives it every tool. */
  undo(base: TrimBase): PlannedEdits;
}

export interface CustomAgent {
  name: string;
  file: string;
  allows(serverName: string, toolName: string): boolean;
}

export interface Editor {
  /** Matches its product name or its URI scheme. */
  product: RegExp;
  /** Sorts the MCP tools of its own list into servers, and pairs each with the entry that it is, if any. */
  serversIn<Known extends KnownServer>(
    tools: readonly EditorTool[],
    known: readonly Known[],
  ): ListedServer<Known>[];
  /** What its own CodeLenses say of its servers. */
  statesIn(lenses: readonly EditorLens[], tools: readonly EditorTool[]): EditorContext['servers'];
}

export interface EditorLens {
  file: string;
  line: number;
  title: string;
  /** Empty for a lens that is only text. */
  command: string;
  argument: string | null;
}

/** One tool of `vscode.lm.tools`. */
export interface EditorTool {
  name: string;
  description: string;
  inputSchema: Json;
  tags: string[];
  /** `<config name>/<tool>`, where the editor has it. */
  reference: string | null;
}

export interface KnownServer {
  /** Its key in the config. */
  name: string;
  probed: Snapshot | undefined;
}

export interface ListedServer<Known> {
  name: string;
  snapshot: Snapshot;
  known: Known | undefined;
}

export function isMcpTool({ tags }: EditorTool): boolean {
  return tags.includes('mcp');
}

/** What a client declares to a server, which can change the server's list of tools. */
export function capabilitiesOf(client: Client | null): JsonObject {
  return client?.request?.capabilities ?? {};
}

/** Results and history are kept under this name, apart for each set of capabilities. */
export function capabilitiesKeyOf(client: Client | null): string {
  return digest(capabilitiesOf(client)).slice(0, 8);
}
