// Bug: assumes that no game lasts longer than the board has cells, but a snake can go in circles.
import java.util.Scanner;

public class StopsAtBoardArea {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int size = in.nextInt();
        int width = size + 2;
        boolean[] free = new boolean[width * width];
        for (int row = 1; row <= size; row++) {
            for (int column = 1; column <= size; column++) free[row * width + column] = true;
        }
        boolean[] apple = new boolean[width * width];
        for (int i = in.nextInt(); i > 0; i--) apple[in.nextInt() * width + in.nextInt()] = true;
        int[] rightTurns = new int[10001];
        for (int i = in.nextInt(); i > 0; i--) {
            rightTurns[in.nextInt()] = in.next().equals("D") ? 1 : 3;
        }

        int[] step = {1, width, -1, -width};
        int[] arrow = new int[width * width];
        int head = width + 1, tail = head, heading = 0, second = 1;
        free[head] = false;
        for (; second < size * size && free[head + step[heading]]; second++) {
            arrow[head] = heading;
            head += step[heading];
            free[head] = false;
            if (apple[head]) {
                apple[head] = false;
            } else {
                free[tail] = true;
                tail += step[arrow[tail]];
            }
            heading = (heading + rightTurns[second]) % 4;
        }
        System.out.println(second);
    }
}
