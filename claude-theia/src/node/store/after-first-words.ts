import { timeout } from '@theia/core/lib/common/promise-util';
import { trackWrite } from './pending-writes';

/** A safe write costs the backend a few milliseconds. Those that a prompt causes wait, so that a quick reply is not held up behind them. */
export function afterFirstWords(): Promise<void> {
    return trackWrite(timeout(100));
}
