// Stores no body. Each cell remembers when the head last entered it, and a snake of length n
// covers the cells entered in the last n seconds.
#include <stdio.h>

enum { MAX_SIZE = 100, MAX_SECOND = 10000 };

// The second of entry plus one, so that 0 means never.
static int entered[MAX_SIZE + 1][MAX_SIZE + 1];
static int apple[MAX_SIZE + 1][MAX_SIZE + 1];
static char turn[MAX_SECOND + 1];

int main(void) {
    int size, count, row, column, second;
    if (scanf("%d %d", &size, &count) != 2) return 1;
    while (count-- > 0 && scanf("%d %d", &row, &column) == 2) apple[row][column] = 1;
    if (scanf("%d", &count) != 1) return 1;
    for (char side; count-- > 0 && scanf("%d %c", &second, &side) == 2;) turn[second] = side;

    const int down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
    int heading = 0, length = 1;
    row = column = entered[1][1] = 1;
    for (second = 1;; ++second) {
        row += down[heading];
        column += right[heading];
        if (row < 1 || row > size || column < 1 || column > size) break;
        if (entered[row][column] > second - length) break;
        entered[row][column] = second + 1;
        length += apple[row][column];
        apple[row][column] = 0;
        if (turn[second] != 0) heading = (heading + (turn[second] == 'D' ? 1 : 3)) % 4;
    }
    printf("%d\n", second);
    return 0;
}
