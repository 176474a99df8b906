import { AGENT_LABELS } from '../../../common/agent-preferences';
import { AgentPreset } from '../driven/agent-driver';

export const CODEX: AgentPreset = {
    id: 'codex',
    label: AGENT_LABELS.codex,
    program: { name: 'codex', install: 'npm install -g @openai/codex' },
    createDriver: () => Promise.reject(new Error('Not built yet.'))
};
