import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.StringTokenizer;

/** The Java version of alive_scan.rs. Like the article's, it prints each person by itself. */
public final class AliveScan {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer numbers = new StringTokenizer(in.readLine());
        int n = Integer.parseInt(numbers.nextToken());
        int k = Integer.parseInt(numbers.nextToken());
        // Slot 0 stands for person N.
        int[] alive = new int[n];
        Arrays.fill(alive, 1);
        int slot = 0;
        int countdown = k;
        int left = n;
        System.out.print("<");
        while (left > 0) {
            if (alive[slot] == 0) {
                slot = slot == n - 1 ? 0 : slot + 1;
                continue;
            }
            if (countdown == 0) {
                alive[slot] = 0;
                left--;
                System.out.print((slot == 0 ? n : slot) + (left > 0 ? ", " : ">\n"));
                countdown = k;
            }
            slot = (slot + 1) % n;
            countdown--;
        }
    }
}
