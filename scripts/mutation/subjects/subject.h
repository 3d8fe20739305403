// What a subject, a right solution written to be mutated, may call.
//
// schemata.py reads a subject line by line: one function, ints only, one statement a line, every
// variable declared with its value at the top. Names declared on one line are swapped for each
// other. Arrays are as small as the limits allow, so that a smaller one is wrong.
#pragma once

// The next number of the input, or the letter of a turn.
int next(void);

// Called as each second begins, so that the guards can see the snake. It is never mutated.
void observe(int row, int col, int row_step, int col_step, int length);

int solve(void);
