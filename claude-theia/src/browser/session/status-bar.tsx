import { CommandService, nls, URI } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { AgentOption, Mode, MODES, SessionStatus } from '../../common/session-info';
import { modeLabel, statusLabel } from '../../common/session-labels';
import { UserSettingsService } from '../window/user-settings-service';
import { formatCost, formatCount } from './format';
import { Icon } from './icon-button';
import { SessionHandle } from './session-handle';
import { useEventValue, useService, useSession } from './session-hooks';

const STATUS_ICONS: Record<SessionStatus, string> = {
    starting: 'circle-large-outline', ready: 'pass', working: 'sync', waiting: 'bell-dot', stopped: 'debug-stop', failed: 'error'
};

function OptionChip({ id, label, value, choices }: AgentOption): React.ReactNode {
    const session = useService(SessionHandle);
    const usable = useSession(model => model.running && model.status !== 'starting');
    return <select className='claude-select' aria-label={label} title={label} value={value} disabled={!usable} onChange={event => session.setOption(id, event.target.value)}>
        {choices.map(choice => <option key={choice.value} value={choice.value} title={choice.description}>{choice.label}</option>)}
    </select>;
}

function TokenCounter(): React.ReactNode {
    const tokens = useSession(({ info }) => info.tokens);
    return tokens && <span className='claude-tokens' title={nls.localize('claude/tokens/hint', 'Output of this turn')}>
        {nls.localize('claude/tokens/output', '{0} tokens', formatCount(tokens.output))}
        {tokens.thinking > 0 && nls.localize('claude/tokens/thinking', ' · ~{0} thinking', formatCount(tokens.thinking))}
    </span>;
}

function ActivePlan(): React.ReactNode {
    const commands = useService<CommandService>(CommandService);
    const plan = useSession(({ info }) => info.plan);
    return plan && <button className='claude-chip' title={nls.localize('claude/status/plan', 'Active plan: {0}', plan)}
        onClick={() => commands.executeCommand('claude.previewMarkdownFile', URI.fromFilePath(plan))}>
        <Icon name='checklist' /><span className='claude-ellipsis'>{URI.fromFilePath(plan).path.name}</span>
    </button>;
}

function Usage(): React.ReactNode {
    const { contextPercent, costUsd } = useSession(({ info }) => info.usage) ?? {};
    return <>
        {contextPercent !== undefined && <span>{nls.localize('claude/status/context', '{0}% context', Math.round(contextPercent))}</span>}
        {!!costUsd && <span title={nls.localize('claude/dashboard/cost', 'Estimated cost')}>{formatCost(costUsd)}</span>}
    </>;
}

export function StatusBar(): React.ReactNode {
    const status = useSession(model => model.status);
    const mode = useSession(({ info }) => info.mode);
    const settings = useService(UserSettingsService);
    const bypass = useEventValue(settings.onDidChange, () => settings.get('claude.allowBypass'));
    const modes: readonly Mode[] = bypass || mode === 'bypass' ? [...MODES, 'bypass'] : MODES;
    const options = useSession(({ info }) => info.options);
    const model = useSession(({ info }) => info.options?.some(({ id }) => id === 'model') ? undefined : info.model);
    const version = useSession(({ info }) => info.version);
    return <div className='claude-status-bar' data-mode={mode}>
        <span role='status' aria-live='off' aria-label={nls.localize('claude/status/label', 'Session state')} className={`claude-state claude-state-${status}`}>
            <Icon name={STATUS_ICONS[status]} />{statusLabel(status)}
        </span>
        <OptionChip id='mode' label={nls.localize('claude/mode/label', 'Mode')} value={mode} choices={modes.map(value => ({ value, label: modeLabel(value) }))} />
        {options?.map(option => <OptionChip key={option.id} {...option} />)}
        <span className='claude-spacer' />
        <ActivePlan />
        <TokenCounter />
        <Usage />
        {model && <span title={nls.localize('claude/option/model', 'Model')}>{model}</span>}
        {version && <span title={nls.localize('claude/version/label', 'Claude Code version')}>v{version}</span>}
    </div>;
}
