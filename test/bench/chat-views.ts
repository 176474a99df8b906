import type { Locator } from '@playwright/test';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Ide } from '../harness/fixtures';
import { REPOSITORY } from '../harness/sandbox';

/** Time for the plugins to finish loading, which would otherwise be measured. */
const START_UP_PAUSE = 3000;
/** Between typing a prompt and pressing Enter. */
const TYPING_PAUSE = 500;
/** Makes the peer's side panel about as wide as our column of text. At its default width it would have far more lines to lay out. */
const PEER_WIDTH = 990;

/** An open chat, ours or the peer's. */
export interface ChatView {
    /** Selects the element that holds the replies. */
    transcript: string;
    input: Locator;
    /** Waits until the chat would take a prompt at once. */
    idle(): Promise<void>;
}

export async function openOurChat(ide: Ide): Promise<ChatView> {
    const session = await ide.chat({ plugins: true });
    await setTimeout(START_UP_PAUSE);
    return { transcript: '.claude-transcript', input: session.prompt, idle: () => session.expectState('Ready') };
}

export async function openPeerChat(ide: Ide, app: string): Promise<ChatView> {
    await ide.start({
        app,
        plugins: true,
        env: { ANTHROPIC_API_KEY: 'scripted-key' },
        settings: {
            'ai-features.AiEnable.enableAI': true,
            'ai-features.chat.defaultChatAgent': 'ClaudeCode',
            'ai-features.chat.bypassModelRequirement': true,
            'ai-features.claudeCode.executablePath': join(REPOSITORY, 'node_modules/@anthropic-ai/claude-agent-sdk/sdk.mjs'),
            'security.workspace.trust.enabled': false
        }
    });
    const input = ide.page.locator('.theia-ChatInput .monaco-editor');
    if (!await input.isVisible()) {
        await ide.page.keyboard.press('Control+Alt+i');
    }
    await input.waitFor();
    await ide.page.evaluate(`theia.container.get([...theia.container._bindingDictionary._map.keys()].find(key => key.prototype?.expandPanel)).resize(${PEER_WIDTH}, 'right')`);
    await setTimeout(START_UP_PAUSE);
    return { transcript: '#chat-tree-widget-treeContainer', input, idle: () => ide.page.locator('.theia-ChatInput .codicon-stop-circle').waitFor({ state: 'detached' }) };
}

export async function sendPrompt(view: ChatView, prompt: string) {
    const { keyboard } = view.input.page();
    await view.idle();
    await view.input.click();
    await keyboard.insertText(prompt);
    await setTimeout(TYPING_PAUSE);
    await keyboard.press('Enter');
}
