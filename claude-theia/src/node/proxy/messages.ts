/** The parts of the Messages API that the proxy reads and writes. */
export type Json = Record<string, unknown>;

export type Content = string | readonly Block[];

export interface Source {
    readonly type: string;
    readonly media_type?: string;
    readonly data?: string;
    readonly url?: string;
    readonly content?: Content;
}

export type Block = { readonly cache_control?: unknown } & (
    | { readonly type: 'text'; readonly text: string }
    | { readonly type: 'image' | 'document'; readonly source: Source; readonly title?: string }
    | { readonly type: 'thinking'; readonly thinking: string; readonly signature?: string }
    | { readonly type: 'tool_use'; readonly id: string; readonly name: string; readonly input: unknown }
    | { readonly type: 'tool_result'; readonly tool_use_id: string; readonly content?: Content; readonly is_error?: boolean }
    | { readonly type: 'tool_reference'; readonly tool_name: string }
);

export interface Tool {
    /** Absent or `custom`, unless Anthropic's servers would run the tool. */
    readonly type?: string;
    readonly name: string;
    readonly description?: string;
    readonly input_schema?: Json;
}

export interface MessagesRequest {
    readonly model: string;
    readonly messages: readonly { readonly role: 'user' | 'assistant' | 'system'; readonly content: Content }[];
    readonly system?: Content;
    readonly tools?: readonly Tool[];
    readonly tool_choice?: { readonly type: 'auto' | 'any' | 'tool' | 'none'; readonly name?: string; readonly disable_parallel_tool_use?: boolean };
    readonly max_tokens?: number;
    readonly stream?: boolean;
    readonly temperature?: number;
    readonly top_p?: number;
    readonly stop_sequences?: readonly string[];
    readonly thinking?: { readonly type: string; readonly budget_tokens?: number };
    readonly output_config?: { readonly effort?: string; readonly format?: { readonly schema?: Json } };
}

export type StopReason = 'end_turn' | 'tool_use' | 'max_tokens' | 'refusal';

/** A server-sent event of a reply. */
export interface ReplyEvent {
    readonly type: string;
    readonly index?: number;
    readonly message?: Json;
    readonly content_block?: Json;
    readonly delta?: Json;
    readonly usage?: Json;
    readonly error?: Json;
}

export function blocksOf(content: Content | undefined): readonly Block[] {
    return typeof content === 'string' ? [{ type: 'text', text: content }] : content ?? [];
}
