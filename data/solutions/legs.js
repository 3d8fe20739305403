// Walks the route one straight leg at a time. The body is the end of the head's trail.
// It is not in data/snake: package tools cap the address space at the memory limit, and Node.js
// cannot start in 128 MiB of it.
"use strict";

function play(tokens) {
    const number = () => Number(tokens.shift());
    const size = number();
    const apples = new Set(Array.from({ length: number() }, () => `${number()} ${number()}`));
    const legs = Array.from({ length: number() }, () => ({ end: number(), side: tokens.shift() }));
    legs.push({ end: Infinity });

    const trail = ["1 1"];
    let [row, column, down, right, tail] = [1, 1, 0, 1, 0];
    for (const { end, side } of legs) {
        while (trail.length <= end) {
            row += down;
            column += right;
            const head = `${row} ${column}`;
            const outside = Math.min(row, column) < 1 || Math.max(row, column) > size;
            if (outside || trail.includes(head, tail)) return trail.length;
            trail.push(head);
            if (!apples.delete(head)) tail++;
        }
        [down, right] = side === "D" ? [right, -down] : [-right, down];
    }
}

console.log(String(play(require("fs").readFileSync(0, "utf8").trim().split(/\s+/))));
