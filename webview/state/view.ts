import { useReducer } from 'preact/hooks';
import { isObject } from '../../src/model/json';
import type { PanelTab } from '../../src/model/panel-protocol';
import type { Preferences, Review } from '../../src/model/review';
import type { Selection, ToolRef } from '../../src/model/selection';

/** What the treemap is zoomed to. */
export interface ZoomTarget {
  server?: string;
  tool?: string;
  /** A group of small tiles, by rank. */
  range?: [from: number, to: number];
}

export type SortKey =
  'name' | 'description' | 'schema' | 'upFront' | 'tokens' | 'calls' | 'lastUsed' | 'results';

/** What the sizes in the treemap and the table stand for. */
export type Area = 'definitions' | 'use';

export interface OpenReview extends Review {
  /** Tells it from the review that it replaced. */
  serial: number;
  /** Tools that the user once kept, and has unticked for this review. They stay on record, as it may be cancelled. */
  overruled: ToolRef[];
  /** Whether a server's tools are shown, where the user has chosen that. */
  unfolded: Record<string, boolean>;
}

/** Everything that the user has done to the page. It outlives the page, so it is plain data. */
export interface View {
  /** Raise it when the shape changes: the editor keeps a view across updates of the extension. */
  version: 1;
  tab: PanelTab;
  place: ZoomTarget;
  /** Null until the user chooses one. */
  area: Area | null;
  search: string;
  sort: { key: SortKey; descending: boolean };
  grouped: boolean;
  expanded: string[];
  /** Ticks not yet applied, by client id. */
  selections: Record<string, Selection>;
  /** While there is one for the selected client, it takes the whole page. */
  review: OpenReview | null;
  /** By client id. The extension keeps them for the workspace. */
  preferences: Record<string, Preferences>;
  hues: [server: string, hue: number][];
}

export const FIRST_VIEW: View = {
  version: 1,
  tab: 'breakdown',
  place: {},
  area: null,
  search: '',
  sort: { key: 'tokens', descending: true },
  grouped: true,
  expanded: [],
  selections: {},
  review: null,
  preferences: {},
  hues: [],
};

export type ViewChange = Partial<View> | ((view: View) => Partial<View>);

export function useView(first: () => View): [View, (change: ViewChange) => void] {
  return useReducer(
    (view: View, change: ViewChange) => ({
      ...view,
      ...(typeof change === 'function' ? change(view) : change),
    }),
    null,
    first,
  );
}

export function restoreView(saved: unknown): View {
  return isObject(saved) && saved.version === FIRST_VIEW.version ? { ...FIRST_VIEW, ...saved } : FIRST_VIEW;
}

/** Zooms the treemap, and opens the same server in the table. */
export function goTo(place: ZoomTarget): ViewChange {
  const { server } = place;
  return ({ expanded }) => ({
    place,
    expanded: server === undefined || expanded.includes(server) ? expanded : [...expanded, server],
  });
}

export function withSelection(client: string, selection: Selection): ViewChange {
  return ({ selections }) => ({ selections: { ...selections, [client]: selection } });
}
