import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { MODES, SessionStatus } from '../../common/session-info';
import { modeLabel, statusLabel } from '../../common/session-labels';
import { Icon } from './icon-button';
import { SessionHandle } from './session-handle';
import { useSession } from './session-hooks';

const STATUS_ICONS: Record<SessionStatus, string> = {
    starting: 'circle-large-outline', ready: 'pass', working: 'sync', waiting: 'bell-dot', stopped: 'debug-stop', failed: 'error'
};

export function StatusBar({ session }: { session: SessionHandle }): React.ReactNode {
    const status = useSession(session, model => model.status);
    const running = useSession(session, model => model.running);
    const { mode, model, version } = useSession(session, ({ info }) => info);
    return <div className='claude-status-bar'>
        <span role='status' aria-label={nls.localize('claude/status/label', 'Session state')} className={`claude-state claude-state-${status}`}>
            <Icon name={STATUS_ICONS[status]} />{statusLabel(status)}
        </span>
        <select
            className='claude-select'
            aria-label={nls.localize('claude/mode/label', 'Mode')}
            title={nls.localize('claude/mode/hint', 'Mode (Shift+Tab in the prompt)')}
            value={mode}
            disabled={!running || status === 'starting'}
            onChange={event => session.setOption('mode', event.target.value)}
        >
            {MODES.map(value => <option key={value} value={value}>{modeLabel(value)}</option>)}
        </select>
        <span className='claude-spacer' />
        {model && <span title={nls.localize('claude/model/label', 'Model')}>{model}</span>}
        {version && <span title={nls.localize('claude/version/label', 'Claude Code version')}>v{version}</span>}
    </div>;
}
