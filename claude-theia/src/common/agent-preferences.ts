import { nls } from '@theia/core/lib/common/nls';
import { PreferenceDataProperty } from '@theia/core/lib/common/preferences';

export const AGENT_LABELS = { claude: 'Claude', codex: 'Codex', copilot: 'Copilot', grok: 'Grok', opencode: 'OpenCode', pi: 'pi', ollama: 'Ollama' } as const;

export const DETECT_AGENT = 'claude.detectAgent';
export const TEST_AGENT = 'claude.testAgent';

/** Any other program that speaks the Agent Client Protocol. */
export interface AcpAgentSetting {
    readonly id: string;
    readonly executablePath: string;
    readonly label?: string;
    readonly args?: readonly string[];
    readonly signInArgs?: readonly string[];
}

export interface AgentSettings {
    readonly 'claude.defaultAgent': string;
    readonly 'claude.acpAgents': readonly AcpAgentSetting[];
    readonly 'claude.agents.ollama.baseUrl': string;
    readonly 'claude.agents.ollama.contextSize': number;
    readonly [name: `claude.agents.${string}.enabled`]: boolean | undefined;
    readonly [name: `claude.agents.${string}.${'executablePath' | 'model' | 'effort'}`]: string | undefined;
}

export function executableSetting(agent: string): 'claude.executablePath' | `claude.agents.${string}.executablePath` {
    return agent === 'claude' ? 'claude.executablePath' : `claude.agents.${agent}.executablePath`;
}

const link = (label: string, command: string, agent: string): string => `[${label}](command:${command}?${encodeURIComponent(JSON.stringify([agent]))})`;
const testLink = (agent: string): string => link(nls.localize('claude/agents/test', 'Test'), TEST_AGENT, agent);

export function detectAndTestLinks(agent: string): string {
    return `${link(nls.localize('claude/agents/detect', 'Detect'), DETECT_AGENT, agent)} · ${testLink(agent)}`;
}

function propertiesOf(id: string, label: string): [string, PreferenceDataProperty][] {
    const text = (markdownDescription: string): PreferenceDataProperty => ({ type: 'string', default: '', markdownDescription });
    const path = nls.localize('claude/preference/agentPath', 'The {0} executable. When empty, it is looked for on PATH and in the usual install folders.', label);
    return Object.entries<PreferenceDataProperty>({
        enabled: { type: 'boolean', default: id !== 'ollama', description: nls.localize('claude/preference/agentEnabled', 'Offer {0} for sessions.', label) },
        ...id !== 'claude' && id !== 'ollama' && { executablePath: text(`${path} ${detectAndTestLinks(id)}`) },
        model: text(nls.localize('claude/preference/agentModel', 'The model that a new {0} session starts with. When empty, the agent chooses.', label)),
        effort: text(nls.localize('claude/preference/agentEffort', 'The effort level that a new {0} chat starts with, if its model has that level.', label))
    }).map(([name, property]) => [`claude.agents.${id}.${name}`, property]);
}

const words: PreferenceDataProperty = { type: 'array', items: { type: 'string' } };

export const agentProperties: Record<keyof AgentSettings, PreferenceDataProperty> = {
    ...Object.fromEntries(Object.entries(AGENT_LABELS).flatMap(([id, label]) => propertiesOf(id, label))),
    'claude.defaultAgent': {
        type: 'string',
        default: 'claude',
        description: nls.localize('claude/preference/defaultAgent', 'The agent of a new chat: {0}, or the id of another.', Object.keys(AGENT_LABELS).join(', '))
    },
    'claude.acpAgents': {
        type: 'array',
        items: {
            type: 'object',
            properties: { id: { type: 'string', pattern: '^[\\w-]+$' }, label: { type: 'string' }, executablePath: { type: 'string' }, args: words, signInArgs: words },
            required: ['id', 'executablePath']
        },
        default: [],
        description: nls.localize('claude/preference/acpAgents', 'More agents that speak the Agent Client Protocol on their standard input and output.')
    },
    'claude.agents.ollama.baseUrl': {
        type: 'string',
        default: 'http://127.0.0.1:11434',
        markdownDescription: `${nls.localize('claude/preference/ollamaUrl', 'The address of the Ollama server.')} ${testLink('ollama')}`
    },
    'claude.agents.ollama.contextSize': {
        type: 'integer',
        default: 32_768,
        minimum: 4096,
        description: nls.localize('claude/preference/ollamaContext', 'The context that Ollama is asked for, in tokens, unless the model has less. More takes more memory.')
    }
};
