// No grid: the body and the apples are lists of cell numbers, searched every second.
#include "subject.h"

int solve(void) {
    int path[10000] = {0}, apples[100] = {0};
    int when[100] = {0}, side[100] = {0};
    int n = 0, k = 0, l = 0;
    int row = 0, col = 0, r = 0, c = 0;
    int i = 0, t = 0, turn = 0, length = 1;
    int dir = 0;
    int here = 0;
    n = next();
    k = next();
    for (i = 0; i < k; i++) {
        r = next();
        c = next();
        apples[i] = (r - 1) * 100 + c - 1;
    }
    l = next();
    for (i = 0; i < l; i++) {
        when[i] = next();
        side[i] = next();
    }
    while (1) {
        observe(row + 1, col + 1, (dir == 1) - (dir == 3), (dir == 0) - (dir == 2), length);
        t++;
        if (dir == 0) col++;
        if (dir == 1) row++;
        if (dir == 2) col--;
        if (dir == 3) row--;
        if (row == -1 || row == n || col == -1 || col == n) return t;
        here = row * 100 + col;
        for (i = t - length; i < t; i++) {
            if (path[i] == here) return t;
        }
        path[t] = here;
        i = 0;
        while (i < k && apples[i] != here) i++;
        if (i < k) {
            k--;
            apples[i] = apples[k];
            length++;
        }
        if (turn != l && t >= when[turn]) {
            dir++;
            if (side[turn] == 'L') dir += 2;
            dir = dir % 4;
            turn++;
        }
    }
}
