import * as React from '@theia/core/shared/react';

/** Long enough that a click or key meant for what was there before has passed, and shorter than anyone needs to read a question. */
const ARMING_MS = 400;

/** False for a moment after the component appears. */
export function useArmed(): boolean {
    const [armed, setArmed] = React.useState(false);
    React.useEffect(() => {
        const timer = setTimeout(() => setArmed(true), ARMING_MS);
        return () => clearTimeout(timer);
    }, []);
    return armed;
}

/** A button that answers the agent. `main` marks the one that "Go to Waiting Approval" focuses. */
export function AnswerButton({ main, onClick, children, disabled }: React.PropsWithChildren<{ main?: boolean; disabled?: boolean; onClick(): void }>): React.ReactNode {
    const usable = useArmed() && !disabled;
    return <button
        type='button'
        className={main ? 'theia-button' : 'theia-button secondary'}
        data-claude-answer={main}
        aria-disabled={!usable}
        onClick={() => usable && onClick()}
    >{children}</button>;
}
