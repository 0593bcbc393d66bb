import './segments.css';
import type { VNode } from 'preact';

interface SegmentsProps<Id extends string> {
  label: string;
  options: readonly { id: Id; label: string; title?: string }[];
  chosen: Id;
  onChoose: (id: Id) => void;
}

/** A few buttons in a row, of which one is pressed. */
export function Segments<Id extends string>({ label, options, chosen, onChoose }: SegmentsProps<Id>): VNode {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map(({ id, label: text, title }) => (
        <button
          key={id}
          type="button"
          title={title}
          aria-pressed={id === chosen}
          onClick={() => onChoose(id)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
