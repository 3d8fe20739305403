// Fails before main.
public class Initialiser {
    static int value = Integer.parseInt("x");

    public static void main(String[] args) {}
}
