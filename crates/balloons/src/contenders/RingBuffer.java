import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.StringTokenizer;

/** The Java version of ring_buffer.rs. */
public final class RingBuffer {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        StringTokenizer moves = new StringTokenizer(in.readLine());
        ArrayDeque<int[]> circle = new ArrayDeque<>();
        for (int number = 1; number <= n; number++) {
            circle.addLast(new int[] {number, Integer.parseInt(moves.nextToken())});
        }
        StringBuilder order = new StringBuilder();
        while (true) {
            int[] popped = circle.removeFirst();
            order.append(popped[0]);
            if (circle.isEmpty()) {
                break;
            }
            order.append(' ');
            int by = popped[1];
            int rotations = by > 0 ? by - 1 : -by;
            for (int i = 0; i < rotations; i++) {
                if (by > 0) {
                    circle.addLast(circle.removeFirst());
                } else {
                    circle.addFirst(circle.removeLast());
                }
            }
        }
        System.out.println(order);
    }
}
