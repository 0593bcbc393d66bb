import type { Json, JsonObject } from '../../model/json';
import type { Problem, Scope } from '../../model/report';
import type { Launch } from '../base/launch';
import type { Machine } from '../base/machine';
import type { Dialect } from './dialect';
import type { ConfigContext, ConfigFile, Layer, StoredSwitches } from './entry';
import type { JsonExtension, Search } from './search';

/** Where one client keeps its servers, and how it reads them. */
export interface ConfigReader {
  /** Everything that the client would load on this machine, in these folders. */
  find(search: Search): Configured;
  /** For a client whose custom agents can bring servers. */
  agents?: AgentFiles;
  /** Other servers that it loads only on demand. */
  findOnDemand?(search: Search, configured: Configured): Definition[];
  wrongPlaces?: WrongPlaces;
  /** For a client that also keeps switches in a storage of its own. */
  switches?(search: Search): Promise<StoredSwitches>;
  /** Matches the paths of its files, written with forward slashes. */
  paths: RegExp;
  /** Whether a file with an unknown name is in this client's own format. */
  recognizes?: (value: Json) => boolean;
  /** What its parser cannot take. */
  rejects?: readonly JsonExtension[];
  /** The folders that a named file brings along, for a file that lists them. */
  foldersOf?(file: ConfigFile): ConfigContext['folders'] | null;
  /** The servers in one file. */
  definitionsIn(search: Search, file: ConfigFile): Definition[];
}

export interface AgentFiles {
  userFolder(machine: Machine): string;
  /** Relative to the project, with forward slashes. */
  folder: string;
  /** Subfolders are read too. */
  isNested?: true;
  names: RegExp;
  key: string;
  /** The key holds a list of objects with a server in each, rather than one object with all of them. */
  isList?: true;
  dialect(search: Search): Dialect;
}

/** Files that people often write servers into, and that the client is known not to load them from. */
export interface WrongPlaces {
  paths(search: Search): string[];
  /** The right files, as the end of a sentence. */
  instead: string;
}

export interface Configured {
  /** Lowest priority first. */
  definitions: Definition[];
  /** The files that hold filters and switches, lowest priority first. */
  settings: ConfigFile[];
  /** For a client that merges the definitions of one name. Without it, the highest wins whole. */
  merging?: Merging;
  /** Why a setting outside the entry switches it off, or null. */
  disabledReason?(name: string, launch: Launch | null): string | null;
}

export interface Merging {
  /** Those that contribute, when not all do. The rest are shadowed. */
  layersOf?(rivals: Definition[]): Definition[];
  merge(lower: JsonObject, higher: JsonObject): JsonObject;
  /** The fields that say how a server starts, where they are not `command` and `url`. */
  launchKeys?: readonly string[];
  /** Fields with no say in what runs, which a project may add to the user's own server. */
  harmless: readonly string[];
}

/** One server as it is written in one file. */
export interface Definition extends Layer {
  name: string;
  value: Json;
  scope: Scope;
  dialect: Dialect;
  /** The project that its variables and its working folder refer to. */
  folder: string | null;
  /** What it collides on, where that is not its name. */
  key?: string;
  /** Why the client passes over it. It then shadows nothing. */
  skipped?: Problem;
  /** A file of the project brought it in, although it is not written there. */
  chosenByProject?: boolean;
  /** It is dropped when a higher definition starts the same command or URL. */
  yieldsToTwin?: boolean;
}
