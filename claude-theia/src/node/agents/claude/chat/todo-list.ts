import { z } from 'zod';
import { Todo } from '../../../../common/session-info';

const STATES: Record<string, Todo['state']> = { in_progress: 'running', completed: 'done' };

const written = z.object({ todos: z.array(z.object({ content: z.string(), status: z.string() })) });
const created = z.object({ task: z.object({ id: z.string(), subject: z.string() }) });
const updated = z.object({ taskId: z.string(), subject: z.string().optional(), status: z.string().optional() });

/** Follows the to-do list, which Claude keeps with either of two sets of tools. */
export class TodoList {
    protected items = new Map<string, Todo>();

    /** Takes a call that succeeded. Gives the list if the call was about it. */
    follow(tool: string, input: unknown, result: unknown): Todo[] | undefined {
        if (tool === 'TodoWrite') {
            this.items = new Map(written.parse(input).todos.map(({ content, status }, index) => [`${index}`, { text: content, state: STATES[status] ?? 'pending' }]));
        } else if (tool === 'TaskCreate') {
            // A subagent's results have no structured form.
            const task = created.safeParse(result).data?.task;
            if (task) {
                this.items.set(task.id, { text: task.subject, state: 'pending' });
            }
        } else if (tool === 'TaskUpdate') {
            const change = updated.parse(input);
            // A task from before a resume is not known here, and the list that is on show must stay.
            if (!this.items.has(change.taskId)) {
                return undefined;
            }
            this.update(change);
        } else {
            return undefined;
        }
        return [...this.items.values()];
    }

    clear(): void {
        this.items.clear();
    }

    protected update({ taskId, subject, status }: z.infer<typeof updated>): void {
        const item = this.items.get(taskId);
        if (status === 'deleted') {
            this.items.delete(taskId);
        } else if (item) {
            this.items.set(taskId, { text: subject ?? item.text, state: status ? STATES[status] ?? 'pending' : item.state });
        }
    }
}
