import { nls } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { ConfigTemplate } from '../../common/manager-templates.js';
import { Warning } from '../interaction/approval-bar.js';
import { ConfigFields } from '../selector/config-fields.js';
import { PlaceFields } from '../selector/place-fields.js';
import { acceptOnEnter, CheckField, SelectField, TextField, useAttempt } from '../session/form.js';
import { useService } from '../session/session-hooks.js';
import { SessionOpener } from '../session/session-opener.js';
import { templateChoices } from './instruction-picker.js';
import { ManagerActions, MAX_COUNT } from './manager-actions.js';
import { useTemplates } from './manager-hooks.js';
import { ModeField } from './mode-field.js';

export function CreatePage({ acted, children }: React.PropsWithChildren<{ acted(): void }>): React.ReactNode {
    const [actions, opener] = [useService(ManagerActions), useService(SessionOpener)];
    const templates = useTemplates().value?.filter(template => template.kind === 'configuration') ?? [];
    const [key, setKey] = React.useState(() => opener.newKey());
    const [name, setName] = React.useState<string>();
    const [count, setCount] = React.useState<string | undefined>('1');
    const [{ id = '', mode, config = {} }, setSettings] = React.useState<Partial<ConfigTemplate>>({});
    const [worktrees, setWorktrees] = React.useState(false);
    const [busy, setBusy] = React.useState(false);
    const [error, attempt] = useAttempt();
    const create = async (): Promise<void> => {
        if (!busy) {
            setBusy(true);
            await attempt(() => actions.create({ key, count: Number(count), mode, config: { ...config, name }, worktrees }).then(acted));
            setBusy(false);
        }
    };
    return <div className='claude-form' onKeyDown={acceptOnEnter(create)}>
        <div className='claude-form-row'>
            <TextField label={nls.localizeByDefault('Name')} value={name} change={setName} />
            <TextField label={nls.localize('claude/manager/count', 'Count')} type='number' min={1} max={MAX_COUNT} value={count} change={setCount} />
        </div>
        <PlaceFields value={key} change={setKey} />
        <CheckField label={nls.localize('claude/manager/worktrees', 'Give each session a new git worktree')} value={worktrees} change={setWorktrees} />
        <div className='claude-form-row'>
            <SelectField label={nls.localize('claude/templates/configuration', 'Configuration template')} value={id} choices={templateChoices(templates)}
                change={chosen => setSettings(templates.find(template => template.id === chosen) ?? {})} />
            <ModeField value={mode} change={next => setSettings({ id, mode: next, config })} />
        </div>
        <ConfigFields value={config} change={next => setSettings({ id, mode, config: next })} />
        <div className='claude-form-footer'>
            <Warning>{error}</Warning>
            <div className='claude-buttons'>
                <button type='button' className='theia-button' aria-disabled={busy} onClick={create}>{nls.localize('claude/manager/createOpen', 'Create & Open')}</button>
                {children}
            </div>
        </div>
    </div>;
}
