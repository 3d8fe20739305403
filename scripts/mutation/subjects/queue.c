// A grid with a border of walls, and the body in a ring buffer.
#include "subject.h"

int solve(void) {
    int grid[102][102] = {0};
    int rows[102] = {0}, cols[102] = {0};
    int when[100] = {0}, side[100] = {0};
    int dr[4] = {0, 1, 0, -1}, dc[4] = {1, 0, -1, 0};
    int n = 0, k = 0, l = 0;
    int row = 1, col = 1, r = 0, c = 0;
    int head = 0, tail = 0;
    int i = 0, t = 0, turn = 0;
    int dir = 0;
    n = next();
    for (i = 1; i <= n; i++) {
        grid[0][i] = 1;
        grid[n + 1][i] = 1;
        grid[i][0] = 1;
        grid[i][n + 1] = 1;
    }
    k = next();
    for (i = 0; i < k; i++) {
        r = next();
        c = next();
        grid[r][c] = 2;
    }
    l = next();
    for (i = 0; i < l; i++) {
        when[i] = next();
        side[i] = next();
    }
    grid[1][1] = 1;
    rows[0] = 1;
    cols[0] = 1;
    while (1) {
        observe(row, col, dr[dir], dc[dir], (head - tail + 102) % 102 + 1);
        t++;
        row += dr[dir];
        col += dc[dir];
        if (grid[row][col] == 1) break;
        head = (head + 1) % 102;
        rows[head] = row;
        cols[head] = col;
        if (grid[row][col] != 2) {
            grid[rows[tail]][cols[tail]] = 0;
            tail = (tail + 1) % 102;
        }
        grid[row][col] = 1;
        if (turn < l && when[turn] == t) {
            if (side[turn] == 'D') {
                dir = (dir + 1) % 4;
            } else {
                dir = (dir + 3) % 4;
            }
            turn++;
        }
    }
    return t;
}
