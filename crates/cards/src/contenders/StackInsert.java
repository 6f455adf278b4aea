import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Stack;

/** The Java version of stack_insert.rs. */
public final class StackInsert {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        Stack<Integer> stack = new Stack<>();
        for (int card = n; card >= 1; card--) {
            stack.push(card);
        }
        while (stack.size() > 1) {
            stack.pop();
            stack.add(0, stack.pop());
        }
        System.out.println(stack.peek());
    }
}
