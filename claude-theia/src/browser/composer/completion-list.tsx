import * as React from '@theia/core/shared/react';

export interface Completion {
    readonly label: string;
    readonly hint?: string;
    readonly detail?: string;
    readonly iconClass?: string;
    /** When Space takes it: whenever it is the choice, or only after the user has moved to it. */
    readonly space?: 'always' | 'chosen';
    /** `key` is the key that took it, if one did. */
    accept(key?: string): void;
}

export interface CompletionPopup {
    readonly list: React.ReactNode;
    /** For the text box that the popup belongs to. */
    readonly aria: React.AriaAttributes;
    actionFor(event: React.KeyboardEvent): (() => void) | undefined;
}

/** A list above a text box that keeps the focus. The choice starts again, and a dismissed list comes back, when `query` changes. */
export function useCompletionPopup(label: string, query: string, offered: readonly Completion[]): CompletionPopup {
    const id = React.useId();
    const [state, setState] = React.useState({ query, index: 0, moved: false, dismissed: false });
    if (state.query !== query) {
        setState({ query, index: 0, moved: false, dismissed: false });
    }
    const items = state.dismissed ? [] : offered;
    const index = Math.min(state.index, items.length - 1);
    const open = items.length > 0;
    React.useEffect(() => void document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: 'nearest' }), [id, index]);
    return {
        aria: open ? { 'aria-controls': id, 'aria-activedescendant': `${id}-${index}`, 'aria-autocomplete': 'list' } : {},
        actionFor: ({ key, shiftKey, ctrlKey, metaKey, altKey }) => {
            if (!open || shiftKey || ctrlKey || metaKey || altKey) {
                return undefined;
            }
            switch (key) {
                case 'ArrowDown': return () => setState({ ...state, moved: true, index: (index + 1) % items.length });
                case 'ArrowUp': return () => setState({ ...state, moved: true, index: (index + items.length - 1) % items.length });
                case 'Escape': return () => setState({ ...state, dismissed: true });
                case ' ': return items[index].space === 'always' || items[index].space && state.moved ? () => items[index].accept(key) : undefined;
                case 'Enter':
                case 'Tab': return () => items[index].accept(key);
                default: return undefined;
            }
        },
        list: open && <ul id={id} className='claude-completions' role='listbox' tabIndex={0} aria-label={label} onMouseDown={event => event.preventDefault()}>
            {items.map((item, at) => <li key={at} id={`${id}-${at}`} role='option' aria-selected={at === index} title={item.detail}
                onClick={event => event.detail < 2 && item.accept()}>
                {item.iconClass && <span className={item.iconClass} />}
                <span className='claude-ellipsis'>{item.label} <i>{item.hint}</i></span>
                <span className='claude-ellipsis claude-spacer'>{item.detail}</span>
            </li>)}
        </ul>
    };
}
