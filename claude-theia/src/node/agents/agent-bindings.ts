import { bindRootContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { ApprovalPolicy } from '../approval/approval-policy';
import { AgentBackend, AgentProvider, LaunchContribution } from '../session/agent-backend';
import { SessionObserver } from '../session/session-observer';
import { COPILOT } from './acp/copilot-preset';
import { GROK } from './acp/grok-preset';
import { OPENCODE } from './acp/opencode-preset';
import { ClaudeBackend } from './claude/claude-backend';
import { ClaudeProfile } from './claude/claude-profile';
import { CODEX } from './codex/codex-preset';
import { AgentPreset } from './driven/agent-driver';
import { DrivenAgents } from './driven/driven-agents';
import { TranscriptKeeper } from './driven/transcript-keeper';
import { OLLAMA } from './ollama/ollama-preset';
import { PI } from './pi/pi-preset';
import { PlanPolicy } from './plan-policy';

export function bindAgents(bind: interfaces.Bind): void {
    bindService(bind, ClaudeProfile, LaunchContribution);
    bindService(bind, ClaudeBackend, AgentBackend);
    bindService(bind, DrivenAgents, AgentProvider);
    bindService(bind, TranscriptKeeper, SessionObserver);
    bindService(bind, PlanPolicy, ApprovalPolicy);
    bindRootContributionProvider(bind, AgentPreset);
    [CODEX, COPILOT, GROK, OPENCODE, PI, OLLAMA].forEach(preset => bind(AgentPreset).toConstantValue(preset));
}
