import { AGENT_LABELS } from '../../../common/agent-preferences';
import { AgentPreset } from '../driven/agent-driver';

export const OPENCODE: AgentPreset = {
    id: 'opencode',
    label: AGENT_LABELS.opencode,
    program: { name: 'opencode', install: 'npm install -g opencode-ai' },
    createDriver: () => Promise.reject(new Error('Not built yet.'))
};
