// No body at all: each cell remembers when the head entered it. Turns are indexed by second.
#include "subject.h"

int solve(void) {
    int entered[100][100] = {0}, apple[100][100] = {0};
    int turn_at[10001] = {0};
    int n = 0, k = 0, l = 0;
    int row = 0, col = 0, r = 0, c = 0;
    int dr = 0, dc = 1, old = 0;
    int i = 0, t = 0, x = 0, length = 1;
    n = next();
    k = next();
    for (i = 0; i < k; i++) {
        r = next();
        c = next();
        apple[r - 1][c - 1] = 1;
    }
    l = next();
    for (i = 0; i < l; i++) {
        x = next();
        turn_at[x] = next();
    }
    entered[0][0] = 1;
    for (t = 1; t <= 10000; t++) {
        observe(row + 1, col + 1, dr, dc, length);
        row += dr;
        col += dc;
        if (row < 0 || row >= n || col < 0 || col >= n) break;
        if (entered[row][col] > 0 && t - entered[row][col] < length) break;
        entered[row][col] = t + 1;
        if (apple[row][col]) {
            apple[row][col] = 0;
            length++;
        }
        old = dr;
        if (turn_at[t] == 'L') {
            dr = -dc;
            dc = old;
        }
        if (turn_at[t] == 'D') {
            dr = dc;
            dc = -old;
        }
    }
    return t;
}
