import type { ClientId } from '../../model/basis';
import type { Json, JsonObject, KeyPath } from '../../model/json';
import type { ConfigProblem, InputRequest, Place, Problem, Scope } from '../../model/report';
import type { NamedModel } from '../../model/settings';
import type { Snapshot } from '../../model/snapshot';
import { loadsOnDemand } from '../../model/wording';
import type { Launch, SuppliedValue } from '../base/launch';
import type { Machine } from '../base/machine';
import type { OAuthFields } from '../base/oauth-client';
import type { ProxySettings } from '../base/network';
import type { StartUpLimit } from './start-up-limit';

/** Where to look, and what is known there. Plain data, as it crosses to the worker. */
export interface ConfigContext {
  machine: Machine;
  /** The open folders. Clients that know only one take the first. */
  folders: { name: string; path: string }[];
  /** Answers by `InputRequest.key`, or by input id for every file. `${command:x}` has the id `command:x`. */
  inputs: Record<string, string>;
  /** What only a running VS Code knows. Without it, its usual folders are searched. */
  editor: EditorContext | null;
  /** All that an agent server knows of the editor that started it. */
  handedProxySettings?: ProxySettings | undefined;
  /** Reads only the files that a team shares: those in the project, without the user's local ones. */
  sharedOnly?: boolean;
  /** Texts that are read in place of these files, to see what an edit would do. Null is a file that would go. */
  plannedTexts?: ReadonlyMap<string, string | null>;
}

export interface EditorContext {
  /** The client that this editor is, or null for a fork that is none of them. */
  client: ClientId | null;
  /** Such as `1.114.0`. */
  version: string;
  /** The `User` folder, which holds `mcp.json`, `profiles` and `globalStorage`. */
  userFolder: string;
  /** The active profile's folder when it is known, and is not the default profile. */
  profileFolder: string | null;
  workspaceFile: string | null;
  /** Where the editor stores its own state for the active profile, and for this workspace. */
  stateFolders: { profile: string; workspace: string | null };
  /** What the editor's own CodeLenses tell of its servers. */
  servers: { file: string; name: string; state: 'running' | 'disabled' }[];
  /** Values for the names in `Discovery.editorVariables`, such as `config:a.b` or `file`. Null when there is none. */
  variables: Record<string, string | null>;
  /** The effective `chat` settings that concern servers, nested as the editor gives them: `{ chat: { mcp: … } }`. */
  settings: JsonObject;
  proxySettings?: ProxySettings;
}

/** A file that was read and parsed. */
export interface ConfigFile {
  path: string;
  scope: Scope;
  value: Json;
}

/** One definition of a server in one file. */
export interface Layer {
  file: ConfigFile;
  keyPath: KeyPath;
}

/** One server as one client sees it. It holds secrets, so it never leaves the core. */
export interface Entry {
  client: ClientId;
  /** The key that the client knows it by. */
  name: string;
  scope: Scope;
  /** The definition that says how it starts. */
  place: Place;
  /** Every definition that contributes, lowest priority first. Several only where a client merges fields. */
  layers: Layer[];
  /** The merged fields as written, for switches that others read, such as filters and deferral. */
  fields: JsonObject;
  state: EntryState;
  /** Null when the entry cannot be started. An unanswered input stays in it as text. */
  launch: Launch | null;
  /** Null where its client is not known to have one. No approval depends on it. */
  startUpLimit: StartUpLimit | null;
  /** True when its file could be any client's, so that `client` is only a guess. */
  fitsAnyClient?: boolean;
  /** How to sign in. Null unless it has a URL. */
  oauth: OAuthFields | null;
  /** Values that were substituted from variables, inputs and files. */
  secrets: SuppliedValue[];
  /** The inputs whose answers went into the launch. */
  answered: InputRequest[];
  /** It uses a variable that is not set. */
  lacksVariable: boolean;
  usesEnvFile: boolean;
  /** What else an approval must mention: an env file, a sandbox that weighing does not apply. */
  cautions: string[];
  /**
   * A hash of what an approval covers: the file's path, the name, the launch with inputs left unanswered,
   * the env file's path and variables, and any helper. Filters, layout and the reading client are not in it.
   */
  fingerprint: string;
  /** The same hash over the env file's whole text, under which format 1 of the store may hold its records. */
  textFingerprint: string;
  trust: Trust;
}

/** What decides whether an entry may start, and where. */
export interface Trust {
  /** The repository or folder that it would start for. Null when none is open. */
  project: string | null;
  /** Only the user's own or the system's files decide what runs. */
  userLevel: boolean;
  /**
   * How it starts with nothing of the project in reach, and whether that `differs` in a way that could make it fail.
   * Null when the project defines it or gives it a value.
   */
  apart: { launch: Launch; differs: boolean } | null;
  /** The project's path is part of the fingerprint, so any approval of it was given for this project. */
  namesProject: boolean;
  /** It may not start at all in a workspace that is not trusted. */
  needsWorkspaceTrust: boolean;
}

export type EntryState =
  | { status: 'enabled' }
  | { status: 'needs_input'; problem: Problem; inputs: InputRequest[] }
  | { status: 'shadowed'; problem: Problem; by: Place }
  /** `failed` is an entry that the client would reject; `not_weighed` one that only the client can start. */
  | { status: 'disabled' | 'failed' | 'not_weighed'; problem: Problem; stopsClient?: true };

/** All that one client has configured. */
export interface ClientConfig {
  client: ClientId;
  entries: Entry[];
  /** The client's settings files that count here, lowest priority first. Filters and switches live in them. */
  settings: ConfigFile[];
  /** Every file that it reads. */
  files: ConfigFile[];
  /** Where the servers were named, `settings` may leave out the client's own files. These still tell its model. */
  modelSettings?: ConfigFile[];
  switches?: StoredSwitches;
}

/** What the user has switched in a client's own storage, outside its config files. */
export interface StoredSwitches {
  isOff(server: { file: ConfigFile; name: string }): boolean;
  /** Which of a server's tools are ticked in the client's tool picker. */
  picked(entry: Entry, snapshot: Snapshot): (tool: string) => boolean;
  /** The model that is chosen in its chat. */
  model: NamedModel | null;
  /** Says what could not be read. Null when everything was. */
  unseen: string | null;
}

export interface Discovery {
  setups: ClientConfig[];
  problems: ConfigProblem[];
  /** Every file that was looked for, found or not, and every folder that was listed. */
  watch: { files: string[]; folders: string[]; databases: { file: string; keys: string[] }[] };
  /** Variables that only the editor can supply, and that some entry uses. */
  editorVariables: string[];
}

export function isOnDemand({ state }: Entry): boolean {
  return state.status === 'disabled' && loadsOnDemand(state);
}

/** The variables by which a client is set up. They are the user's own, so a team does not share them. */
export function clientEnvironment({ machine, sharedOnly }: ConfigContext): Machine['env'] {
  return sharedOnly ? {} : machine.env;
}
