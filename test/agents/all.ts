import { claude } from './claude-fixture';
import { codex } from './codex-fixture';
import { copilot } from './copilot-fixture';
import { grok } from './grok-fixture';
import { ollama } from './ollama-fixture';
import { opencode } from './opencode-fixture';
import { pi } from './pi-fixture';

export const AGENTS = [claude, codex, copilot, grok, opencode, pi, ollama];
