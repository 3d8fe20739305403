// Accepts a Snake input only in its one clean form: single spaces, a line feed after every line,
// and no signs or leading zeros. It stands alone, since a judge compiles it alone.
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>
#include <utility>

namespace {

constexpr int exit_valid = 42;
constexpr int exit_invalid = 43;

constexpr int min_size = 2;
constexpr int max_size = 100;
constexpr int max_apples = 100;
constexpr int max_turns = 100;
constexpr int max_turn_time = 10000;

// Standard input, byte by byte. The first fault ends the program.
class Input {
public:
    void require(bool holds, const std::string& expected) const {
        if (holds) return;
        std::fprintf(stderr, "line %d: expected %s\n", line_, expected.c_str());
        std::exit(exit_invalid);
    }

    // Passes over the byte if it comes next.
    bool take(char byte) {
        if (next_ != byte) return false;
        next_ = std::getchar();
        return true;
    }

    int number(const std::string& name, int min, int max) {
        const std::string expected =
            name + " from " + std::to_string(min) + " to " + std::to_string(max);
        require(at_digit(), expected);
        int value = 0;
        if (take('0')) require(!at_digit(), "no leading zero");
        for (; at_digit() && value <= max; next_ = std::getchar()) value = value * 10 + next_ - '0';
        require(min <= value && value <= max, expected);
        return value;
    }

    void space() { require(take(' '), "a space"); }

    void end_of_line() {
        require(take('\n'), "a line feed");
        ++line_;
    }

    void end_of_file() const { require(next_ == EOF, "the end of the file"); }

private:
    bool at_digit() const { return '0' <= next_ && next_ <= '9'; }

    int next_ = std::getchar();
    int line_ = 1;
};

void read_apples(Input& input, int size) {
    const int count = input.number("K", 0, max_apples);
    input.end_of_line();
    std::set<std::pair<int, int>> apples;
    for (int apple = 0; apple < count; ++apple) {
        const int row = input.number("a row", 1, size);
        input.space();
        const int column = input.number("a column", 1, size);
        input.require(row != 1 || column != 1, "no apple on the start cell");
        input.require(apples.emplace(row, column).second, "a cell that has no apple yet");
        input.end_of_line();
    }
}

void read_turns(Input& input) {
    const int count = input.number("L", 1, max_turns);
    input.end_of_line();
    for (int turn = 0, previous = 0; turn < count; ++turn) {
        const int time = input.number("X", 1, max_turn_time);
        input.require(time > previous, "a later X than on the line before");
        previous = time;
        input.space();
        input.require(input.take('L') || input.take('D'), "L or D");
        input.end_of_line();
    }
}

}  // namespace

int main() {
    Input input;
    const int size = input.number("N", min_size, max_size);
    input.end_of_line();
    read_apples(input, size);
    read_turns(input);
    input.end_of_file();
    return exit_valid;
}
