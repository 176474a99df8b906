import { PolicyState } from '../../common/locks';
import { useEventValue, useService } from '../session/session-hooks';
import { PolicyService } from './policy-service';

export function usePolicy(): PolicyState {
    const policy = useService(PolicyService);
    return useEventValue(policy.onDidChange, () => policy.state);
}
