import { AGENT_LABELS } from '../../../common/agent-preferences';
import { AgentPreset } from '../driven/agent-driver';

export const PI: AgentPreset = {
    id: 'pi',
    label: AGENT_LABELS.pi,
    program: { name: 'pi', install: 'npm install -g @earendil-works/pi-coding-agent' },
    createDriver: () => Promise.reject(new Error('Not built yet.'))
};
