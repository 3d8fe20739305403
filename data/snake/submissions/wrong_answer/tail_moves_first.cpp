// Bug: the tail moves before the collision check, so the head can enter the tail's cell.
#include <algorithm>
#include <deque>
#include <iostream>
#include <map>
#include <set>
#include <utility>

using Cell = std::pair<int, int>;

int main() {
    int size, count;
    std::cin >> size >> count;
    std::set<Cell> apples;
    for (int row, column; count > 0 && std::cin >> row >> column; --count) {
        apples.insert({row, column});
    }
    std::cin >> count;
    std::map<int, char> turns;
    for (int second; count > 0 && std::cin >> second; --count) std::cin >> turns[second];

    std::deque<Cell> body{{1, 1}};
    int down = 0, right = 1, second = 1;
    for (;; ++second) {
        const Cell head{body.front().first + down, body.front().second + right};
        if (head.first < 1 || head.first > size || head.second < 1 || head.second > size) break;
        if (apples.erase(head) == 0) body.pop_back();
        if (std::find(body.begin(), body.end(), head) != body.end()) break;
        body.push_front(head);
        if (const auto turn = turns.find(second); turn != turns.end()) {
            std::swap(down, right);
            if (turn->second == 'D') right = -right;
            if (turn->second == 'L') down = -down;
        }
    }
    std::cout << second << '\n';
}
