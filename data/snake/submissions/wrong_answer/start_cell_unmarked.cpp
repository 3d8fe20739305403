// Bug: the start cell is never marked as body, so a snake that still lies on it can pass through.
#include <iostream>
#include <queue>
#include <utility>

bool apple[101][101], occupied[101][101];
char turn[10001];

int main() {
    int size, count, row, column, second;
    std::cin >> size >> count;
    while (count-- > 0 && std::cin >> row >> column) apple[row][column] = true;
    std::cin >> count;
    while (count-- > 0 && std::cin >> second) std::cin >> turn[second];

    const int down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
    int heading = 0;
    row = column = 1;
    std::queue<std::pair<int, int>> body;
    body.emplace(row, column);
    for (second = 1;; ++second) {
        row += down[heading];
        column += right[heading];
        if (row < 1 || row > size || column < 1 || column > size || occupied[row][column]) break;
        body.emplace(row, column);
        occupied[row][column] = true;
        if (!std::exchange(apple[row][column], false)) {
            occupied[body.front().first][body.front().second] = false;
            body.pop();
        }
        if (turn[second] != 0) heading = (heading + (turn[second] == 'D' ? 1 : 3)) % 4;
    }
    std::cout << second << '\n';
}
