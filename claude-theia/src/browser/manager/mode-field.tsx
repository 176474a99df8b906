import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { ConfigTemplate } from '../../common/manager-templates';
import { Mode, MODES } from '../../common/session-info';
import { modeLabel } from '../../common/session-labels';
import { SelectField } from '../session/form';
import { useService } from '../session/session-hooks';
import { UserSettingsService } from '../window/user-settings-service';

/** The mode that a session starts in. Without one it follows the preference. */
export function ModeField({ value, change }: { value: ConfigTemplate['mode']; change(mode: ConfigTemplate['mode']): void }): React.ReactNode {
    const inherited = modeLabel(useService(UserSettingsService).get('claude.defaultMode'));
    return <SelectField label={nls.localize('claude/mode/label', 'Mode')} value={value ?? ''} change={mode => change(Mode.is(mode) ? mode : undefined)} choices={[
        { value: '', label: nls.localize('claude/config/inherit', 'Default ({0})', inherited) },
        ...MODES.map(mode => ({ value: mode, label: modeLabel(mode) }))
    ]} />;
}
