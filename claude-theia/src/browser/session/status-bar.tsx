import { CommandService, nls, URI } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { DEFAULT_PROFILE } from '../../common/profile';
import { AgentOption, SessionStatus } from '../../common/session-info';
import { statusLabel } from '../../common/session-labels';
import { OwnTab } from '../composer/composer-commands';
import { ProfileCommands } from '../profile/profile-commands';
import { useProfileOf } from '../profile/profile-hooks';
import { SelectorCommands } from '../selector/selector-commands';
import { formatCost, formatCount } from './format';
import { Icon, IconButton } from './icon-button';
import { SessionHandle } from './session-handle';
import { useService, useSession } from './session-hooks';
import { useSessionOptions } from './use-session-options';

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

function ProfileChip(): React.ReactNode {
    const commands = useService<CommandService>(CommandService);
    const { id, view, list } = useProfileOf(useService(SessionHandle).key);
    const name = view?.profile.name ?? id;
    const label = nls.localize('claude/status/profile', 'Profile: {0}', name);
    return list && id && (id !== DEFAULT_PROFILE || list.profiles.length > 1) &&
        <button className='claude-chip' title={label} aria-label={label} onClick={() => commands.executeCommand(ProfileCommands.OPEN.id, id)}>
            <Icon name='account' /><span className='claude-ellipsis'>{name}</span>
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
    const options = useSessionOptions();
    const [commands, tab] = [useService<CommandService>(CommandService), useService(OwnTab)];
    const model = useSession(({ info }) => info.options?.some(({ id }) => id === 'model') ? undefined : info.model);
    const version = useSession(({ info }) => info.version);
    return <div className='claude-status-bar' data-mode={mode}>
        <span role='status' aria-live='off' aria-label={nls.localize('claude/status/label', 'Session state')} className={`claude-state claude-state-${status}`}>
            <Icon name={STATUS_ICONS[status]} />{statusLabel(status)}
        </span>
        {options.map(option => <OptionChip key={option.id} {...option} />)}
        <span className='claude-spacer' />
        <ActivePlan />
        <TokenCounter />
        <Usage />
        <ProfileChip />
        {model && <span title={nls.localize('claude/option/model', 'Model')}>{model}</span>}
        {version && <span title={nls.localize('claude/version/label', 'Claude Code version')}>v{version}</span>}
        <IconButton icon='sign-out' label={SelectorCommands.SWITCH.label!} onClick={() => commands.executeCommand(SelectorCommands.SWITCH.id, tab)} />
    </div>;
}
