export * from '../common';
export { type Review, ReviewPresenter, type ReviewRequest } from './review/review-presenter';
export { AgentSessions, type StartOptions } from './session/agent-sessions';
export type { SessionHandle } from './session/session-handle';
export { TranscriptRenderer } from './transcript/transcript-renderer';
