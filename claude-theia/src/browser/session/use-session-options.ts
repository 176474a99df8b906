import { nls } from '@theia/core';
import { AgentOption, Mode, MODES } from '../../common/session-info';
import { modeLabel } from '../../common/session-labels';
import { UserSettingsService } from '../window/user-settings-service';
import { useEventValue, useService, useSession } from './session-hooks';

/** The mode, and then whatever the agent lets the user switch. */
export function useSessionOptions(): readonly AgentOption[] {
    const settings = useService(UserSettingsService);
    const mode = useSession(({ info }) => info.mode);
    const options = useSession(({ info }) => info.options);
    const bypass = useEventValue(settings.onDidChange, () => settings.get('claude.allowBypass'));
    const modes: readonly Mode[] = bypass || mode === 'bypass' ? [...MODES, 'bypass'] : MODES;
    return [{ id: 'mode', label: nls.localize('claude/mode/label', 'Mode'), value: mode, choices: modes.map(value => ({ value, label: modeLabel(value) })) }, ...options ?? []];
}
