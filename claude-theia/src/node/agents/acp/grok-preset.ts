import { AGENT_LABELS } from '../../../common/agent-preferences';
import { AgentPreset } from '../driven/agent-driver';

export const GROK: AgentPreset = {
    id: 'grok',
    label: AGENT_LABELS.grok,
    program: { name: 'grok', install: 'npm install -g @xai-official/grok' },
    createDriver: () => Promise.reject(new Error('Not built yet.'))
};
