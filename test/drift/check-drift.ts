// Lists the kinds of stream-json message that the installed Agent SDK declares and the chat neither handles nor ignores on purpose.
import { join } from 'node:path';
import ts from 'typescript';
import type { AgentHost } from '../../claude-theia/src/node/session/agent-backend';
import { ChatProtocol } from '../../claude-theia/src/node/agents/claude/chat/chat-protocol';
import { kindOf } from '../../claude-theia/src/node/agents/claude/chat/message-table';
import { REPOSITORY } from '../harness/sandbox';

const file = join(REPOSITORY, 'node_modules/@anthropic-ai/claude-agent-sdk/sdk.d.ts');
const program = ts.createProgram([file], { noResolve: true, noLib: true, types: [] });
const checker = program.getTypeChecker();
const stdout = program.getSourceFile(file).statements.find(node => ts.isTypeAliasDeclaration(node) && node.name.text === 'StdoutMessage') as ts.TypeAliasDeclaration;

/** The SDK names some members through namespaces of its own, which do not resolve, so they are followed by their last name. */
function members(node: ts.TypeNode): ts.Type[] {
    if (ts.isUnionTypeNode(node)) {
        return node.types.flatMap(members);
    }
    if (!ts.isTypeReferenceNode(node)) {
        return [checker.getTypeFromTypeNode(node)];
    }
    const name = node.typeName.getText().split('.').at(-1);
    return members(node.getSourceFile().statements.filter(ts.isTypeAliasDeclaration).find(alias => alias.name.text === name).type);
}

const literal = (type: ts.Type, name: string) => type.getProperty(name) && (checker.getTypeOfSymbol(type.getProperty(name)) as ts.StringLiteralType).value;
const declared = [...new Set(members(stdout.type).map(type => kindOf({ type: literal(type, 'type'), subtype: literal(type, 'subtype') })))];
const { kinds } = new ChatProtocol(undefined, { info: {} } as AgentHost, undefined);
const missing = declared.filter(kind => !kinds.includes(kind));

console.log(missing.length ? `Not handled:\n${missing.join('\n')}` : `All ${declared.length} kinds of message that the SDK declares are accounted for.`);
process.exitCode = missing.length ? 1 : 0;
