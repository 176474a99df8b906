import { AcpAgentSetting } from '../../../common/agent-preferences';
import { AgentPreset } from '../driven/agent-driver';

export function customAcpAgent({ id, label = id, executablePath, signInArgs }: AcpAgentSetting): AgentPreset {
    return { id, label, program: { name: id, path: executablePath, signIn: signInArgs }, createDriver: () => Promise.reject(new Error('Not built yet.')) };
}
