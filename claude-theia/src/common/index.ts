export { bindService } from './bind-service';
export type { AgentDescription } from './agent';
export type { Entry, NoticeEntry, TextEntry, ToolEntry, UserEntry } from './entry';
export type { Answer, Approval, ProposalSummary, ProposalTexts } from './interaction';
export type { Profile, SecretRef } from './profile';
export type { Prompt } from './prompt';
export type { Mode, SessionInfo, SessionKey, SessionStatus } from './session-info';
