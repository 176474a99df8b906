import { nls } from '@theia/core';
import { Locks } from '../../common/locks';
import { AgentOption, MODES } from '../../common/session-info';
import { modeLabel } from '../../common/session-labels';
import { usePolicy } from '../operator/use-policy';
import { UserSettingsService } from '../window/user-settings-service';
import { useEventValue, useService, useSession } from './session-hooks';

/** The mode, and then whatever the agent lets the user switch. */
export function useSessionOptions(): readonly AgentOption[] {
    const settings = useService(UserSettingsService);
    const mode = useSession(({ info }) => info.mode);
    const options = useSession(({ info }) => info.options);
    const bypass = useEventValue(settings.onDidChange, () => settings.get('claude.allowBypass'));
    const { locks } = usePolicy();
    const modes = [...MODES, 'bypass' as const].filter(one => one === mode || (one === 'bypass' ? bypass : Locks.allowsMode(locks, one)));
    return [{ id: 'mode', label: nls.localize('claude/mode/label', 'Mode'), value: mode, choices: modes.map(value => ({ value, label: modeLabel(value) })) }, ...options ?? []];
}
