import { AGENT_LABELS } from '../../../common/agent-preferences';
import { AgentPreset } from '../driven/agent-driver';

export const OLLAMA: AgentPreset = {
    id: 'ollama',
    label: AGENT_LABELS.ollama,
    createDriver: () => Promise.reject(new Error('Not built yet.'))
};
