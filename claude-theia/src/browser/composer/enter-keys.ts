import { EnterKey, PanelSettings } from '../../common/panel-preferences';

type EnterSettings = Pick<PanelSettings, 'claude.prompt.sendKey' | 'claude.prompt.newlineKey'>;

/** The key that a newline gets while a settings file gives both the same one. */
export function spareKey(taken: EnterKey): EnterKey {
    return taken === 'Enter' ? 'Shift+Enter' : 'Enter';
}

/** What Enter does with these modifiers. Cmd counts as Ctrl. */
export function enterAction(event: Pick<KeyboardEvent, 'shiftKey' | 'ctrlKey' | 'metaKey' | 'altKey'>, settings: EnterSettings): 'send' | 'newline' | undefined {
    const { 'claude.prompt.sendKey': send, 'claude.prompt.newlineKey': chosen } = settings;
    const pressed = `${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.shiftKey ? 'Shift+' : ''}${event.altKey ? 'Alt+' : ''}Enter`;
    if (pressed === (chosen === send ? spareKey(send) : chosen)) {
        return 'newline';
    }
    return pressed === send || pressed === 'Ctrl+Enter' ? 'send' : undefined;
}
