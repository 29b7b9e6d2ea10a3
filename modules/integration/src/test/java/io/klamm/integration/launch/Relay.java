package io.klamm.integration.launch;

/** A program whose main method returns at once, and each of whose threads starts the next just before it ends. */
public final class Relay {
    private Relay() {}

    public static void main(String[] arguments) {
        handOn(0, Integer.parseInt(arguments[0]));
    }

    private static void handOn(int done, int threads) {
        if (done == threads) {
            System.out.println(done + " threads have run");
        } else {
            new Thread(() -> handOn(done + 1, threads)).start();
        }
    }
}
