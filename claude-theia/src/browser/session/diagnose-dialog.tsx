import { nls } from '@theia/core';
import { interfaces } from '@theia/core/shared/inversify';
import * as React from '@theia/core/shared/react';
import { Check } from '../../common/session-protocol';
import { StateMark } from '../transcript/tool-card';
import { showDialog } from './react-dialog';
import { useService } from './session-hooks';
import { SessionOpener } from './session-opener';
import { SessionService } from './session-service';

function Checks({ close }: { close(): void }): React.ReactNode {
    const [sessions, opener] = [useService(SessionService), useService(SessionOpener)];
    const [checks, setChecks] = React.useState<Check[]>();
    React.useEffect(() => void sessions.diagnose(opener.activeRoot()?.toString()).then(setChecks), [sessions, opener]);
    return <>
        <ul className='claude-checks' aria-busy={!checks} aria-live='polite'>
            {checks?.map(({ name, found, fix }) => <li key={name} className='claude-line'>
                <StateMark state={fix === undefined ? 'done' : 'failed'} />
                <span><b>{name}</b> {found}{fix && <small>{fix}</small>}</span>
            </li>) ?? <li>{nls.localize('claude/check/running', 'Checking...')}</li>}
        </ul>
        <div className='claude-buttons claude-dialog-buttons'><button className='theia-button' autoFocus onClick={close}>{nls.localizeByDefault('Close')}</button></div>
    </>;
}

export function showDiagnosis(container: interfaces.Container): Promise<unknown> {
    return showDialog(nls.localize('claude/check/title', 'Claude: Diagnose'), container, done => <Checks close={() => done()} />);
}
