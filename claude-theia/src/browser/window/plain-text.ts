/** Escapes text for a notification, which renders Markdown links, `command:` ones included. */
export function plainText(text: string): string {
    return text.replace(/[\\[\]<>*_`]/g, '\\$&');
}
