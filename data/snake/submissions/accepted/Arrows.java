// Each body cell holds the heading in which the head left it, and the tail follows those arrows.
import java.io.IOException;
import java.util.StringTokenizer;

public class Arrows {
    // A Scanner takes longer to load than any game takes to play.
    private static StringTokenizer in;

    private static int nextInt() {
        return Integer.parseInt(in.nextToken());
    }

    public static void main(String[] args) throws IOException {
        in = new StringTokenizer(new String(System.in.readAllBytes()));
        int size = nextInt();
        int width = size + 2;
        boolean[] free = new boolean[width * width];
        for (int row = 1; row <= size; row++) {
            for (int column = 1; column <= size; column++) free[row * width + column] = true;
        }
        boolean[] apple = new boolean[width * width];
        for (int i = nextInt(); i > 0; i--) apple[nextInt() * width + nextInt()] = true;
        int[] rightTurns = new int[10001];
        for (int i = nextInt(); i > 0; i--) {
            rightTurns[nextInt()] = in.nextToken().equals("D") ? 1 : 3;
        }

        int[] step = {1, width, -1, -width};
        int[] arrow = new int[width * width];
        int head = width + 1, tail = head, heading = 0, second = 1;
        free[head] = false;
        for (; free[head + step[heading]]; second++) {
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
