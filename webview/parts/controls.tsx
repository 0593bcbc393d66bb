// The toolkit is deprecated upstream, so this is the one file that knows it.
import './controls.css';
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeProgressRing,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { type ComponentChildren, h, type VNode } from 'preact';
import { Icon, type IconName } from './icon';

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeProgressRing(), vsCodeTextField());

type ValueElement = HTMLElement & { value: string };

function toolkit(name: string, props: Record<string, unknown>, ...children: ComponentChildren[]): VNode {
  return h<object>(`vscode-${name}`, props, ...children);
}

interface ButtonProps {
  onClick: () => void;
  children: ComponentChildren;
  primary?: boolean;
  disabled?: boolean;
}

export function Button({ primary = false, children, ...props }: ButtonProps): VNode {
  return toolkit('button', { appearance: primary ? 'primary' : 'secondary', ...props }, children);
}

export function IconButton(props: { icon: IconName; label: string; onClick: () => void }): VNode {
  const { icon, label, onClick } = props;
  return toolkit(
    'button',
    { appearance: 'icon', 'aria-label': label, title: label, onClick },
    <Icon name={icon} />,
  );
}

/** An action inside a sentence. The toolkit's link needs an address to take the keyboard. */
export function TextButton(props: Pick<ButtonProps, 'onClick' | 'children'> & { title?: string }): VNode {
  return <button type="button" class="text-button" {...props} />;
}

/** The toolkit's badge carries an inline style, which the page's policy forbids. */
export function Badge({ children }: { children: ComponentChildren }): VNode {
  return <span class="badge">{children}</span>;
}

/** Hidden from screen readers, to which the toolkit would shout "Loading". Put words beside it. */
export function Spinner(): VNode {
  return (
    <span class="spinner" aria-hidden="true">
      {toolkit('progress-ring', {})}
    </span>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function TextField(props: FieldProps & { icon?: IconName; placeholder?: string }): VNode {
  const { label, value, onChange, icon, placeholder = '' } = props;
  const onInput = (event: Event): void => onChange((event.currentTarget as ValueElement).value);
  // So that typing replaces the value also when a dialog, and not Tab, gave the focus.
  const onFocus = (event: Event): void => (event.currentTarget as HTMLInputElement).select();
  return toolkit(
    'text-field',
    { value, placeholder, onInput, onFocus },
    label,
    icon && (
      <span slot="start">
        <Icon name={icon} />
      </span>
    ),
  );
}

type Ticked = boolean | 'mixed';

/** A row's checkbox. The toolkit's cannot announce a mixed state or leave the tab order. */
export function Tick(props: { label: string; ticked: Ticked; onToggle: (() => void) | null }): VNode {
  const { label, ticked, onToggle } = props;
  return (
    <input
      type="checkbox"
      class="tick"
      tabIndex={-1}
      aria-label={label}
      checked={ticked === true}
      disabled={!onToggle}
      ref={(box) => {
        if (box) box.indeterminate = ticked === 'mixed';
      }}
      onClick={(event) => {
        event.stopPropagation();
        onToggle?.();
      }}
    />
  );
}
