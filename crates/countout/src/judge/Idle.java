import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Scanner;
import java.util.stream.Stream;

/**
 * Java's empty program. It solves nothing, but loads what reading and printing usually need:
 * a newer JVM spends several MiB on that, which BOJ's did not.
 */
public final class Idle {
    public static void main(String[] args) {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = new Scanner("1").nextInt();
        long lines = Stream.concat(Stream.of("1"), in.lines()).mapToInt(Integer::parseInt).sum();
        System.out.println(String.format("%d", n) + " " + lines);
    }
}
