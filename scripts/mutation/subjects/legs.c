// Plays each leg as its turn is read, with a loop of its own after the last turn.
#include "subject.h"

int solve(void) {
    int body[101][101] = {0}, apple[101][101] = {0};
    int rows[10000] = {0}, cols[10000] = {0};
    int dr[4] = {-1, 0, 1, 0}, dc[4] = {0, 1, 0, -1};
    int n = 0, k = 0, l = 0;
    int row = 1, col = 1, r = 0, c = 0;
    int i = 0, t = 0, x = 0, tail = 0;
    int dir = 1, side = 0;
    n = next();
    k = next();
    for (i = 1; i <= k; i++) {
        r = next();
        c = next();
        apple[r][c] = 1;
    }
    body[1][1] = 1;
    rows[0] = 1;
    cols[0] = 1;
    l = next();
    for (i = 1; i <= l; i++) {
        x = next();
        side = next();
        while (t < x) {
            observe(row, col, dr[dir], dc[dir], t - tail + 1);
            t++;
            row += dr[dir];
            col += dc[dir];
            if (row < 1 || col < 1 || row > n || col > n || body[row][col]) return t;
            body[row][col] = 1;
            rows[t] = row;
            cols[t] = col;
            if (apple[row][col] == 0) {
                body[rows[tail]][cols[tail]] = 0;
                tail++;
            }
            apple[row][col] = 0;
        }
        if (side == 'L') dir--;
        if (side == 'D') dir++;
        if (dir < 0) dir = 3;
        if (dir > 3) dir = 0;
    }
    while (1) {
        observe(row, col, dr[dir], dc[dir], t - tail + 1);
        row += dr[dir];
        col += dc[dir];
        if (row == 0 || col == 0 || row == n + 1 || col == n + 1) break;
        if (body[row][col]) break;
        t++;
        rows[t] = row;
        cols[t] = col;
        if (apple[row][col] == 0) {
            body[rows[tail]][cols[tail]] = 0;
            tail++;
        }
    }
    return t + 1;
}
