import { nls } from '@theia/core/lib/common/nls';
import { PreferenceDataProperty } from '@theia/core/lib/common/preferences/preference-schema';

export const ENTER_KEYS = ['Enter', 'Shift+Enter', 'Ctrl+Enter', 'Alt+Enter'] as const;
export type EnterKey = typeof ENTER_KEYS[number];

const DOCKS = ['main', 'right', 'left', 'bottom'] as const;
export type Dock = typeof DOCKS[number];

/** How a session's tab and its companions look and take keys. */
export interface PanelSettings {
    readonly 'claude.prompt.sendKey': EnterKey;
    readonly 'claude.prompt.newlineKey': EnterKey;
    readonly 'claude.dock.session': Dock;
    readonly 'claude.dock.diff': Dock;
    readonly 'claude.dock.preview': Dock;
    readonly 'claude.markdown.previewInDiff': 'always' | 'never' | 'exceptPlan';
    readonly 'claude.markdown.autoPlanPreview': boolean;
    readonly 'claude.menu.focus': 'fromEmptyPrompt' | 'always' | 'never' | 'hide';
    readonly 'claude.menu.maxHeight': number;
    readonly 'claude.terminal.fontFamily': string;
    readonly 'claude.terminal.fontSize': number;
    readonly 'claude.history.maxDepth': number;
    readonly 'claude.history.ttlDays': number;
}

export function flag(initial: boolean, description: string): PreferenceDataProperty {
    return { type: 'boolean', default: initial, description };
}

function choice(values: readonly string[], initial: string, description: string, enumItemLabels?: string[]): PreferenceDataProperty {
    return { type: 'string', enum: [...values], enumItemLabels, default: initial, description };
}

function dock(initial: Dock, description: string): PreferenceDataProperty {
    return choice(DOCKS, initial, description, [
        nls.localize('claude/dock/main', 'Editor area'), nls.localize('claude/dock/right', 'Right side'),
        nls.localize('claude/dock/left', 'Left side'), nls.localize('claude/dock/bottom', 'Bottom panel')
    ]);
}

export function integer(initial: number, minimum: number, maximum: number, description: string): PreferenceDataProperty {
    return { type: 'integer', default: initial, minimum, maximum, description };
}

export const panelProperties: Record<keyof PanelSettings, PreferenceDataProperty> = {
    'claude.prompt.sendKey': choice(ENTER_KEYS, 'Enter',
        nls.localize('claude/preference/sendKey', 'The key that sends a prompt. Ctrl+Enter sends too, unless it is the newline key.')),
    'claude.prompt.newlineKey': choice(ENTER_KEYS, 'Shift+Enter',
        nls.localize('claude/preference/newlineKey', 'The key that breaks a line in the prompt. Choosing the send key here swaps the two.')),
    'claude.dock.session': dock('main', nls.localize('claude/preference/dockSession', 'Where a new session opens.')),
    'claude.dock.diff': dock('main', nls.localize('claude/preference/dockDiff', 'Where a review opens, when it has a tab of its own.')),
    'claude.dock.preview': dock('right', nls.localize('claude/preference/dockPreview', 'Where a Markdown preview or a plan opens.')),
    'claude.markdown.previewInDiff': choice(['always', 'never', 'exceptPlan'], 'always',
        nls.localize('claude/preference/previewInDiff', 'Show the rendered text beside the diff of a Markdown file.'), [
            nls.localizeByDefault('Always'), nls.localizeByDefault('Never'), nls.localize('claude/preview/exceptPlan', 'Except for a plan that has its own tab')
        ]),
    'claude.markdown.autoPlanPreview': flag(true,
        nls.localize('claude/preference/autoPlanPreview', 'Open a live preview when the agent writes a plan.')),
    'claude.menu.focus': choice(['fromEmptyPrompt', 'always', 'never', 'hide'], 'fromEmptyPrompt',
        nls.localize('claude/preference/menuFocus', 'Whether a choice menu of a terminal session takes the keyboard focus.'), [
            nls.localize('claude/menu/fromEmptyPrompt', 'Only from this session\'s empty prompt'), nls.localizeByDefault('Always'), nls.localizeByDefault('Never'),
            nls.localize('claude/menu/hide', 'Show no menu')
        ]),
    'claude.menu.maxHeight': integer(320, 100, 2000, nls.localize('claude/preference/menuHeight', 'The height in pixels past which a choice menu scrolls.')),
    'claude.terminal.fontFamily': {
        type: 'string',
        default: '',
        markdownDescription: nls.localize('claude/preference/fontFamily',
            'The font of a terminal session. When empty, an installed one that covers the CLI\'s symbols is chosen. [Choose a font](command:claude.chooseTerminalFont).')
    },
    'claude.terminal.fontSize': integer(14, 8, 72, nls.localize('claude/preference/fontSize', 'The font size of a terminal session, in pixels.')),
    'claude.history.maxDepth': integer(200, 1, 10_000, nls.localize('claude/preference/historyDepth', 'How many prompts the history of a folder keeps.')),
    'claude.history.ttlDays': integer(0, 0, 36_500, nls.localize('claude/preference/historyTtl', 'Forget prompts after this many days. 0 keeps them.'))
};
