export * from '../common';
export { ReviewPresenter } from './review/review-presenter';
export type { Review, ReviewRequest } from './review/review-request';
export { AgentSessions, type StartOptions } from './session/agent-sessions';
export type { SessionHandle } from './session/session-handle';
export { TranscriptRenderer } from './transcript/transcript-renderer';
