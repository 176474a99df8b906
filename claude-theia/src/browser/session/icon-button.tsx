import { codicon } from '@theia/core/lib/browser';
import * as React from '@theia/core/shared/react';

export function Icon({ name }: { name: string }): React.ReactNode {
    return <span className={codicon(name)} aria-hidden />;
}

export function IconButton({ icon, label, ...rest }: { icon: string; label: string } & React.ButtonHTMLAttributes<HTMLButtonElement>): React.ReactNode {
    return <button type='button' className='claude-icon-button' title={label} aria-label={label} {...rest}><Icon name={icon} /></button>;
}
