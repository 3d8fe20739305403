// Each body cell holds the heading in which the head left it, and the tail follows the arrows.
#include "subject.h"

int solve(void) {
    int cell[101][101] = {0};
    int when[101] = {0}, side[101] = {0};
    int dr[5] = {0, 0, 1, 0, -1}, dc[5] = {0, 1, 0, -1, 0};
    int left[5] = {0, 4, 1, 2, 3}, right[5] = {0, 2, 3, 4, 1};
    int n = 0, k = 0, l = 0;
    int row = 1, col = 1, tail_row = 1, tail_col = 1;
    int r = 0, c = 0;
    int i = 0, t = 0, turn = 0;
    int dir = 1, arrow = 0;
    int eaten = 0;
    n = next();
    k = next();
    while (k > 0) {
        r = next();
        c = next();
        cell[r][c] = -1;
        k--;
    }
    l = next();
    for (i = 0; i < l; i++) {
        when[i] = next();
        side[i] = next();
    }
    when[l] = -1;
    while (row >= 1 && row <= n && col >= 1 && col <= n && cell[row][col] <= 0) {
        if (cell[row][col] < 0) {
            eaten++;
        } else if (t > 0) {
            arrow = cell[tail_row][tail_col];
            cell[tail_row][tail_col] = 0;
            tail_row += dr[arrow];
            tail_col += dc[arrow];
        }
        if (t == when[turn]) {
            if (side[turn] == 'L') dir = left[dir];
            if (side[turn] == 'D') dir = right[dir];
            turn++;
        }
        observe(row, col, dr[dir], dc[dir], eaten + 1);
        cell[row][col] = dir;
        row += dr[dir];
        col += dc[dir];
        t++;
    }
    return t;
}
