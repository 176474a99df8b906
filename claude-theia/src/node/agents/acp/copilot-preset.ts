import { AGENT_LABELS } from '../../../common/agent-preferences';
import { AgentPreset } from '../driven/agent-driver';

export const COPILOT: AgentPreset = {
    id: 'copilot',
    label: AGENT_LABELS.copilot,
    program: { name: 'copilot', install: 'npm install -g @github/copilot' },
    createDriver: () => Promise.reject(new Error('Not built yet.'))
};
