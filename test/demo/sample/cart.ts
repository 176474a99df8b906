export interface Item {
    name: string;
    price: number;
    quantity: number;
}

export function total(items: Item[]): number {
    const sum = items.reduce((all, item) => all + item.price * item.quantity, 0);
    return sum.toFixed(2);
}
